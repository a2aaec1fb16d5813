"""What has been booked and cancelled lately, and how the books compare with the same time last year."""

from collections import defaultdict
from datetime import date, timedelta
from decimal import Decimal
from operator import add
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from billing.reports.table import UNKNOWN, Column, ReportTable, growth, ratio
from forecasting.methods.series.periods import Frequency
from forecasting.outlook_table import night_links, period_column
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


class _Sales(NamedTuple):
    rooms: int = 0
    value: Decimal = Decimal(0)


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
        booked = Q(booked_on__gte=today - timedelta(days))
        released = Q(released_on__gte=today - timedelta(days))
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
    return _movement(*sums[:5]), _movement(*sums[5:])


def _movement(booked: int, released: int, cancelled: int, won: Decimal, lost: Decimal) -> Movement:
    net = booked - released
    return Movement(new=net + cancelled, cancelled=cancelled, net=net, value=won - lost)


def pickup_table(today: date, by: Frequency, *, with_money: bool) -> ReportTable:
    periods: dict[date, list[Movement]] = defaultdict(lambda: [Movement(), Movement()])
    for night, movements in sorted(pickup(today).items()):
        start = by.start_of(night)
        periods[start] = [before.plus(more) for before, more in zip(periods[start], movements, strict=True)]
    measures = [Column("New", "count"), Column("Cancelled", "count"), Column("Net", "signed")]
    if with_money:
        measures.append(Column("Value", "money"))
    columns = []
    for since in _WINDOWS:
        columns += [column._replace(heading=f"{column.heading} since {since}") for column in measures]
    rows: list[list[Any]] = [
        [start, *day[: len(measures)], *week[: len(measures)]] for start, (day, week) in periods.items()
    ]
    notes = [
        "Room nights, from the start of yesterday and of the day a week ago until now. "
        "A changed stay counts under new, with the nights that it gained or lost. Values hold tax and board."
    ]
    return ReportTable(
        [period_column(by), *columns], rows, notes=notes, links=night_links(rows, by)
    ).with_sums()


def pace_table(today: date, by: str, nights: int, *, with_money: bool) -> ReportTable:
    field = f"stay__reservation__{by}"
    end = today + timedelta(nights)
    then = today - YEAR

    def sales(first: date, last: date, as_of: date | None = None) -> dict[str, _Sales]:
        rows = booked_nights(first, last, as_of=as_of).values_list(field).annotate(Count("pk"), Sum("price"))
        return {key: _Sales(rooms, value) for key, rooms, value in rows}

    now = sales(today, end)
    moved = pickup(today, field, nights)
    is_on_record = (first_night() or date.max) <= then and not undated_nights(then, end - YEAR - timedelta(1))
    before = sales(then, end - YEAR, as_of=then) if is_on_record else {}
    final = sales(then, end - YEAR) if is_on_record else {}

    def row(label: str, keys: list[str]) -> list[Any]:
        books = _sum_of(now, keys)
        books_then = _sum_of(before, keys)
        net_since_last_week = sum(moved[key][1].net for key in keys if key in moved)
        cells: list[Any] = [label, books.rooms, net_since_last_week]
        if is_on_record:
            ahead = books.rooms - books_then.rooms
            cells += [
                books_then.rooms,
                ahead,
                growth(books.rooms, books_then.rooms),
                _sum_of(final, keys).rooms,
            ]
        else:
            cells += [None] * 4
        if with_money:
            cells += [ratio(books.value, books.rooms), ratio(books_then.value, books_then.rooms)]
        return cells

    keys = sorted({*now, *before, *final, *moved}, key=lambda key: (-now.get(key, _Sales()).rooms, key))
    columns = [
        Column(PACE_BY[by]),
        Column("On the books", "count"),
        Column("Net since last week", "signed"),
        Column("Same time last year", "count", True),
        Column("Ahead by", "signed"),
        Column("Pace", "change"),
        Column("Sold last year in the end", "count", True),
    ]
    if with_money:
        columns += [Column("Average price", "money"), Column("Average price then", "money", True)]
    notes = [f"Room nights in the next {nights} nights, against the books as they stood 364 days ago."]
    return ReportTable(columns, [row(key or UNKNOWN, [key]) for key in keys], row("Total", keys), notes=notes)


def _sum_of(sales: dict[str, _Sales], keys: list[str]) -> _Sales:
    chosen = [sales[key] for key in keys if key in sales]
    return _Sales(sum(each.rooms for each in chosen), sum((each.value for each in chosen), Decimal(0)))
