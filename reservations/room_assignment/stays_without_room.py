"""Which coming stays have no room to go to."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import cast

from django.db.models import Case, Q, When

from reservations.audit_events.rooms import RoomTypeClosed, RoomTypeOversold, WhyWithoutRoom
from reservations.catalogue import catalogue_of
from reservations.inventory.availability import TypeAndNight, taken_nights
from reservations.inventory.shortfalls import oversold
from reservations.models import Stay
from resort_core.audit_event_base import event_in
from resort_core.models import Property


@dataclass(frozen=True)
class StayWithoutRoom:
    stay: Stay
    reason: WhyWithoutRoom


def needs_room(today: date) -> Q:
    return Q(needs_room_because__isnull=False, status__in=Stay.HOLDING, departure__gt=today)


def stays_without_room(hotel: Property) -> list[StayWithoutRoom]:
    """Those that lost their room or never got the one they asked for, and those that are one too many."""
    waiting = Stay.objects.filter(needs_room(hotel.business_date)).values_list("id", "needs_room_because")
    reasons = {stay_id: cast(WhyWithoutRoom, event_in(because)) for stay_id, because in waiting if because}
    for stay_id, reason in _beyond_the_supply(hotel):
        reasons.setdefault(stay_id, reason)
    stays = Stay.objects.select_related("reservation__guest", "guest", "room_type").in_bulk(list(reasons))
    by_arrival = sorted(stays.values(), key=lambda stay: (stay.arrival, stay.pk))
    return [StayWithoutRoom(stay, reasons[stay.pk]) for stay in by_arrival]


def _beyond_the_supply(hotel: Property) -> Iterator[tuple[int, WhyWithoutRoom]]:
    """Where a type is oversold, those without a room and booked last are the ones listed."""
    excess = oversold(hotel)
    if not excess:
        return
    catalogue = catalogue_of(hotel)
    for stay_id, taken in _nights_by_stay(list(excess)).items():
        oversold_nights = [key for key in taken if excess[key] > 0]
        if oversold_nights:
            type_id, night = oversold_nights[0]
            is_closed = catalogue.closure(type_id, night)
            yield stay_id, RoomTypeClosed(night) if is_closed else RoomTypeOversold(night)
            excess.subtract(taken)


def _nights_by_stay(oversold_nights: list[TypeAndNight]) -> dict[int, list[TypeAndNight]]:
    """The stay with the weakest claim comes first."""
    dates = [night for _, night in oversold_nights]
    nights = taken_nights().filter(
        date__range=(min(dates), max(dates)),
        room_type__in={type_id for type_id, _ in oversold_nights},
        stay__status__in=Stay.HOLDING,
    )
    claim = Case(
        When(stay__needs_room_because__isnull=False, then=0), When(stay__room=None, then=1), default=2
    )
    ordered = nights.order_by(claim, "-booked_on", "-stay_id", "date")
    by_stay = defaultdict(list)
    for stay_id, type_id, night in ordered.values_list("stay", "room_type", "date"):
        by_stay[stay_id].append((type_id, night))
    return by_stay
