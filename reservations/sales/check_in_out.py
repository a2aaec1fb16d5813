"""Checking in and out."""

from datetime import date, timedelta

from django.utils import timezone

from reservations.edits import editing, log
from reservations.housekeeping.room_status import mark_dirty
from reservations.models import Room, Stay
from reservations.pricing.stay_request import ANY_ROOM
from reservations.room_assignment.assign import DirtyRoom, place, require_vacant
from reservations.sales.kept_prices import Before
from reservations.sales.nights import write_nights
from resort_core.business_date import calendar_date
from resort_core.dates import short
from resort_core.models import Property, User
from resort_core.refusals import Refusal
from resort_core.text import plural


def check_in(*, stay: Stay, user: User | None, seen: int | None = None, accept_dirty: bool = False) -> None:
    with editing(stay, seen) as hotel:
        let_in(stay, hotel, accept_dirty=accept_dirty, user=user)


def let_in(stay: Stay, hotel: Property, *, accept_dirty: bool, user: User | None) -> None:
    """Under the lock. A stay without a room gets one, a vacant and clean one if there is any."""
    today = hotel.business_date
    if stay.status != Stay.Status.CONFIRMED:
        raise Refusal(
            f"Only a confirmed stay can check in. This one's status is “{stay.get_status_display()}”."
        )
    if stay.arrival > today:
        raise Refusal(f"The arrival is on {short(stay.arrival)}. Change the dates first.", field="arrival")
    if stay.departure < today:
        raise Refusal(
            f"The stay ended on {short(stay.departure)}. Change the dates, or mark it as a no-show."
        )
    if stay.room_id is None:
        place(stay, ANY_ROOM, hotel, user=user)
    room = Room.objects.get(pk=stay.room_id or 0)
    require_vacant(room, stay)
    if room.state == Room.State.DIRTY and not accept_dirty:
        raise DirtyRoom(room)
    stay.status = Stay.Status.IN_HOUSE
    stay.checked_in_at = timezone.now()
    stay.save()
    log(stay.reservation, f"Checked in to room {room}", user=user)


def leaving_day(stay: Stay, hotel: Property) -> date:
    """The departure if the guests left now. After midnight the night is used, and so is the first."""
    return min(stay.departure, max(hotel.business_date, calendar_date(hotel), stay.arrival + timedelta(1)))


def check_out(*, stay: Stay, user: User | None, seen: int | None = None) -> None:
    """After an early departure, the remaining nights are on sale at once."""
    with editing(stay, seen) as hotel:
        _require(stay, Stay.Status.IN_HOUSE, "Only guests who are in the house can check out.")
        before = Before.of(stay, hotel.currency)
        departure = leaving_day(stay, hotel)
        unused = (stay.departure - departure).days
        stay.departure = departure
        if unused:
            used = [night for night in before.quote.nights if night.date < departure]
            write_nights(stay, used, before.nights, hotel.business_date)
            stay.assignments.filter(date__gte=departure).delete()
        stay.status = Stay.Status.STAYED
        stay.checked_out_at = timezone.now()
        stay.unhoused_because = ""
        stay.save()
        mark_dirty(stay.room_id, hotel)
        early = f", {plural(unused, 'night')} early" if unused else ""
        log(stay.reservation, f"Checked out{f' of room {stay.room}' if stay.room else ''}{early}", user=user)


def undo_check_in(*, stay: Stay, user: User | None, seen: int | None = None) -> None:
    with editing(stay, seen) as hotel:
        _require(stay, Stay.Status.IN_HOUSE, "These guests are not checked in.")
        if stay.arrival < hotel.business_date:
            raise Refusal("A check-in can be undone only on the day of arrival.")
        stay.status = Stay.Status.CONFIRMED
        stay.checked_in_at = None
        stay.save()
        log(stay.reservation, "Check-in undone", user=user)


def undo_check_out(*, stay: Stay, user: User | None, seen: int | None = None) -> None:
    """Nights that an early departure gave up do not come back by themselves."""
    with editing(stay, seen) as hotel:
        _require(stay, Stay.Status.STAYED, "These guests are not checked out.")
        if stay.departure < hotel.business_date:
            raise Refusal("A check-out can be undone only on the day of departure.")
        if stay.room:
            require_vacant(stay.room, stay)
        stay.status = Stay.Status.IN_HOUSE
        stay.checked_out_at = None
        stay.save()
        log(stay.reservation, "Check-out undone", user=user)


def _require(stay: Stay, status: Stay.Status, otherwise: str) -> None:
    if stay.status != status:
        raise Refusal(otherwise)
