"""Stays as the desk lists them."""

from datetime import date
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum, Value
from django.db.models.functions import Coalesce, NullIf

from reservations.models import Company, Guest, Night, Reservation, Stay

# `Stay.title`, for a query that makes no instances.
TITLE = Coalesce("guest__name", NullIf("reservation__guest__name", Value("")), "reservation__reference")


def listed_stays() -> QuerySet[Stay]:
    return Stay.objects.select_related("reservation__guest", "guest", "room", "room_type", "room_type_given")


def arrivals(day: date) -> QuerySet[Stay]:
    return listed_stays().filter(arrival=day, status__in=Stay.SOLD).order_by("status", "room__position", "id")


def departures(day: date) -> QuerySet[Stay]:
    leaving = listed_stays().filter(departure=day, status__in=Stay.SOLD)
    return leaving.order_by("status", "room__position", "id")


def in_house(day: date, today: date) -> QuerySet[Stay]:
    """Today, those who are checked in. On another day, those who spend that night."""
    if day == today:
        there = Q(status=Stay.Status.IN_HOUSE)
    else:
        there = Q(status__in=Stay.SOLD, arrival__lte=day, departure__gt=day)
    return listed_stays().filter(there).order_by("room__position", "id")


def coming(today: date) -> QuerySet[Stay]:
    return listed_stays().filter(status=Stay.Status.CONFIRMED, arrival__gte=today).order_by("arrival", "id")


def options() -> QuerySet[Stay]:
    return (
        listed_stays().filter(status=Stay.Status.OPTION, is_online_hold=False).order_by("option_until", "id")
    )


def history_of(profile: Guest | Company) -> QuerySet[Stay]:
    if isinstance(profile, Guest):
        booked = Stay.objects.filter(reservation__in=Reservation.objects.filter(guest=profile))
        slept_in = Stay.objects.filter(guest=profile)
        # Each half of a union uses its index, where an OR would read every stay.
        is_theirs = Q(pk__in=booked.values("id").union(slept_in.values("id")))
    else:
        is_theirs = Q(reservation__company=profile) | Q(reservation__agent=profile)
    return listed_stays().filter(is_theirs).order_by("-arrival", "id")


def totals_stayed(history: QuerySet[Stay]) -> dict[str, Any]:
    """The number of `stays` and `nights`, and their `value`."""
    stayed = history.filter(status=Stay.Status.STAYED).values("id")
    nights = Night.objects.filter(stay__in=stayed, released_on=None)
    return nights.aggregate(
        stays=Count("stay", distinct=True), nights=Count("*"), value=Sum("price", default=0)
    )
