"""Selling rules. Breaking one is refused by its name, unless a manager overrides it."""

from collections.abc import Iterator, Sequence
from datetime import date

from reservations.availability import Availability
from reservations.models import RatePlan, RoomType
from reservations.pricing.calendar import RateCalendar
from reservations.pricing.wish import Wish
from resort.core.days import short
from resort.core.errors import Refusal
from resort.core.models import User
from resort.core.roles import Right
from resort.core.text import plural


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
    wish: Wish,
    plan: RatePlan | None,
    calendar: RateCalendar,
    before: Wish | None = None,
    *,
    has_arrived: bool = False,
) -> Iterator[str]:
    """Of a change, only what changes is judged. A guest who has arrived may always leave early."""
    type_id, length = wish.room_type_id, len(wish.nights)
    # On another plan or type, a stay that is still to come counts as a new sale.
    same = before if before and (has_arrived or before.tariff == wish.tariff) else None
    is_new_arrival = not same or same.arrival != wish.arrival
    is_new_departure = not same or (
        wish.departure > same.departure if has_arrived else wish.departure != same.departure
    )
    on_arrival = calendar.binding(plan, type_id, wish.arrival)
    if is_new_arrival and on_arrival.closed_to_arrival:
        yield f"Closed to arrival on {short(wish.arrival)}."
    if length and (is_new_arrival or is_new_departure):
        is_longer = same is not None and not is_new_arrival and length > len(same.nights)
        if length < on_arrival.min_stay and not is_longer:
            yield f"Minimum stay of {on_arrival.min_stay} nights for arrivals on {short(wish.arrival)}."
        if 0 < on_arrival.max_stay < length:
            most = plural(on_arrival.max_stay, "night")
            yield f"Maximum stay of {most} for arrivals on {short(wish.arrival)}."
    if length and is_new_departure and calendar.binding(plan, type_id, wish.departure).closed_to_departure:
        yield f"Closed to departure on {short(wish.departure)}."
    had = set(same.priced_days if same else ())
    for day in wish.priced_days:
        if day not in had and calendar.binding(plan, type_id, day).stop_sell:
            yield f"Stop-sell on {short(day)}."
            return
