"""Restrictions: minimum and maximum stay, closed to arrival or departure, and stop-sell.

A group's pickups are free of them for as long as its block holds rooms.
"""

from collections.abc import Iterator

from reservations.inventory.availability import Availability
from reservations.models import RatePlan
from reservations.pricing.rate_calendar import RateCalendar
from reservations.pricing.stay_request import StayRequest
from reservations.sales.manager_overrides import (
    BrokenRule,
    ClosedToArrival,
    ClosedToDeparture,
    MaximumStay,
    MinimumStay,
    StopSell,
)


def broken_restrictions(
    stay_request: StayRequest,
    plan: RatePlan | None,
    calendar: RateCalendar,
    before: StayRequest | None = None,
    *,
    has_arrived: bool = False,
) -> Iterator[BrokenRule]:
    """Of a change, only what changes is judged. A guest who has arrived may always leave early."""
    type_id = stay_request.room_type_id
    arrival = stay_request.arrival
    departure = stay_request.departure
    length = len(stay_request.nights)
    # On another plan or type, a stay that is still to come counts as a new sale.
    if before is None or (before.tariff != stay_request.tariff and not has_arrived):
        is_new_arrival = is_new_departure = True
        is_extension = False
        judged_before = set()
    else:
        is_new_arrival = arrival != before.arrival
        is_new_departure = departure > before.departure if has_arrived else departure != before.departure
        is_extension = not is_new_arrival and departure > before.departure
        judged_before = set(before.priced_days)

    on_arrival = calendar.binding(plan, type_id, arrival)
    if is_new_arrival and on_arrival.closed_to_arrival:
        yield ClosedToArrival(arrival)
    if length and (is_new_arrival or is_new_departure):
        if length < on_arrival.min_stay and not is_extension:
            yield MinimumStay(on_arrival.min_stay, arrival)
        if 0 < on_arrival.max_stay < length:
            yield MaximumStay(on_arrival.max_stay, arrival)
    if length and is_new_departure and calendar.binding(plan, type_id, departure).closed_to_departure:
        yield ClosedToDeparture(departure)
    for day in stay_request.priced_days:
        if day not in judged_before and calendar.binding(plan, type_id, day).stop_sell:
            yield StopSell(day)
            return


def is_held_by_block(
    stay_request: StayRequest, before: StayRequest | None, block_id: int | None, availability: Availability
) -> bool:
    """Whether the block still has a room of this type for every night that is new.

    Restrictions were judged for such a room when the block was made, and are not judged again.
    """
    if not block_id:
        return False
    type_id = stay_request.room_type_id
    nights = set(stay_request.nights)
    held = {night for night in nights if availability.held(type_id, night, block_id)}
    had = before.nights if before and before.room_type_id == type_id else []
    return bool(held) and nights <= held.union(had)
