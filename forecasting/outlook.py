"""The latest forecast as it stands now, beside the books and last year."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property, lru_cache
from itertools import groupby
from typing import TypeVar

from forecasting.between_runs import OutlookNight, live_night
from forecasting.methods.series.periods import Frequency
from forecasting.models import ForecastNight, ForecastRun, Override
from forecasting.rooms_sold import books_by_night, held_by_night, undated_nights
from reservations.catalogue import catalogue_of
from reservations.inventory.availability import Supply
from reservations.on_the_books import first_night, rooms_by_night
from resort_core.dates import YEAR
from resort_core.models import Property

_Number = TypeVar("_Number", int, float)


@dataclass(frozen=True)
class Period:
    """Room nights. Last year's are None unless all its nights are on record."""

    start: date
    nights: list[OutlookNight]
    # As the reports count it: closed rooms leave it, and rooms out of order do not.
    supply: int

    @cached_property
    def forecast(self) -> float:
        return sum(night.forecast for night in self.nights)

    @property
    def books(self) -> int:
        return sum(night.books for night in self.nights)

    @property
    def overridden(self) -> int:
        return sum(night.override is not None for night in self.nights)

    @property
    def last_year(self) -> int | None:
        return sum_if_known(night.published.last_year for night in self.nights)

    @property
    def books_last_year(self) -> int | None:
        return sum_if_known(night.books_last_year for night in self.nights)

    @property
    def shares(self) -> dict[str, float | None]:
        rooms = {"forecast": self.forecast, "books": self.books, "last_year": self.last_year}
        return {name: self._share_of_supply(count) for name, count in rooms.items()}

    def _share_of_supply(self, rooms: float | None) -> float | None:
        return rooms / self.supply if self.supply and rooms is not None else None

    @property
    def change(self) -> float | None:
        """Against last year, in percentage points."""
        if self.last_year is None or not self.supply:
            return None
        return round(100 * (self.forecast - self.last_year) / self.supply, 1)


@dataclass(frozen=True)
class Outlook:
    hotel: Property
    run: ForecastRun
    nights: list[OutlookNight]

    @property
    def days_old(self) -> int:
        return (self.hotel.business_date - self.run.business_date).days

    def night(self, day: date) -> OutlookNight | None:
        return next((night for night in self.nights if night.date == day), None)

    def period(self, start: date, nights: list[OutlookNight]) -> Period:
        return Period(start, nights, sum(catalogue_of(self.hotel).open_rooms(night.date) for night in nights))

    def periods(self, by: Frequency) -> list[Period]:
        grouped = groupby(self.nights, lambda night: by.start_of(night.date))
        return [self.period(start, list(nights)) for start, nights in grouped]

    @cached_property
    def next_30(self) -> Period:
        return self.period(self.nights[0].date, self.nights[:30])

    @property
    def months(self) -> list[Period]:
        return self.periods(Frequency.MONTH)

    @property
    def chart(self) -> dict[str, object]:
        nights = self.nights
        return {
            "rooms": self.run.rooms,
            "dates": [night.date for night in nights],
            "forecast": [round(night.forecast, 1) for night in nights],
            "low": [round(night.low, 1) for night in nights],
            "high": [round(night.high, 1) for night in nights],
            "books": [night.books for night in nights],
            "booksLastYear": [night.books_last_year for night in nights],
            "lastYear": [night.published.last_year for night in nights],
            "capacity": [night.capacity for night in nights],
            "isOwn": [night.override is not None for night in nights],
        }


def current_outlook(hotel: Property) -> Outlook | None:
    run = ForecastRun.objects.defer("mix", "members").order_by("id").last()
    today = hotel.business_date
    published = _published(run, run.made_at, today) if run else []
    if not run or not published:
        return None
    last = published[-1][0].date
    books = books_by_night(today, last)
    supply = Supply(hotel, today, last + timedelta(1))
    overrides = dict(Override.objects.filter(date__gte=today, ended_on=None).values_list("date", "rooms"))
    days_old = (today - run.business_date).days
    held = held_by_night(hotel, today, last)
    nights = [
        live_night(
            night,
            books[night.date],
            held=held.get(night.date, {}),
            capacity=supply.in_all(night.date),
            time_left=lead / (lead + days_old),
            books_last_year=books_last_year,
            override=overrides.get(night.date),
        )
        for lead, (night, books_last_year) in enumerate(published, start=1)
    ]
    return Outlook(hotel, run, nights)


@lru_cache(maxsize=1)
def _published(run: ForecastRun, made_at: datetime, today: date) -> list[tuple[ForecastNight, int | None]]:
    """With last year's books. `made_at` tells the run from one with the same id in a restored database.

    Neither changes: only an import rewrites the past, and it is followed by a new run.
    """
    nights = list(run.nights.filter(date__gte=today).order_by("date"))
    first = first_night() or date.max
    then = rooms_by_night(today - YEAR, today + timedelta(1), as_of=today - YEAR)
    undated = undated_nights(today - YEAR, today - timedelta(1))
    published = []
    for night in nights:
        year_ago = night.date - YEAR
        is_known = year_ago >= first and year_ago not in undated
        published.append((night, then.get(year_ago, 0) if is_known else None))
    return published


def sum_if_known(values: Iterable[_Number | None]) -> _Number | None:
    total: _Number = 0
    for value in values:
        if value is None:
            return None
        total += value
    return total
