"""Fees for cancelling, not coming and leaving early, by the terms that the stay was booked with."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from billing.corrections import take_back, with_allowances
from billing.ledger import Ledger
from billing.models import BillingSettings, Item, Kind, Line
from billing.stay_charges import DROPPED, line_for, post_promised
from reservations.catalogue import catalogue_of
from reservations.models import Stay
from reservations.pricing.quote import ZERO, PricedNight, Tax
from reservations.pricing.taxes import with_taxes
from reservations.pricing.terms import Terms
from reservations.pricing.wish import Wish
from reservations.selling.cancelling import cancellation_fee
from reservations.selling.quoting import Before
from resort.core.models import Property


def release_fee(stay: Stay, house: Property, *, no_show: bool = False) -> list[Line]:
    """Asked before the stay is released."""
    fee = cancellation_fee(stay, house, no_show=no_show)
    if fee <= 0 or not stay.is_holding:
        return []
    before = Before.of(stay, house.currency)
    first = with_taxes(before.quote, before.wish, catalogue_of(house)).nights[0]
    tax = _within(first) if BillingSettings.current().fees_are_taxed else Tax()
    if no_show:
        return [line_for(stay, stay.arrival, Item.NO_SHOW, Kind.ROOM_FEES, fee, tax)]
    return [line_for(stay, house.business_date, Item.CANCELLATION, Kind.CANCELLATION, fee, tax)]


def early_departure_fee(before: Before, departure: date, house: Property) -> list[Line]:
    """One line for each night given up, so that staying after all takes that night's fee back."""
    stay = before.stay
    unused = {night.date: night for night in before.quote.nights if night.date >= departure}
    if not before.has_arrived or before.quote.is_day_use or not unused:
        return []
    lines = []
    for night, fee in (
        Terms(**stay.terms or {}).early_departure_fees([*unused.values()], house.currency).items()
    ):
        line = line_for(stay, night, Item.EARLY_DEPARTURE, Kind.ROOM_FEES, fee, _within(unused[night]))
        line.date = house.business_date
        lines.append(line)
    return lines


def shortening_fee(before: Before, wish: Wish, house: Property) -> list[Line]:
    """For a change that leaves a stay with fewer nights. Moving it to other dates costs nothing."""
    stay, fewer = before.stay, len(before.wish.nights) - len(wish.nights)
    if before.has_arrived:
        return early_departure_fee(before, wish.departure, house)
    if fewer <= 0 or not cancellation_fee(stay, house):
        return []
    dropped = [night for night in before.quote.nights if night.date not in wish.nights][-fewer:]
    tax = _within(dropped[0]) if BillingSettings.current().fees_are_taxed else Tax()
    lines = []
    for night, fee in (
        Terms(**stay.terms or {}).dropping_fees(dropped, len(wish.nights), house.currency).items()
    ):
        line = line_for(stay, night, Item.CANCELLATION, Kind.CANCELLATION, fee, tax, extra=DROPPED)
        line.date = house.business_date
        lines.append(line)
    return lines


def amount_of(fees: Sequence[Line]) -> Decimal:
    return sum((line.amount for line in fees), ZERO)


def charge_fees(ledger: Ledger, fees: list[Line], *, waive: str = "") -> Decimal:
    """A fee that is waived is posted and reversed, so that the bill shows who waived it and why."""
    post_promised(ledger, fees)
    if waive := waive.strip():
        take_back(ledger, with_allowances(fees), waive)
    for folio in {line.folio for line in fees}:
        own = [line for line in fees if line.folio == folio]
        ledger.log(
            folio,
            f"{str(own[0]).lower()} of {ledger.money(amount_of(own))} {'waived' if waive else 'charged'}",
        )
    return ZERO if waive else amount_of(fees)


def _within(night: PricedNight) -> Tax:
    """A fee is a share of the price with its tax, so the tax is in it."""
    return Tax(night.lodging_tax.percent, True)
