"""What has been booked and cancelled lately, and how the books compare with the same time last year."""

from collections import defaultdict
from datetime import date, timedelta
from decimal import Decimal
from operator import add
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from billing.reports.table import UNKNOWN, Column, Table, growth, ratio
from forecasting.methods.series.periods import Frequency
from forecasting.period_results import night_links, period_column
from forecasting.rooms_sold import undated_nights
from reservations.models import Night, Stay
from reservations.on_the_books import booked_nights, first_night
from resort_core.dates import YEAR

PACE_BY = {"segment": "Segment", "channel": "Channel"}
_WINDOWS = {"yesterday": 1, "last week": 7}


class Movement(NamedTuple):
    """Room nights. `new` is what is left of the net change after cancellations, so it takes in changes."""

    new: int = 0
    cancelled: int = 0
    net: int = 0
    value: Decimal = Decimal(0)

    def plus(self, other: "Movement") -> "Movement":
        return Movement._make(map(add, self, other))


def pickup(today: date, field: str = "date", nights: int = 365) -> dict[Any, tuple[Movement, Movement]]:
    """Since the start of yesterday, and of the day a week ago, for the coming nights, by that field."""
    moved, sums = _moved(today, nights)
    return {row[0]: _movements(*row[1:]) for row in moved.values_list(field).annotate(**sums)}


def pickup_in_all(today: date) -> tuple[Movement, Movement]:
    moved, sums = _moved(today, 365)
    return _movements(*moved.aggregate(**sums).values())


def _moved(today: date, nights: int) -> tuple[QuerySet[Night], dict[str, Any]]:
    """The nights, and for each window the sums that make a `Movement`."""
    week_ago = today - timedelta(max(_WINDOWS.values()))
    sums = dict[str, Any]()
    moved = Night.objects.filter(
        Q(booked_on__gte=week_ago) | Q(released_on__gte=week_ago, booked_on__isnull=False),
        date__range=(today, today + timedelta(nights - 1)),
    )
    for days in _WINDOWS.values():
        booked, released = (
            Q(**{f"{name}__gte": today - timedelta(days)}) for name in ("booked_on", "released_on")
        )
        sums |= {
            f"booked_{days}": Count("pk", filter=booked),
            f"released_{days}": Count("pk", filter=released),
            f"cancelled_{days}": Count("pk", filter=released & ~Q(release_reason=Night.Release.CHANGED)),
            f"won_{days}": Sum("price", filter=booked, default=0),
            f"lost_{days}": Sum("price", filter=released, default=0),
        }
    # An import without booking dates counts as booked on its day, but is no pickup.
    return moved.exclude(stay__in=Stay.with_staged.filter(reservation__booked_on=None)), sums


def _movements(*sums: Any) -> tuple[Movement, Movement]:
    day, week = (
        Movement(booked - released + cancelled, cancelled, booked - released, won - lost)
        for booked, released, cancelled, won, lost in (sums[:5], sums[5:])
    )
    return day, week


def pickup_table(today: date, by: Frequency, *, with_money: bool) -> Table:
    periods: dict[date, list[Movement]] = defaultdict(lambda: [Movement(), Movement()])
    for night, movements in sorted(pickup(today).items()):
        sums = periods[by.start_of(night)]
        sums[:] = (before.plus(more) for before, more in zip(sums, movements, strict=True))
    measures = [Column("New", "count"), Column("Cancelled", "count"), Column("Net", "signed")]
    measures += [Column("Value", "money")] * with_money
    columns = [c._replace(heading=f"{c.heading} since {since}") for since in _WINDOWS for c in measures]
    rows: list[list[Any]] = [
        [start, *(figure for movement in sums for figure in movement[: len(measures)])]
        for start, sums in periods.items()
    ]
    notes = [
        "Room nights, from the start of yesterday and of the day a week ago until now. "
        "A changed stay counts under new, with the nights that it gained or lost. Values hold tax and board."
    ]
    return Table([period_column(by), *columns], rows, notes=notes, links=night_links(rows, by)).with_sums()


def pace_table(today: date, by: str, nights: int, *, with_money: bool) -> Table:
    field = f"stay__reservation__{by}"
    end = today + timedelta(nights)
    then = today - YEAR

    def sales(first: date, last: date, as_of: date | None = None) -> dict[str, tuple[int, Decimal]]:
        rows = booked_nights(first, last, as_of=as_of).values_list(field).annotate(Count("pk"), Sum("price"))
        return {key: (rooms, value) for key, rooms, value in rows}

    now = sales(today, end)
    moved = pickup(today, field, nights)
    nothing = (0, Decimal(0))
    is_on_record = (first_night() or date.max) <= then and not undated_nights(then, end - YEAR - timedelta(1))
    before, final = (sales(then, end - YEAR, then), sales(then, end - YEAR)) if is_on_record else ({}, {})

    def row(label: str, keys: list[str]) -> list[Any]:
        (rooms, value), (rooms_then, value_then), (sold, _) = (
            map(sum, zip(nothing, *(figures.get(key, nothing) for key in keys), strict=True))
            for figures in (now, before, final)
        )
        last_year = (
            [rooms_then, rooms - rooms_then, growth(rooms, rooms_then), sold] if is_on_record else [None] * 4
        )
        week = sum(moved[key][1].net for key in keys if key in moved)
        return [
            label,
            rooms,
            week,
            *last_year,
            *[ratio(value, rooms), ratio(value_then, rooms_then)] * with_money,
        ]

    keys = sorted({*now, *before, *final, *moved}, key=lambda key: (-now.get(key, nothing)[0], key))
    columns = [
        Column(PACE_BY[by]),
        Column("On the books", "count"),
        Column("Net since last week", "signed"),
        Column("Same time last year", "count", True),
        Column("Ahead by", "signed"),
        Column("Pace", "change"),
        Column("Sold last year in the end", "count", True),
        *[Column("Average price", "money"), Column("Average price then", "money", True)] * with_money,
    ]
    notes = [f"Room nights in the next {nights} nights, against the books as they stood 364 days ago."]
    return Table(columns, [row(key or UNKNOWN, [key]) for key in keys], row("Total", keys), notes=notes)


def booking_curve(night: date, until: date, days: int) -> list[int | None]:
    """The rooms on the books from that many days before the night up to the night. None after `until`."""
    if undated_nights(night, night):
        return [None] * (days + 1)
    rows: list[Any] = list(
        Night.objects.filter(date=night, booked_on__isnull=False).values_list("booked_on", "released_on")
    )
    return [
        sum(booked <= day and (released is None or released > day) for booked, released in rows)
        if (day := night - timedelta(lead)) <= until
        else None
        for lead in range(days, -1, -1)
    ]
