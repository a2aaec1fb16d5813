"""Which coming stays have no room to go to, and giving a stay a room."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils import timezone

from reservations.locking import lock_room_types
from reservations.models import Assignment, Night, Room, Stay
from reservations.rooms import rooms_by_type, rooms_in_service
from resort.core import audit
from resort.core.days import nights_between
from resort.core.errors import Refusal
from resort.core.models import Property, User


@dataclass(frozen=True)
class Misfit:
    stay: Stay
    reason: str


def misfits(today: date) -> list[Misfit]:
    """Where a type is oversold, the stays that were booked last are the ones listed."""
    excess = _oversold(today)
    roomless = Stay.objects.filter(
        ~Exists(Assignment.objects.filter(stay=OuterRef("pk"))), status__in=Stay.LIVE, departure__gt=today
    )
    reasons = {
        stay_id: f"Room {room} does not exist or is taken"
        for stay_id, room in roomless.exclude(imported_room="").values_list("id", "imported_room")
    }
    if excess:
        days = [day for _, day in excess]
        nights = Night.objects.filter(released_on=None, date__range=(min(days), max(days)), stay__in=roomless)
        # Guests who are in the house already come last.
        ordered = nights.order_by("stay__status", "-booked_on", "-stay_id", "date")
        held: dict[int, list[tuple[int, date]]] = {}
        for stay_id, type_id, day in ordered.values_list("stay_id", "room_type_id", "date"):
            held.setdefault(stay_id, []).append((type_id, day))
        for stay_id, keys in held.items():
            if full := [day for type_id, day in keys if excess[type_id, day] > 0]:
                reasons[stay_id] = f"Its room type is oversold on {full[0]:%-d %b %Y}"
                excess.subtract(keys)
    stays = Stay.objects.select_related("reservation__guest", "room_type").in_bulk(list(reasons))
    return sorted(
        (Misfit(stays[pk], why) for pk, why in reasons.items()), key=lambda m: (m.stay.arrival, m.stay.pk)
    )


def _oversold(today: date) -> Counter[tuple[int, date]]:
    return +Counter({key: -free for key, free in _free_by_type(today, date.max).items()})


def _free_by_type(start: date, end: date) -> dict[tuple[int, date], int]:
    """For each type and night on which anything is sold."""
    rooms = rooms_by_type()
    sold = Night.objects.filter(released_on=None, date__gte=start, date__lt=end)
    counts = sold.values_list("room_type", "date").annotate(sold=Count("*"))
    return {(type_id, day): rooms.get(type_id, 0) - count for type_id, day, count in counts}


def needs_room(stay: Stay, today: date) -> bool:
    return stay.is_live and stay.departure > max(stay.arrival, today)


def free_rooms(stay: Stay, today: date) -> QuerySet[Room]:
    """Rooms that the stay could have for all its remaining nights, without crowding out another."""
    start = max(stay.arrival, today)
    own = set(stay.nights.filter(released_on=None).values_list("room_type", "date"))
    sold_out = {
        key[0] for key, free in _free_by_type(start, stay.departure).items() if free <= 0 and key not in own
    }
    taken = Assignment.objects.filter(date__gte=start, date__lt=stay.departure).exclude(stay=stay)
    rooms = rooms_in_service().exclude(room_type__in=sold_out).exclude(pk__in=taken.values("room"))
    return rooms.select_related("room_type")


@transaction.atomic
def give_room(*, stay: Stay, room: Room, user: User) -> None:
    """For the remaining nights. A room of another type is given at the booked price."""
    lock_room_types()
    stay.refresh_from_db()
    today = Property.current().business_date
    if not needs_room(stay, today):
        raise Refusal("This stay has no night left that needs a room.")
    if not free_rooms(stay, today).filter(pk=room.pk).exists():
        raise Refusal(f"Room {room} is not free for these nights.")
    days = nights_between(max(stay.arrival, today), stay.departure)
    stay.assignments.filter(date__gte=today).delete()
    Assignment.objects.bulk_create(Assignment(stay=stay, date=day, room=room) for day in days)
    moving = stay.nights.filter(released_on=None, date__gte=today).exclude(room_type=room.room_type)
    replacements = [
        Night(stay=stay, date=night.date, room_type=room.room_type, price=night.price, booked_on=today)
        for night in moving
    ]
    moving.update(released_on=today, release_reason=Night.Release.CHANGED)
    Night.objects.bulk_create(replacements)
    stay.room_type_given = room.room_type
    stay.save(update_fields=["room_type_given"])
    stay.reservation.staff_changed_at = timezone.now()
    stay.reservation.save(update_fields=["staff_changed_at"])
    audit.record(stay.reservation, f"Given room {room} ({room.room_type})", user=user)
