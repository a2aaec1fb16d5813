"""What is sold, and what was on the books on any past day. Periods exclude their end."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db.models import Count, Q, QuerySet, Sum

from reservations.models import Night


@dataclass(frozen=True)
class Sales:
    nights: int = 0
    value: Decimal = Decimal(0)

    def __add__(self, other: "Sales") -> "Sales":
        return Sales(self.nights + other.nights, self.value + other.value)

    @property
    def average_rate(self) -> Decimal | None:
        return self.value / self.nights if self.nights else None


def booked_nights(start: date, end: date, *, as_of: date | None = None) -> QuerySet[Night]:
    """On the books now, or as they stood at the end of the business date `as_of`."""
    nights = Night.objects.filter(date__gte=start, date__lt=end)
    if as_of is None:
        return nights.filter(released_on=None, held_until=None)
    return nights.filter(Q(released_on=None) | Q(released_on__gt=as_of), booked_on__lte=as_of)


def rooms_by_night(start: date, end: date, *, as_of: date | None = None) -> dict[date, int]:
    return dict(booked_nights(start, end, as_of=as_of).values_list("date").annotate(rooms=Count("*")))


def sales_by_night(start: date, end: date) -> dict[date, Sales]:
    rows = booked_nights(start, end).values_list("date").annotate(nights=Count("*"), value=Sum("price"))
    return {night: Sales(nights, value) for night, nights, value in rows}


def first_night() -> date | None:
    """Before this, nothing is known, which is not the same as nothing sold."""
    return (
        Night.objects.filter(released_on=None, held_until=None)
        .order_by("date")
        .values_list("date", flat=True)
        .first()
    )
