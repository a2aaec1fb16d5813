"""Which coming stays have no room to go to."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Case, Q, When

from reservations.catalogue import catalogue_of
from reservations.inventory.availability import taken_nights
from reservations.inventory.shortfalls import oversold
from reservations.models import Stay
from resort_core.dates import short
from resort_core.models import Property


@dataclass(frozen=True)
class Misfit:
    stay: Stay
    reason: str


def is_unhoused(today: date) -> Q:
    return Q(unhoused_because__gt="", status__in=Stay.HOLDING, departure__gt=today)


def misfits(hotel: Property) -> list[Misfit]:
    reasons = misfit_reasons(hotel)
    stays = Stay.objects.select_related("reservation__guest", "guest", "room_type").in_bulk(list(reasons))
    return sorted(
        (Misfit(stays[pk], why) for pk, why in reasons.items()), key=lambda m: (m.stay.arrival, m.stay.pk)
    )


def misfit_reasons(hotel: Property) -> dict[int, str]:
    """By stay. Where a type is oversold, those without a room and booked last are the ones listed."""
    today = hotel.business_date
    reasons = dict(Stay.objects.filter(is_unhoused(today)).values_list("id", "unhoused_because"))
    excess = oversold(hotel)
    catalogue = catalogue_of(hotel)
    if not excess:
        return reasons
    days = [day for _, day in excess]
    nights = taken_nights().filter(date__range=(min(days), max(days)), room_type__in={pk for pk, _ in excess})
    has_room = Case(When(Q(stay__room=None) | ~Q(stay__unhoused_because=""), then=0), default=1)
    order = (has_room, "-stay__unhoused_because", "-booked_on", "-stay_id", "date")
    held: dict[int, list[tuple[int, date]]] = {}
    for stay_id, type_id, day in (
        nights.filter(stay__status__in=Stay.HOLDING).order_by(*order).values_list("stay", "room_type", "date")
    ):
        held.setdefault(stay_id, []).append((type_id, day))
    for stay_id, keys in held.items():
        if full := [key for key in keys if excess[key] > 0]:
            state = "closed" if catalogue.closure(*full[0]) else "oversold"
            reasons.setdefault(stay_id, f"Its room type is {state} on {short(full[0][1])}")
            excess.subtract(keys)
    return reasons
