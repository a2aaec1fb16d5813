"""Selling rules. Breaking one is refused by its name, unless a manager overrides it."""

from collections.abc import Iterator, Sequence
from datetime import date

from reservations.inventory.availability import Availability
from reservations.models import RatePlan, RoomType
from reservations.pricing.rate_calendar import RateCalendar
from reservations.pricing.stay_request import StayRequest
from resort_core.dates import short
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.roles import Right
from resort_core.text import plural


class RulesBroken(Refusal):
    def __init__(self, rules: Sequence[str]) -> None:
        super().__init__(" ".join(rules))
        self.rules = rules


def enforce(broken: Sequence[str], *, override: str, user: User | None) -> str:
    """Returns what the audit trail must say about it."""
    if not broken:
        return ""
    if not override.strip() or user is None or not user.may(Right.OVERRIDE_RULES):
        raise RulesBroken(list(dict.fromkeys(broken)))
    return f" Overridden: {' '.join(dict.fromkeys(broken))} Reason: {override.strip()}"


def refuse_closed(availability: Availability, kind: RoomType, nights: Sequence[date]) -> None:
    """A closure is no rule but a fact, so nobody can override it."""
    for night in nights:
        if closure := availability.catalogue.closure(kind.pk, night):
            what = kind if closure.room_type_id else "The house"
            raise Refusal(f"{what} is closed on {short(night)}: {closure}.", field="arrival")


def lack_of_rooms(
    availability: Availability, kind: RoomType, nights: Sequence[date], block_id: int | None, rooms: int = 1
) -> Iterator[str]:
    refuse_closed(availability, kind, nights)
    for night in nights:
        left = availability.free(kind.pk, night, block_id) + kind.overbooking_limit
        if left < rooms:
            limit = (
                f", with its overbooking limit of {kind.overbooking_limit}" if kind.overbooking_limit else ""
            )
            has = f"has only {plural(left, 'room')} left" if left > 0 else "is sold out"
            yield f"{kind} {has} on {short(night)}{limit}."
            return


def restrictions(
    stay_request: StayRequest,
    plan: RatePlan | None,
    calendar: RateCalendar,
    before: StayRequest | None = None,
    *,
    has_arrived: bool = False,
) -> Iterator[str]:
    """Of a change, only what changes is judged. A guest who has arrived may always leave early."""
    type_id = stay_request.room_type_id
    length = len(stay_request.nights)
    # On another plan or type, a stay that is still to come counts as a new sale.
    same = before if before and (has_arrived or before.tariff == stay_request.tariff) else None
    is_new_arrival = not same or same.arrival != stay_request.arrival
    is_new_departure = not same or (
        stay_request.departure > same.departure if has_arrived else stay_request.departure != same.departure
    )
    on_arrival = calendar.binding(plan, type_id, stay_request.arrival)
    if is_new_arrival and on_arrival.closed_to_arrival:
        yield f"Closed to arrival on {short(stay_request.arrival)}."
    if length and (is_new_arrival or is_new_departure):
        is_longer = same is not None and not is_new_arrival and length > len(same.nights)
        if length < on_arrival.min_stay and not is_longer:
            arrival = short(stay_request.arrival)
            yield f"Minimum stay of {on_arrival.min_stay} nights for arrivals on {arrival}."
        if 0 < on_arrival.max_stay < length:
            most = plural(on_arrival.max_stay, "night")
            yield f"Maximum stay of {most} for arrivals on {short(stay_request.arrival)}."
    if (
        length
        and is_new_departure
        and calendar.binding(plan, type_id, stay_request.departure).closed_to_departure
    ):
        yield f"Closed to departure on {short(stay_request.departure)}."
    had = set(same.priced_days if same else ())
    for day in stay_request.priced_days:
        if day not in had and calendar.binding(plan, type_id, day).stop_sell:
            yield f"Stop-sell on {short(day)}."
            return
