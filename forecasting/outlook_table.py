"""The outlook by day, week and month, against the budget."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from django.urls import reverse

from billing.reports.occupancy_and_rates import figures_of
from billing.reports.period_and_last_year import ReportQuery
from billing.reports.table import Column, ReportTable
from forecasting.between_runs import expected_adr
from forecasting.budget import NightBudget, budget_by_night
from forecasting.methods.series.periods import Frequency
from forecasting.outlook import Outlook, Period, sum_if_known
from forecasting.override_marks import ForecastTable
from reservations.catalogue import catalogue_of
from reservations.on_the_books import first_night, rooms_by_night
from resort_core.dates import YEAR, nights_between
from resort_core.models import Property

PERIODS = {Frequency.DAY: "Day", Frequency.WEEK: "Week", Frequency.MONTH: "Month"}
_PERIOD_COLUMNS = {
    Frequency.DAY: Column("Night", "day"),
    Frequency.WEEK: Column("Week of", "day"),
    Frequency.MONTH: Column("Month", "month"),
}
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


class PeriodResult(NamedTuple):
    """In the order of the table's columns."""

    start: date
    books: int
    books_last_year: int | None
    rooms: int
    low: int
    high: int
    last_year: int | None
    budget_rooms: int | None
    rooms_against_budget: int | None
    occupancy: float | None
    revenue: float
    budget_revenue: float | None
    revenue_against_budget: float | None
    adr: float | None
    revpar: float | None


@dataclass(frozen=True)
class _Past:
    """The nights of a week or month that are over already."""

    nights: tuple[date, ...] = ()
    rooms: int = 0
    last_year: int | None = 0
    revenue: float = 0.0


def period_column(by: Frequency) -> Column:
    return _PERIOD_COLUMNS[by]


def night_links(rows: list[list[Any]], by: Frequency) -> dict[int, str]:
    if by != Frequency.DAY:
        return {}
    return {place: reverse("night", args=[row[0]]) for place, row in enumerate(rows)}


class OutlookTable:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.today = outlook.hotel.business_date
        self.budget = budget_by_night(outlook.hotel, self.today - timedelta(31), outlook.nights[-1].date)

    def table(self, by: Frequency, *, with_money: bool) -> ReportTable:
        columns = [period_column(by), *_ROOMS, *(_MONEY if with_money else ())]
        periods = self.outlook.periods(by)
        rows: list[list[Any]] = [list(self.result_of(period)[: len(columns)]) for period in periods]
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

    def result_of(self, period: Period) -> PeriodResult:
        past = _Past()
        if period.start < self.today:
            past = _past(period.start, self.today, self.outlook.run.made_at)
        supply = period.supply + sum(map(catalogue_of(self.outlook.hotel).open_rooms, past.nights))
        days = (*past.nights, *(night.date for night in period.nights))
        budgets = [self.budget.get(day, NightBudget()) for day in days]
        budget_rooms = sum_if_known(budget.rooms for budget in budgets)
        budget_revenue = sum_if_known(budget.revenue for budget in budgets)
        rooms = past.rooms + period.forecast
        revenue = past.revenue + sum(night.revenue for night in period.nights)
        return PeriodResult(
            start=period.start,
            books=past.rooms + period.books,
            books_last_year=sum_if_known([period.books_last_year, past.last_year]),
            rooms=round(rooms),
            low=round(past.rooms + sum(night.low for night in period.nights)),
            high=round(past.rooms + sum(night.high for night in period.nights)),
            last_year=sum_if_known([period.last_year, past.last_year]),
            budget_rooms=None if budget_rooms is None else round(budget_rooms),
            rooms_against_budget=None if budget_rooms is None else round(rooms) - round(budget_rooms),
            occupancy=rooms / supply if supply else None,
            revenue=revenue,
            budget_revenue=budget_revenue,
            revenue_against_budget=revenue / budget_revenue - 1 if budget_revenue else None,
            adr=expected_adr(revenue, rooms),
            revpar=revenue / supply if supply else None,
        )


@lru_cache(maxsize=2)
def _past(start: date, today: date, run_made_at: datetime) -> _Past:
    """As the reports had them at the last run."""
    hotel = Property.current()
    _, actual = figures_of(ReportQuery(hotel, start, today - timedelta(1), "month"))
    is_on_record = start - YEAR >= (first_night() or date.max)
    return _Past(
        tuple(nights_between(start, today)),
        actual.sold + actual.complimentary,
        sum(rooms_by_night(start - YEAR, today - YEAR).values()) if is_on_record else None,
        float(actual.revenue),
    )
