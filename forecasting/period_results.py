"""The outlook by day, week and month, against the budget."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Any

from django.urls import reverse

from billing.reports.performance import figures_of
from billing.reports.table import Column, Query, Table
from forecasting.budget import Planned, budget_by_night
from forecasting.methods.series.periods import Frequency
from forecasting.outlook import Outlook, Period
from forecasting.tables import ForecastTable
from reservations.catalogue import catalogue_of
from reservations.on_the_books import first_night, rooms_by_night
from resort_core.dates import YEAR, nights_between
from resort_core.models import Property

PERIODS = {Frequency.DAY: "Day", Frequency.WEEK: "Week", Frequency.MONTH: "Month"}
_ROOMS = [
    Column("On the books", "count"),
    Column("Same time last year", "count", True),
    Column("Forecast", "count"),
    Column("Low", "count"),
    Column("High", "count"),
    Column("Last year", "count", True),
    Column("Budget", "count"),
    Column("Against budget", "signed"),
    Column("Occupancy", "share"),
]
_MONEY = [
    Column("Room revenue", "whole money"),
    Column("Revenue budget", "whole money"),
    Column("Revenue against budget", "change"),
    Column("ADR", "money"),
    Column("RevPAR", "money"),
]


@dataclass(frozen=True)
class _Past:
    """The nights of a week or month that are over already."""

    nights: tuple[date, ...] = ()
    rooms: int = 0
    last_year: int | None = 0
    revenue: float = 0.0


def period_column(by: Frequency) -> Column:
    return {Frequency.DAY: Column("Night", "day"), Frequency.WEEK: Column("Week of", "day")}.get(
        by, Column("Month", "month")
    )


def night_links(rows: list[list[Any]], by: Frequency) -> dict[int, str]:
    return {n: reverse("night", args=[row[0]]) for n, row in enumerate(rows)} if by == Frequency.DAY else {}


class Results:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.today = outlook.hotel.business_date
        self.budget = budget_by_night(outlook.hotel, self.today - timedelta(31), outlook.nights[-1].date)

    def table(self, by: Frequency, *, with_money: bool) -> Table:
        columns = [period_column(by), *_ROOMS, *(_MONEY if with_money else ())]
        periods = self.outlook.periods(by)
        rows = [self._row(period)[: len(columns)] for period in periods]
        notes = [
            "In room nights. Last year is 364 days back; the same time last year is the books as "
            "they stood then.",
            "Low and high bound the 80% interval of a night. Over a week or month they are sums, "
            "and so cautious.",
            "The first row includes the nights that are over, and the last one ends with the "
            "forecast. A month's budget is spread evenly.",
        ]
        overridden = [period.overridden for period in periods]
        return ForecastTable(columns, rows, notes=notes, links=night_links(rows, by), overridden=overridden)

    def this_month(self) -> dict[str, object]:
        return dict(
            zip((c.heading for c in (*_ROOMS, *_MONEY)), self._row(self.outlook.months[0])[1:], strict=True)
        )

    def _row(self, period: Period) -> list[object]:
        past = (
            _past(period.start, self.today, self.outlook.run.made_at)
            if period.start < self.today
            else _Past()
        )
        supply = period.supply + sum(map(catalogue_of(self.outlook.hotel).open_rooms, past.nights))
        days = (*past.nights, *(night.date for night in period.nights))
        planned = zip(*(self.budget.get(day, Planned(None, None)) for day in days), strict=True)
        budget_rooms, budget_revenue = (None if None in figures else sum(figures) for figures in planned)
        rooms = past.rooms + period.forecast
        revenue = past.revenue + sum(n.revenue for n in period.nights)

        def with_past(last_year: int | None) -> int | None:
            return None if last_year is None or past.last_year is None else last_year + past.last_year

        return [
            period.start,
            past.rooms + period.books,
            with_past(period.books_last_year),
            round(rooms),
            round(past.rooms + sum(night.low for night in period.nights)),
            round(past.rooms + sum(night.high for night in period.nights)),
            with_past(period.last_year),
            None if budget_rooms is None else round(budget_rooms),
            None if budget_rooms is None else round(rooms) - round(budget_rooms),
            rooms / supply if supply else None,
            revenue,
            budget_revenue,
            revenue / budget_revenue - 1 if budget_revenue else None,
            revenue / rooms if rooms >= 0.5 else None,
            revenue / supply if supply else None,
        ]


@lru_cache(maxsize=2)
def _past(start: date, today: date, run_made_at: datetime) -> _Past:
    """As the reports had them at the last run."""
    hotel = Property.current()
    _, actual = figures_of(Query(hotel, start, today - timedelta(1), "month"))
    is_on_record = start - YEAR >= (first_night() or date.max)
    return _Past(
        tuple(nights_between(start, today)),
        actual.sold + actual.complimentary,
        sum(rooms_by_night(start - YEAR, today - YEAR).values()) if is_on_record else None,
        float(actual.revenue),
    )
