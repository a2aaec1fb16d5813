"""What a revision's figures mean: each night's price, the city tax, and what the guest has paid already."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from msgspec.structs import replace

from reservations.pricing.quote import ZERO
from resort_channels.bookings.revision import BookedRoom, PortalService, PortalTax, Revision, RevisionStatus
from resort_core.dates import nights_between
from resort_core.money import round_money, share_out
from resort_core.phrases import Phrase

Prices = dict[date, Decimal]


def why_unpriced(revision: Revision, currency: str) -> Phrase | None:
    """Why none of its amounts can go onto a bill."""
    if revision.unreadable:
        return Phrase("Its amounts cannot be read. {cause}", cause=revision.unreadable)
    if revision.currency.upper() not in ("", currency):
        return Phrase("Its prices are in {theirs}, not in {ours}.", theirs=revision.currency, ours=currency)
    figures = [service.amount for service in revision.services]
    for room in revision.rooms:
        figures += [tax.amount for tax in room.taxes] + [service.amount for service in room.services]
        figures += [*room.nightly_prices.values(), room.total or ZERO]
    return Phrase("One of its prices is below zero.") if min(figures, default=ZERO) < 0 else None


def without_amounts(revision: Revision) -> Revision:
    rooms = [replace(room, nightly_prices={}, total=None, taxes=(), services=()) for room in revision.rooms]
    return replace(revision, rooms=tuple(rooms), services=(), total=None, commission=None)


def nightly_prices(revision: Revision, currency: str) -> list[Prices]:
    """Of each room, with all taxes but a city tax that comes on top. Empty where the portal gives no price.

    The rooms must have their dates. Those without a price share what is left of the booking's total.
    """
    totals = [price_of(room) for room in revision.rooms]
    unpriced = [place for place, total in enumerate(totals) if total is None]
    if unpriced and revision.total is not None:
        rest = revision.total - _sum_of_parts(revision) - city_tax(revision, is_included=False)
        lengths = [Decimal(len(_nights(revision.rooms[place]))) for place in unpriced]
        for place, share in zip(unpriced, share_out(max(rest, ZERO), lengths, currency), strict=True):
            totals[place] = share
    return [
        {} if total is None else _by_night(room, total + _added_taxes(room), currency)
        for room, total in zip(revision.rooms, totals, strict=True)
    ]


def city_tax(revision: Revision, *, is_included: bool) -> Decimal:
    taxes = (tax for room in revision.rooms for tax in room.taxes)
    return _sum(tax for tax in taxes if tax.is_city_tax and tax.is_included == is_included)


def has_city_tax_inside(room: BookedRoom) -> bool:
    return any(tax.is_city_tax and tax.is_included and tax.amount for tax in room.taxes)


def has_collected_city_tax(revision: Revision) -> bool:
    """One that comes on top is left for the desk if the portal's total is without it."""
    if not revision.portal_collects:
        return False
    if city_tax(revision, is_included=False):
        return revision.total != _sum_of_parts(revision)
    return bool(city_tax(revision, is_included=True))


def collected(revision: Revision) -> Decimal:
    """What the guest has paid to the portal."""
    if not revision.portal_collects:
        return ZERO
    if revision.status == RevisionStatus.CANCELLED:
        return revision.cancellation_fee or ZERO
    if revision.total is None:
        return _sum_of_parts(revision) + city_tax(revision, is_included=False)
    return revision.total


def other_total(revision: Revision) -> Decimal | None:
    """What the parts come to, if the portal's total is not that, with the city tax or without."""
    if revision.total is None or any(price_of(room) is None for room in revision.rooms):
        return None
    without_city_tax = _sum_of_parts(revision)
    with_city_tax = without_city_tax + city_tax(revision, is_included=False)
    return None if revision.total in (without_city_tax, with_city_tax) else with_city_tax


def _sum_of_parts(revision: Revision) -> Decimal:
    """Without a city tax that comes on top."""
    total = _sum(revision.services)
    for room in revision.rooms:
        total += (price_of(room) or ZERO) + _added_taxes(room) + _sum(room.services)
    return total


def price_of(room: BookedRoom) -> Decimal | None:
    if room.total is not None:
        return room.total
    return sum(room.nightly_prices.values(), ZERO) if room.nightly_prices else None


def _by_night(room: BookedRoom, total: Decimal, currency: str) -> Prices:
    """In proportion to the portal's prices, and so exactly those where they add up to the total."""
    nights = _nights(room)
    weights = [room.nightly_prices.get(night, ZERO) for night in nights]
    if not (room.nightly_prices.keys() >= set(nights) and sum(weights) > 0):
        weights = [Decimal(1)] * len(nights)
    return dict(zip(nights, share_out(round_money(total, currency), weights, currency), strict=True))


def _nights(room: BookedRoom) -> list[date]:
    assert room.arrival and room.departure
    return nights_between(room.arrival, room.departure)


def _added_taxes(room: BookedRoom) -> Decimal:
    return _sum(tax for tax in room.taxes if not (tax.is_included or tax.is_city_tax))


def _sum(parts: Iterable[PortalService | PortalTax]) -> Decimal:
    return sum((part.amount for part in parts), ZERO)
