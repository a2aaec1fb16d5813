"""The latest forecast, beside today's books and last year."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from forecasting.models import ForecastRun
from reservations.books import rooms_by_night


class OutlookNight(NamedTuple):
    date: date
    forecast: float
    low: float
    high: float
    last_year: int | None
    books: int


@dataclass(frozen=True)
class Period:
    """Shares of the rooms there are, over some nights."""

    start: date
    nights: int
    forecast: float
    books: float
    last_year: float | None

    @property
    def change(self) -> float | None:
        """Against last year, in percentage points."""
        return None if self.last_year is None else round(100 * (self.forecast - self.last_year), 1)


@dataclass(frozen=True)
class Outlook:
    run: ForecastRun
    nights: list[OutlookNight]
    days_old: int

    def period(self, nights: list[OutlookNight]) -> Period:
        supply = self.run.rooms * len(nights)
        last_year = [night.last_year for night in nights if night.last_year is not None]
        return Period(
            start=nights[0].date,
            nights=len(nights),
            forecast=sum(night.forecast for night in nights) / supply,
            books=sum(night.books for night in nights) / supply,
            last_year=sum(last_year) / supply if len(last_year) == len(nights) else None,
        )

    @property
    def next_30(self) -> Period:
        return self.period(self.nights[:30])

    @property
    def chart(self) -> dict[str, object]:
        series = zip(*self.nights, strict=True)
        return {
            "rooms": self.run.rooms,
            **dict(zip(("dates", "forecast", "low", "high", "lastYear", "books"), series, strict=True)),
        }

    @property
    def months(self) -> list[Period]:
        return [
            self.period(list(nights)) for _, nights in groupby(self.nights, lambda night: night.date.month)
        ]


def current_outlook(today: date) -> Outlook | None:
    run = ForecastRun.objects.order_by("id").last()
    if run is None:
        return None
    rows = [row for row in _published_nights(run, run.made_at) if row[0] >= today]
    if not rows:
        return None
    books = rooms_by_night(today, rows[-1][0] + timedelta(1))
    nights = [OutlookNight(*row, books.get(row[0], 0)) for row in rows]
    return Outlook(run, nights, (today - run.business_date).days)


@lru_cache(maxsize=1)
def _published_nights(
    run: ForecastRun, made_at: datetime
) -> list[tuple[date, float, float, float, int | None]]:
    """A run never changes. `made_at` tells it from one with the same id in a restored database."""
    rows = run.nights.order_by("date").values_list("date", "forecast", "low", "high", "last_year")
    return [
        (day, round(forecast, 1), round(low, 1), round(high, 1), last_year)
        for day, forecast, low, high, last_year in rows
    ]
