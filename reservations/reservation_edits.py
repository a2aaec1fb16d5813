"""What every change to a reservation begins and ends with."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.utils import timezone

from reservations import lock
from reservations.audit_events.stays import OptionExpired, StayEvent
from reservations.lock import LockedHotel
from reservations.models import Block, Reservation, Stay
from reservations.option_expiry import release_expired_options
from resort_core import audit
from resort_core.audit_event_base import AuditEvent
from resort_core.models import User


@contextmanager
def locked_for_sales() -> Iterator[LockedHotel]:
    """Takes the lock, and clears expired options out of the rooms that they had."""
    with lock.locked_hotel() as hotel:
        for stay in release_expired_options(hotel):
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


def log_for_stay(stay: Stay, event: StayEvent, *, user: User | None, by_hand: bool = True) -> None:
    """For what a door lock must hear of: the entry says which of the reservation's rooms it is about."""
    event = msgspec.structs.replace(event, stay_id=stay.pk, room_id=stay.room_id)
    log(stay.reservation, event, user=user, by_hand=by_hand)
