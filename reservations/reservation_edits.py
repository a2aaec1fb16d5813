"""What every change to a reservation begins and ends with."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet, Value
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from reservations import lock
from reservations.audit_events.stays import OptionExpired
from reservations.lock import LockedHotel
from reservations.models import Assignment, Block, Night, Reservation, Stay
from resort_core import audit
from resort_core.audit_event_base import AuditEvent
from resort_core.models import Property, User


@contextmanager
def locked_for_sales() -> Iterator[LockedHotel]:
    """Takes the lock, and clears expired options out of the rooms that they had."""
    with lock.locked_hotel() as hotel:
        for stay in overdue_options().select_related("reservation"):
            release(stay, Stay.Status.EXPIRED, hotel)
            log(stay.reservation, OptionExpired(stay.dates), user=None)
        yield hotel


@contextmanager
def editing(stay: Stay, seen: int | None) -> Iterator[LockedHotel]:
    """Reloads the stay under the lock. `seen` is the reservation's version that the user saw."""
    with locked_for_sales() as hotel:
        stay.refresh_from_db(from_queryset=Stay.objects.select_related("reservation"))
        refuse_if_stale(stay.reservation, seen)
        yield hotel


def refuse_if_stale(record: Reservation | Block, seen: int | None) -> None:
    if seen != record.version:
        audit.refuse_if_changed(record, seen=seen)


def log(reservation: Reservation, event: AuditEvent, *, user: User | None, by_hand: bool = True) -> None:
    """What staff did by hand is safe from later imports."""
    reservation.version = audit.record(reservation, event, user=user).pk
    if user and by_hand:
        reservation.staff_changed_at = timezone.now()
    reservation.save(update_fields=["version", "staff_changed_at", "reference"])


def release(stay: Stay, status: Stay.Status, hotel: Property) -> None:
    """Puts all its nights back on sale. A no-show's count as released on the day of arrival."""
    day = stay.arrival if status == Stay.Status.NO_SHOW else hotel.business_date
    nights = Night.objects.filter(stay=stay, released_on=None)
    # A night is never released before the day on which it was booked.
    released_on = Greatest(Value(day), Coalesce("booked_on", Value(day)))
    nights.update(released_on=released_on, release_reason=status)
    Assignment.objects.filter(stay=stay).delete()
    stay.status = status
    stay.room = None
    stay.is_locked = False
    stay.needs_room_because = None
    stay.cancelled_on = day if status == Stay.Status.CANCELLED else None
    stay.save()


def overdue_options() -> QuerySet[Stay]:
    return Stay.objects.filter(status=Stay.Status.OPTION, option_until__lte=timezone.now())


def expire_options() -> None:
    if overdue_options().exists():
        # Taking the lock is what expires them.
        with locked_for_sales():
            pass
