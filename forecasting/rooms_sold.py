"""What is sold, night by night. Periods include their last night."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Count, Expression, F, Q, Sum

from billing.reports.imported_and_unbilled_nights import unposted_earnings
from billing.reports.sold_nights_and_room_revenue import ROOM_REVENUE, Earned, posted_earnings, sold_nights
from reservations.models import BlockLine
from reservations.on_the_books import booked_nights
from resort_core.dates import nights_between
from resort_core.models import Property


class Booked(NamedTuple):
    rooms: int = 0
    # Their prices, with tax and board.
    value: float = 0.0


class People(NamedTuple):
    arrivals: int = 0
    guests: int = 0


def books_by_night(first: date, last: date) -> dict[date, Booked]:
    rows = booked_nights(first, last + timedelta(1)).values_list("date")
    counted = rows.annotate(rooms=Count("*"), value=Sum("price"))
    return defaultdict(Booked, {day: Booked(rooms, float(value)) for day, rooms, value in counted})


def held_by_night(hotel: Property, first: date, last: date) -> dict[date, Counter[int]]:
    """By type, the rooms that groups' blocks hold and that are not picked up."""
    lines = BlockLine.objects.filter(
        departure__gt=first, arrival__lte=last, block__release_on__gt=hotel.business_date
    )
    rooms = Counter[tuple[int | None, int, date]]()
    rows = lines.values_list("block", "room_type", "arrival", "departure", "rooms")
    for block, kind, arrival, departure, count in rows:
        for night in nights_between(max(arrival, first), departure):
            rooms[block, kind, night] += count
    if rooms:
        picked_up = booked_nights(first, last + timedelta(1)).filter(block__in={key[0] for key in rooms})
        rooms.subtract(picked_up.values_list("block", "stay__room_type", "date"))
    held: dict[date, Counter[int]] = defaultdict(Counter)
    # The plus drops the lines that are picked up in full, or beyond.
    for (_, kind, night), count in (+rooms).items():
        held[night][kind] += count
    return held


def sold_by_night(hotel: Property, first: date, last: date) -> dict[date, int]:
    """Of nights that are over. Guests who never came are not among them."""
    nights = sold_nights(hotel).filter(date__range=(first, last))
    return dict(nights.values_list("date").annotate(Count("pk")))


def undated_nights(first: date, last: date) -> set[date]:
    """Those whose earlier books are not known, as over a tenth of their bookings have no date."""
    rows = booked_nights(first, last + timedelta(1)).values_list("date")
    counted = rows.annotate(rooms=Count("pk"), dated=Count("stay__reservation__booked_on"))
    return {day for day, rooms, dated in counted if dated < 0.9 * rooms}


def people_by_night(first: date, last: date) -> dict[date, People]:
    rows = booked_nights(first, last + timedelta(1)).values_list("date")
    counted = rows.annotate(
        arrivals=Count("pk", filter=Q(stay__arrival=F("date"))),
        guests=Sum(F("stay__adults") + F("stay__children") + F("stay__babies")),
    )
    return defaultdict(People, {day: People(arrivals, guests) for day, arrivals, guests in counted})


def room_revenue(hotel: Property, first: date, last: date) -> dict[date, Decimal]:
    """By the night that earned it, with later corrections."""
    revenue: dict[date, Decimal] = defaultdict(Decimal)
    for earned in earnings(hotel, Q(date__range=(first, last)), F("date")):
        if earned.kind in ROOM_REVENUE:
            revenue[earned.group] += earned.net
    return revenue


def earnings(hotel: Property, where: Q, group: Expression | F) -> Iterator[Earned]:
    """By the night that each is for, with all later corrections. A report goes by `Line.counted_on`.

    `where` and `group` hold for lines and nights alike: both have a date, a room type and a stay.
    """
    yield from posted_earnings(where, group)
    yield from unposted_earnings(hotel, where, group)
