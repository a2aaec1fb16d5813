"""Which coming stays have no room to go to."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.db.models import Case, Q, When

from reservations.availability import Availability, taken_nights
from reservations.models import Stay
from resort.core.days import short
from resort.core.models import Property


@dataclass(frozen=True)
class Misfit:
    stay: Stay
    reason: str


def misfits(house: Property) -> list[Misfit]:
    reasons = misfit_reasons(house)
    stays = Stay.objects.select_related("reservation__guest", "guest", "room_type").in_bulk(list(reasons))
    return sorted(
        (Misfit(stays[pk], why) for pk, why in reasons.items()), key=lambda m: (m.stay.arrival, m.stay.pk)
    )


def misfit_reasons(house: Property) -> dict[int, str]:
    """By stay. Where a type is oversold, those without a room and booked last are the ones listed."""
    today = house.business_date
    unhoused = Stay.objects.filter(status__in=Stay.HOLDING, departure__gt=today).exclude(unhoused_because="")
    reasons = dict(unhoused.values_list("id", "unhoused_because"))
    availability = Availability(house, today, date.max)
    excess = +Counter({key: taken - availability.supply(*key) for key, taken in availability.taken.items()})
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
            state = "closed" if availability.catalogue.closure(*full[0]) else "oversold"
            reasons.setdefault(stay_id, f"Its room type is {state} on {short(full[0][1])}")
            excess.subtract(keys)
    return reasons
