"""The latest forecast, beside today's books and last year."""

from dataclasses import dataclass
from datetime import date
from itertools import groupby

from forecasting.models import ForecastRun
from reservations.books import first_night, rooms_by_night
from resort.core.days import YEAR


@dataclass(frozen=True)
class OutlookNight:
    date: date
    forecast: float
    low: float
    high: float
    books: int
    last_year: int | None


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
        def series(name: str) -> list[float]:
            return [round(getattr(night, name), 1) for night in self.nights]

        return {
            "rooms": self.run.rooms,
            "dates": [night.date.isoformat() for night in self.nights],
            "lastYear": [night.last_year for night in self.nights],
            **{name: series(name) for name in ("forecast", "low", "high", "books")},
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
    rows = list(
        run.nights.filter(date__gte=today).order_by("date").values_list("date", "forecast", "low", "high")
    )
    if not rows:
        return None
    sold, first = rooms_by_night(today - YEAR, today + 2 * YEAR), first_night() or date.max
    nights = []
    for day, forecast, low, high in rows:
        last_year = sold.get(day - YEAR, 0) if day - YEAR >= first else None
        nights.append(OutlookNight(day, forecast, low, high, sold.get(day, 0), last_year))
    return Outlook(run, nights, (today - run.business_date).days)
