"""Stays as the desk lists them."""

from datetime import date
from typing import TypedDict

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django_stubs_ext import WithAnnotations

from reservations.models import Assignment, Stay
from resort.core.text import fold


class WithRoom(TypedDict):
    room_number: str | None


def listed_stays() -> "QuerySet[WithAnnotations[Stay, WithRoom]]":
    """Each with `room_number`, the room of its last night."""
    rooms = Assignment.with_staged.filter(stay=OuterRef("pk")).order_by("-date").values("room__number")
    stays = Stay.objects.select_related("reservation__guest", "room_type", "room_type_given")
    return stays.annotate(room_number=Subquery(rooms[:1]))


def arrivals(day: date) -> QuerySet[Stay]:
    return listed_stays().filter(arrival=day, status__in=Stay.SOLD).order_by("status", "room_number", "id")


def departures(day: date) -> QuerySet[Stay]:
    return listed_stays().filter(departure=day, status__in=Stay.SOLD).order_by("status", "room_number", "id")


def in_house() -> QuerySet[Stay]:
    return listed_stays().filter(status=Stay.Status.IN_HOUSE).order_by("room_number", "id")


def coming(today: date) -> QuerySet[Stay]:
    return listed_stays().filter(status=Stay.Status.CONFIRMED, arrival__gte=today).order_by("arrival", "id")


def matching(text: str) -> QuerySet[Stay]:
    """By reference, e-mail address, or all the words of a name."""
    by_name = Q(*[Q(reservation__guest__search_name__contains=word) for word in fold(text).split()])
    exact = Q(reservation__reference__iexact=text) | Q(reservation__guest__email__iexact=text)
    return listed_stays().filter(by_name | exact).order_by("-arrival", "id")
