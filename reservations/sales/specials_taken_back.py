"""What the remaining nights cost more when a stay becomes too short for a special, or gets a surcharge."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

import msgspec

from reservations.models import ChargeKind, Stay
from reservations.pricing.best_special import Shares, SpecialNight, best_shares
from reservations.pricing.booked_setup import Conditions
from reservations.pricing.lesser_boards import lesser_boards_of
from reservations.pricing.quote import ZERO, PricedNight, QuoteLine, totals
from reservations.pricing.special_savings import priced_with, special_nights
from reservations.pricing.specials import Specials
from reservations.pricing.stay_request import StayRequest
from reservations.pricing.tax_rounding import Tax
from reservations.sales.frozen_prices import StayAsBooked
from resort_core.dates import nights_between

# By kind of charge and tax.
Amounts = dict[tuple[str, Tax], Decimal]


@dataclass(frozen=True)
class SpecialsTakenBack:
    names: list[str]
    # As the guest pays it, and the part of it that is in the stay's new price.
    amount: Decimal
    repriced: Decimal
    # The rest, on nights that are not priced again. It is withdrawn if the stay has `needed_night` after all.
    to_charge: Amounts
    needed_night: date


def can_lose_specials(before: StayAsBooked, stay_request: StayRequest) -> bool:
    is_shorter = 0 < len(stay_request.nights) < len(before.stay_request.nights)
    has_set_price = stay_request.has_set_price or before.stay_request.has_set_price
    return is_shorter and not has_set_price and bool(before.conditions.specials.promised)


def specials_to_take_back(
    before: StayAsBooked, stay_request: StayRequest, after: Specials, *, repriced_from: date, charged: Amounts
) -> SpecialsTakenBack | None:
    """Nights before `repriced_from` keep their price. `charged` is what was taken back for them earlier."""
    currency = before.quote.currency
    booked = before.conditions.specials
    rows = special_nights(before.quote, booked, lesser_boards_of(before.stay))
    remaining = [night for night in before.quote.nights if night.date in stay_request.nights]
    slept = [night for night in remaining if night.date < repriced_from]

    def owed_if_leaving(departure: date) -> Amounts:
        request = replace(stay_request, departure=departure)
        due = best_shares(after.on_offer(request), rows | after.by_night, [night.date for night in slept])
        return _dearer_by(slept, rows, due, before, request)

    owed = owed_if_leaving(stay_request.departure)
    settled = max(_sum(charged), _sum(owed_if_leaving(before.stay.departure)), ZERO)
    to_charge: Amounts = {}
    needed_night = stay_request.departure
    if _sum(owed) > settled:
        rest = {key: amount - charged.get(key, ZERO) for key, amount in owed.items()}
        to_charge = {key: amount for key, amount in rest.items() if amount > 0}
        given_up = nights_between(stay_request.departure, before.stay.departure)
        needed_night = next(
            day for day in given_up if _sum(owed_if_leaving(day + date.resolution)) <= settled
        )
    # On other dates, or in another type, the new price says nothing about the length.
    is_only_shorter = stay_request.tariff == before.stay_request.tariff and len(remaining) == len(
        stay_request.nights
    )
    open_nights = remaining[len(slept) :] if is_only_shorter else []
    shares = {row.night: row.shares for row in after.applied}
    repriced = max(_with_tax(_dearer_by(open_nights, rows, shares, before, stay_request), currency), ZERO)
    if not (to_charge or repriced):
        return None
    amount = repriced + _with_tax(to_charge, currency)
    return SpecialsTakenBack(_causes(booked, after, stay_request), amount, repriced, to_charge, needed_night)


def keep_specials(stay: Stay) -> None:
    """The stay goes on counting as long as it is now. It is not saved."""
    conditions = Conditions.of_stay(stay)
    counted = conditions.specials.counted_nights(StayRequest.of(stay))
    kept = msgspec.structs.replace(conditions.specials, counts_as=(counted[0], counted[-1] + date.resolution))
    stay.conditions = msgspec.to_builtins(replace(conditions, specials=kept))


def _causes(booked: Specials, after: Specials, stay_request: StayRequest) -> list[str]:
    """The reductions that those nights lose, and the surcharges. Or else one holds for fewer nights."""
    on_offer = after.on_offer(stay_request)
    remaining = [row for row in booked.applied if row.night in stay_request.nights]
    had = sorted({share.special_id for row in remaining for share in row.shares if share.percent < 0})
    names = [booked.name_of(pk) for pk in had if (pk, False) not in on_offer]
    names += [after.name_of(pk) for pk, is_surcharge in on_offer if is_surcharge]
    return names or [booked.name_of(pk) for pk in had]


def _dearer_by(
    nights: list[PricedNight],
    rows: Mapping[date, SpecialNight],
    shares: Mapping[date, Shares],
    before: StayAsBooked,
    stay_request: StayRequest,
) -> Amounts:
    """With those shares in place of the ones in `rows`."""
    currency = before.quote.currency
    code = before.conditions.promoted
    lesser = lesser_boards_of(before.stay)
    amounts: Amounts = defaultdict(Decimal)
    for night in nights:
        row = rows[night.date]
        due_shares = shares.get(night.date, ())
        if due_shares == row.shares:
            continue
        had = night
        if code and not code.applies(stay_request, night.date):
            # The code is taken back too, but only on what the special had left.
            row = row.without_code()
            had = priced_with(night, row, row.shares, lesser, currency)
        due = priced_with(night, row, due_shares, lesser, currency)
        amounts[ChargeKind.LODGING, night.lodging_tax] += due.lodging_price - had.lodging_price
        amounts[ChargeKind.BOARD, night.board_tax] += due.board_price - had.board_price
    return amounts


def _sum(amounts: Amounts) -> Decimal:
    return sum(amounts.values(), ZERO)


def _with_tax(amounts: Amounts, currency: str) -> Decimal:
    lines = [QuoteLine(kind, "", 1, amount, tax) for (kind, tax), amount in amounts.items()]
    return totals(lines, currency).total
