"""What is sold, night by night. Periods include their last night."""

from collections import defaultdict
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Count, F, Q, Sum

from billing.reports.revenue import ROOM_REVENUE, earnings
from reservations.books import booked_nights
from resort.core.models import Property


class Booked(NamedTuple):
    rooms: int = 0
    # Their prices, with tax and board.
    value: float = 0.0
    # Out of groups' blocks.
    picked_up: int = 0


class People(NamedTuple):
    arrivals: int = 0
    guests: int = 0


def books_by_night(first: date, last: date) -> dict[date, Booked]:
    rows = booked_nights(first, last + timedelta(1)).values_list("date")
    counted = rows.annotate(rooms=Count("*"), value=Sum("price"), picked_up=Count("block"))
    return defaultdict(
        Booked, {day: Booked(rooms, float(value), picked) for day, rooms, value, picked in counted}
    )


def people_by_night(first: date, last: date) -> dict[date, People]:
    rows = booked_nights(first, last + timedelta(1)).values_list("date")
    counted = rows.annotate(
        arrivals=Count("pk", filter=Q(stay__arrival=F("date"))),
        guests=Sum(F("stay__adults") + F("stay__children") + F("stay__babies")),
    )
    return defaultdict(People, {day: People(arrivals, guests) for day, arrivals, guests in counted})


def room_revenue(house: Property, first: date, last: date) -> dict[date, Decimal]:
    """As the reports define it."""
    revenue: dict[date, Decimal] = defaultdict(Decimal)
    for earned in earnings(house, Q(date__range=(first, last)), F("date")):
        if earned.kind in ROOM_REVENUE:
            revenue[earned.group] += earned.net
    return revenue
