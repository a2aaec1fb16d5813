"""Which taxes the set-up puts on a charge. A price is a promise, and its tax follows the law of the night."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from reservations.catalogue import Catalogue
from reservations.models import ChargeKind, Stay
from reservations.occupants.person import Person
from reservations.pricing.city_tax import Tariff, with_city_tax
from reservations.pricing.extras import PricedExtra
from reservations.pricing.quote import PricedNight, Quote
from reservations.pricing.stay_request import StayRequest
from reservations.pricing.tax_rounding import Tax


def tax_on(catalogue: Catalogue, kind: str, day: date) -> Tax:
    # The latest comes first.
    for rate in catalogue.tax_rates:
        if rate.taxed_as == kind and rate.valid_from <= day:
            return Tax(rate.percent, rate.is_included)
    return Tax()


def vat_on_city_tax(catalogue: Catalogue, day: date) -> Tax:
    """For city tax that is posted by hand."""
    return Tariff.on(catalogue, day).vat(tax_on(catalogue, ChargeKind.LODGING, day))


def first_open_night(stay: Stay, today: date) -> date:
    """Earlier ones were posted in closed days, and keep the taxes that they were posted with."""
    if stay.status == Stay.Status.STAYED:
        return date.max
    return today if stay.status == Stay.Status.IN_HOUSE else date.min


def with_current_taxes(
    quote: Quote,
    stay_request: StayRequest,
    catalogue: Catalogue,
    since: date = date.min,
    people: Sequence[Person] = (),
) -> Quote:
    """The same prices, with the taxes that the set-up has for each night from `since` on.

    Whether a price includes its tax is part of what the guest was promised, so that stays.
    `people` are those of the stay who have been entered, whom the city tax goes by.
    """
    nights = [
        night_under_the_law(night, stay_request, catalogue, quote.currency, people)
        if night.date >= since
        else night
        for night in quote.nights
    ]
    days = [night.date for night in nights]
    extras = [extra_under_the_law(extra, days, catalogue, since) for extra in quote.extras]
    return replace(quote, nights=nights, extras=extras)


def night_under_the_law(
    night: PricedNight,
    stay_request: StayRequest,
    catalogue: Catalogue,
    currency: str,
    people: Sequence[Person] = (),
) -> PricedNight:
    if not night.has_taxes:
        return night
    night = night._replace(
        lodging_tax=_at_the_days_rate(night.lodging_tax, catalogue, ChargeKind.LODGING, night.date),
        board_tax=_at_the_days_rate(night.board_tax, catalogue, ChargeKind.BOARD, night.date),
    )
    return with_city_tax(night, stay_request, catalogue, currency, people)


def extra_under_the_law(
    extra: PricedExtra, days: list[date], catalogue: Catalogue, since: date = date.min
) -> PricedExtra:
    taxes = {
        day: _at_the_days_rate(extra.tax, catalogue, extra.taxed_as, day)
        if day >= since
        else extra.tax_on(day)
        for day in days
    }
    first = next(iter(taxes.values()), extra.tax)
    others = tuple((day, tax) for day, tax in taxes.items() if tax != first)
    return replace(extra, tax=first, other_taxes=others)


def _at_the_days_rate(promised: Tax, catalogue: Catalogue, kind: str, day: date) -> Tax:
    return Tax(tax_on(catalogue, kind, day).percent, promised.is_included)
