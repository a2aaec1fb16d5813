"""Which coming stays have no room to go to."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import chain
from typing import Any

from django.db.models import Case, Count, Q, When
from django.db.models.expressions import RawSQL

from reservations.availability import Supply, taken_nights
from reservations.catalogue import catalogue_of
from reservations.models import Stay
from resort.core.days import short
from resort.core.models import Property


@dataclass(frozen=True)
class Misfit:
    stay: Stay
    reason: str


def is_unhoused(today: date) -> Q:
    return Q(unhoused_because__gt="", status__in=Stay.HOLDING, departure__gt=today)


class _PerType(RawSQL):
    """Worked out once for each group. Django would group by it, and so work it out for every night."""

    def get_group_by_cols(self) -> list[Any]:
        return []


def misfits(house: Property) -> list[Misfit]:
    reasons = misfit_reasons(house)
    stays = Stay.objects.select_related("reservation__guest", "guest", "room_type").in_bulk(list(reasons))
    return sorted(
        (Misfit(stays[pk], why) for pk, why in reasons.items()), key=lambda m: (m.stay.arrival, m.stay.pk)
    )


def misfit_reasons(house: Property) -> dict[int, str]:
    """By stay. Where a type is oversold, those without a room and booked last are the ones listed."""
    today = house.business_date
    reasons = dict(Stay.objects.filter(is_unhoused(today)).values_list("id", "unhoused_because"))
    excess, catalogue = oversold(house), catalogue_of(house)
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


def oversold(house: Property) -> Counter[tuple[int, date]]:
    """By how many rooms. The database leaves out the nights that cannot be, which is nearly all."""
    today, catalogue = house.business_date, catalogue_of(house)
    supply = Supply(house, today, date.max)
    shut = {closure.room_type_id for closure in catalogue.closures if closure.last_night >= today}
    # The fewest rooms that each type has on any coming night.
    fewest = Counter(
        {} if None in shut else {pk: size for pk, size in catalogue.sizes.items() if pk not in shut}
    )
    fewest.subtract(
        catalogue.rooms[pk].room_type_id for pk in {o.room_id for o in supply.outages} & set(catalogue.rooms)
    )
    fewest.subtract(feed.room_type_id for feed in catalogue.feeds.values())
    safe = _PerType(
        f"CASE room_type_id {'WHEN %s THEN %s ' * len(fewest)}ELSE 0 END" if fewest else "0",
        [*chain(*fewest.items())],
    )
    counts = (
        taken_nights().filter(date__gte=today).values_list("room_type", "date").annotate(taken=Count("*"))
    )
    return +Counter(
        {(pk, day): taken - supply.on(pk, day) for pk, day, taken in counts.filter(taken__gt=safe)}
    )
