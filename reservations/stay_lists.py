"""Stays as the desk lists them."""

from datetime import date

from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Coalesce, NullIf

from reservations.models import Company, Guest, Reservation, Stay

# `Stay.title`, for a query that makes no instances.
TITLE = Coalesce("guest__name", NullIf("reservation__guest__name", Value("")), "reservation__reference")


def listed_stays() -> QuerySet[Stay]:
    return Stay.objects.select_related("reservation__guest", "guest", "room", "room_type", "room_type_given")


def arrivals(day: date) -> QuerySet[Stay]:
    return listed_stays().filter(arrival=day, status__in=Stay.SOLD).order_by("status", "room__position", "id")


def departures(day: date) -> QuerySet[Stay]:
    return (
        listed_stays().filter(departure=day, status__in=Stay.SOLD).order_by("status", "room__position", "id")
    )


def in_house(day: date, today: date) -> QuerySet[Stay]:
    """Today, those who are checked in. On another day, those who spend that night."""
    there = (
        Q(status=Stay.Status.IN_HOUSE)
        if day == today
        else Q(status__in=Stay.SOLD, arrival__lte=day, departure__gt=day)
    )
    return listed_stays().filter(there).order_by("room__position", "id")


def coming(today: date) -> QuerySet[Stay]:
    return listed_stays().filter(status=Stay.Status.CONFIRMED, arrival__gte=today).order_by("arrival", "id")


def options() -> QuerySet[Stay]:
    return listed_stays().filter(status=Stay.Status.OPTION, is_checkout=False).order_by("option_until", "id")


def is_overdue(today: date) -> Q:
    """Should have arrived or left before today. Nothing resolves these by itself."""
    return Q(status=Stay.Status.CONFIRMED, arrival__lt=today) | Q(
        status=Stay.Status.IN_HOUSE, departure__lt=today
    )


def overdue(today: date) -> QuerySet[Stay]:
    return listed_stays().filter(is_overdue(today)).order_by("arrival", "id")


def history_of(profile: Guest | Company) -> QuerySet[Stay]:
    if isinstance(profile, Guest):
        own = Reservation.objects.filter(guest=profile)
        ids = (
            Stay.objects.filter(reservation__in=own)
            .values("id")
            .union(Stay.objects.filter(guest=profile).values("id"))
        )
        return listed_stays().filter(pk__in=ids).order_by("-arrival", "id")
    return (
        listed_stays()
        .filter(Q(reservation__company=profile) | Q(reservation__agent=profile))
        .order_by("-arrival", "id")
    )
