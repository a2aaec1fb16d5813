"""City tax: who pays it, and how much for a night."""

from datetime import date
from decimal import Decimal

from reservations.catalogue import Catalogue
from reservations.child_ages import age_for_pricing
from reservations.models import CityTax
from reservations.pricing.quote import ZERO
from reservations.pricing.stay_request import StayRequest
from resort_core.money import round_money


def city_tax_payers(catalogue: Catalogue, stay_request: StayRequest, day: date) -> int:
    rule = _rule_on(catalogue, day)
    exempt_under = rule.exempt_under if rule else 0
    paying_children = sum(age_for_pricing(age) >= exempt_under for age in stay_request.child_ages)
    return stay_request.adults + paying_children


def city_tax(
    catalogue: Catalogue, stay_request: StayRequest, day: date, net_lodging: Decimal, currency: str
) -> Decimal:
    rule = _rule_on(catalogue, day)
    if rule is None or stay_request.is_day_use:
        return ZERO
    earlier_nights = (day - stay_request.arrival).days
    if rule.max_nights and earlier_nights >= rule.max_nights:
        return ZERO
    payers = city_tax_payers(catalogue, stay_request, day)
    if not rule.percent:
        return round_money(rule.amount * payers, currency)
    return round_money(net_lodging * rule.percent / 100 * payers / max(stay_request.guests, 1), currency)


def _rule_on(catalogue: Catalogue, day: date) -> CityTax | None:
    return next((rule for rule in catalogue.city_taxes if rule.valid_from <= day), None)
