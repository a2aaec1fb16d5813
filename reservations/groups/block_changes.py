"""Changing a block: which pickups it concerns, and how far they move with it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet

from reservations.models import Block, BlockLine, PendingPickup, Stay
from reservations.pricing.booked_setup import AgreedPrice
from resort_core.dates import nights_between


class Period(NamedTuple):
    arrival: date
    departure: date

    @classmethod
    def of(cls, booked: Stay | BlockLine | PendingPickup) -> "Period":
        return cls(booked.arrival, booked.departure)

    def overlaps(self, other: "Period") -> bool:
        return self.arrival < other.departure and other.arrival < self.departure


def pending_pickups(block: Block) -> QuerySet[PendingPickup]:
    pending = block.pending_pickups.filter(stay__status__in=Stay.HOLDING)
    return pending.select_related("stay__guest", "stay__reservation__guest").order_by("stay")


def period_to_take(pending: PendingPickup, stay: Stay) -> Period:
    is_untouched = Period.of(stay) == (pending.had_arrival, pending.had_departure)
    return Period.of(pending if is_untouched else stay)


def note_pending_pickups(
    old: Block, old_lines: Sequence[BlockLine], block: Block, lines: Sequence[BlockLine]
) -> None:
    """Under the lock. A change that nobody has answered for yet adds up with this one."""
    earlier = {pending.stay_id: pending for pending in block.pending_pickups.all()}
    moves = _moves(old_lines, lines)
    repriced = _repriced_nights(_prices(old, old_lines), _prices(block, lines))
    noted = []
    stays = Stay.objects.filter(reservation__block=block, status__in=Stay.HOLDING).defer("conditions")
    for stay in stays:
        pending = earlier.get(stay.pk)
        start = period_to_take(pending, stay) if pending else Period.of(stay)
        period = _moved(start, moves[stay.room_type_id])
        if stay.status == Stay.Status.IN_HOUSE:
            period = Period(stay.arrival, period.departure)
        is_on_plan = stay.plan_id == old.plan_id or bool(pending and pending.takes_plan)
        takes_plan = is_on_plan and stay.plan_id != block.plan_id
        has_block_price = is_on_plan and stay.nightly_price is None and not stay.is_complimentary
        is_repriced = has_block_price and not repriced[stay.room_type_id].isdisjoint(nights_between(*period))
        if pending or period != Period.of(stay) or takes_plan or is_repriced:
            noted.append(
                PendingPickup(
                    block=block,
                    stay=stay,
                    had_arrival=stay.arrival,
                    had_departure=stay.departure,
                    arrival=period.arrival,
                    departure=period.departure,
                    takes_plan=takes_plan,
                )
            )
    block.pending_pickups.all().delete()
    PendingPickup.objects.bulk_create(noted)


def _moves(old_lines: Sequence[BlockLine], lines: Sequence[BlockLine]) -> dict[int, dict[Period, Period]]:
    """By room type, what became of each period. Those that changed are paired in the form's order."""
    moves: dict[int, dict[Period, Period]] = defaultdict(dict)
    for type_id in {line.room_type_id for line in old_lines}:
        before = dict.fromkeys(Period.of(line) for line in old_lines if line.room_type_id == type_id)
        after = dict.fromkeys(Period.of(line) for line in lines if line.room_type_id == type_id)
        gone = [period for period in before if period not in after]
        new = [period for period in after if period not in before]
        moves[type_id] = {period: period for period in before} | dict(zip(gone, new, strict=False))
    return moves


def _moved(stay: Period, moves: dict[Period, Period]) -> Period:
    """A stay follows the line that has its dates, or else the first that it overlaps."""
    overlapping = [period for period in moves if period.overlaps(stay)]
    if not overlapping:
        return stay
    old = stay if stay in moves else overlapping[0]
    new = moves[old]
    arrival = stay.arrival + (new.arrival - old.arrival)
    departure = stay.departure + (new.departure - old.departure)
    if new.departure - new.arrival == old.departure - old.arrival:
        return Period(arrival, departure)
    # In a block that grows or shrinks, guests who come later or leave earlier keep their day if they can.
    if stay.arrival > old.arrival:
        arrival = max(stay.arrival, new.arrival)
    if stay.departure < old.departure:
        departure = min(stay.departure, new.departure)
    return Period(arrival, departure) if arrival < departure else new


_Prices = dict[tuple[int, date], set[AgreedPrice]]


def _prices(block: Block, lines: Sequence[BlockLine]) -> _Prices:
    prices: _Prices = defaultdict(set)
    for line in lines:
        if line.nightly_price is not None:
            price = AgreedPrice(line.nightly_price, block.per_person, block.single_supplement)
            for night in nights_between(line.arrival, line.departure):
                prices[line.room_type_id, night].add(price)
    return prices


def _repriced_nights(before: _Prices, after: _Prices) -> dict[int, set[date]]:
    nights = defaultdict(set)
    for type_id, night in {*before, *after}:
        if before[type_id, night] != after[type_id, night]:
            nights[type_id].add(night)
    return nights
