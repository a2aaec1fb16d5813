"""Selling rules: rooms left, minimum and maximum stay, closed to arrival or departure, and stop-sell.

Breaking one is refused by its name, unless a manager overrides it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from reservations.inventory.availability import Availability
from reservations.models import RatePlan, RoomType
from reservations.pricing.rate_calendar import RateCalendar
from reservations.pricing.stay_request import StayRequest
from reservations.sales.broken_rules import (
    BrokenRule,
    ClosedToArrival,
    ClosedToDeparture,
    MaximumStay,
    MinimumStay,
    StopSell,
    TooFewRooms,
)
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.roles import Right
from resort_core.wording import Fact, Phrase, Sentences


class RulesBroken(Refusal):
    def __init__(self, rules: Sequence[Fact | Phrase]) -> None:
        super().__init__("rules_broken", "{rules}", rules=Sentences(rules))
        self.rules = rules


@dataclass(frozen=True)
class Override:
    """The rules that a manager set aside, and why. Both go into the trail."""

    rules: tuple[BrokenRule, ...] = ()
    reason: str = ""

    def __bool__(self) -> bool:
        return bool(self.rules)


def enforce(broken: Sequence[BrokenRule], *, override: str, user: User | None) -> Override:
    """Refuses, unless `override` is the reason of a user who may override."""
    if not broken:
        return Override()
    # Several rooms of one sale often break the same rule.
    rules = tuple(dict.fromkeys(broken))
    reason = override.strip()
    if not reason or user is None or not user.may(Right.OVERRIDE_RULES):
        raise RulesBroken(rules)
    return Override(rules, reason)


def refuse_closed(availability: Availability, kind: RoomType, nights: Sequence[date]) -> None:
    """A closure is no rule but a fact, so nobody can override it."""
    for night in nights:
        closure = availability.catalogue.closure(kind.pk, night)
        if closure and closure.room_type_id:
            raise Refusal(
                "room_type_closed",
                "{room_type} is closed on {night}: {closure}.",
                room_type=kind,
                night=night,
                closure=closure,
                field="arrival",
            )
        if closure:
            raise Refusal(
                "hotel_closed",
                "The house is closed on {night}: {closure}.",
                night=night,
                closure=closure,
                field="arrival",
            )


def lack_of_rooms(
    availability: Availability, kind: RoomType, nights: Sequence[date], block_id: int | None, rooms: int = 1
) -> Iterator[BrokenRule]:
    """Names only the first night on which the type cannot sell that many rooms."""
    refuse_closed(availability, kind, nights)
    for night in nights:
        left = availability.sellable(kind.pk, night, block_id)
        if left < rooms:
            yield TooFewRooms(kind.name, night, max(left, 0), kind.overbooking_limit)
            return


def restrictions(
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
