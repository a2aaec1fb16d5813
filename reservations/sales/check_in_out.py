"""What checking in and out does to a stay. The actions, which also bill it, are in `resort.workflows`."""

from datetime import date, timedelta

from django.utils import timezone

from reservations.audit_events.stays import CheckedIn, CheckedOut, CheckInUndone, CheckOutUndone
from reservations.housekeeping.room_status import mark_dirty
from reservations.lock import LockedHotel
from reservations.models import Room, Stay
from reservations.pricing.stay_request import ANY_ROOM
from reservations.reservation_edits import log_for_stay
from reservations.room_assignment.moves_and_extensions import DirtyRoom, put_in_room, require_vacant
from reservations.sales.frozen_prices import StayAsBooked
from reservations.sales.nights import write_nights
from resort_core.business_date import calendar_date
from resort_core.models import Property, User
from resort_core.refusals import Refusal


def why_not_check_in(stay: Stay, today: date) -> Refusal | None:
    if stay.status != Stay.Status.CONFIRMED:
        return Refusal(
            "check_in_not_confirmed",
            "Only a confirmed stay can check in. This one's status is “{status}”.",
            status=Stay.Status(stay.status),
        )
    if stay.arrival > today:
        return Refusal(
            "check_in_too_early",
            "The arrival is on {arrival}. Change the dates first.",
            arrival=stay.arrival,
            field="arrival",
        )
    if stay.departure < today:
        return Refusal(
            "check_in_too_late",
            "The stay ended on {departure}. Change the dates, or mark it as a no-show.",
            departure=stay.departure,
        )
    return None


def set_in_house(hotel: LockedHotel, stay: Stay, *, user: User | None, accept_dirty: bool) -> None:
    """A stay without a room gets one, a vacant and clean one if there is any."""
    if refusal := why_not_check_in(stay, hotel.business_date):
        raise refusal
    if stay.room_id is None:
        put_in_room(stay, ANY_ROOM, hotel, user=user)
    room = Room.objects.get(pk=stay.room_id or 0)
    require_vacant(room, stay)
    if room.state == Room.State.DIRTY and not accept_dirty:
        raise DirtyRoom(room)
    stay.status = Stay.Status.IN_HOUSE
    stay.checked_in_at = timezone.now()
    stay.save()
    log_for_stay(stay, CheckedIn(room.number), user=user)


def leaving_day(stay: Stay, hotel: Property) -> date:
    """The departure if the guests left now. After midnight the night is used, and so is the first."""
    earliest = max(hotel.business_date, calendar_date(hotel), stay.arrival + timedelta(1))
    return min(stay.departure, earliest)


def why_not_check_out(stay: Stay) -> Refusal | None:
    if stay.status != Stay.Status.IN_HOUSE:
        return Refusal("check_out_not_in_house", "Only guests who are in the house can check out.")
    return None


def set_departed(hotel: LockedHotel, stay: Stay, *, user: User | None) -> None:
    """After an early departure, the remaining nights are on sale at once."""
    if refusal := why_not_check_out(stay):
        raise refusal
    before = StayAsBooked.of(stay, hotel.currency)
    departure = leaving_day(stay, hotel)
    nights_early = (stay.departure - departure).days
    stay.departure = departure
    if nights_early:
        used = [night for night in before.quote.nights if night.date < departure]
        write_nights(stay, used, before.nights, hotel.business_date)
        stay.assignments.filter(date__gte=departure).delete()
    stay.status = Stay.Status.STAYED
    stay.checked_out_at = timezone.now()
    stay.needs_room_because = None
    stay.save()
    mark_dirty(stay.room_id, hotel)
    log_for_stay(stay, CheckedOut(str(stay.room or ""), nights_early), user=user)


def why_not_undo_check_in(stay: Stay, today: date) -> Refusal | None:
    if stay.status != Stay.Status.IN_HOUSE:
        return Refusal("not_checked_in", "These guests are not checked in.")
    if stay.arrival < today:
        return Refusal("undo_check_in_too_late", "A check-in can be undone only on the day of arrival.")
    return None


def set_expected_again(hotel: LockedHotel, stay: Stay, *, user: User | None) -> None:
    """Undoes a check-in."""
    if refusal := why_not_undo_check_in(stay, hotel.business_date):
        raise refusal
    stay.status = Stay.Status.CONFIRMED
    stay.checked_in_at = None
    stay.save()
    log_for_stay(stay, CheckInUndone(), user=user)


def why_not_undo_check_out(stay: Stay, today: date) -> Refusal | None:
    if stay.status != Stay.Status.STAYED:
        return Refusal("not_checked_out", "These guests are not checked out.")
    if stay.departure < today:
        return Refusal("undo_check_out_too_late", "A check-out can be undone only on the day of departure.")
    return None


def set_in_house_again(hotel: LockedHotel, stay: Stay, *, user: User | None) -> None:
    """Undoes a check-out. Nights that an early departure gave up do not come back by themselves."""
    if refusal := why_not_undo_check_out(stay, hotel.business_date):
        raise refusal
    if stay.room:
        require_vacant(stay.room, stay)
    stay.status = Stay.Status.IN_HOUSE
    stay.checked_out_at = None
    stay.save()
    log_for_stay(stay, CheckOutUndone(), user=user)
