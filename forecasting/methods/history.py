"""What was known at the end of one day, as booking curves."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

HORIZON = 365
YEAR = 364
DAYS_LEARNT_FROM = 3 * YEAR + 28
# A history's first nights lack the guests who arrived before it begins.
_INCOMPLETE_DAYS = 14
_NEVER = 10**7

DATE_COLUMNS = ("night", "booked_on", "released_on")
COLUMNS = (*DATE_COLUMNS, "segment", "is_dated")


@dataclass(frozen=True)
class History:
    """`nights` has a row per room and night, in `COLUMNS`. `is_dated`: its booking date is real.

    Days are counted from `start`. A curve's column L holds the rooms on the books at the end of
    the day L days before the night, so column 0 of a past night is what was sold.
    """

    nights: pd.DataFrame
    origin: date
    rooms: int
    country: str

    @classmethod
    def as_of(cls, nights: pd.DataFrame, *, origin: date, rooms: int, country: str) -> "History":
        end = pd.Timestamp(origin)
        span = nights.night.between(end - timedelta(DAYS_LEARNT_FROM), end + timedelta(HORIZON))
        known = nights[span & (nights.booked_on <= end)]
        return cls(
            known.assign(released_on=known.released_on.where(known.released_on <= end)),
            origin,
            rooms,
            country,
        )

    @cached_property
    def start(self) -> date:
        sold = self.nights.night[self.nights.released_on.isna()]
        return min(sold.min().date(), self.origin) if len(sold) else self.origin

    @property
    def today(self) -> int:
        return (self.origin - self.start).days

    @property
    def length(self) -> int:
        return self.today + HORIZON + 1

    @cached_property
    def dates(self) -> pd.DatetimeIndex:
        return pd.date_range(self.start, periods=self.length)

    @cached_property
    def night(self) -> Integers:
        return self._days("night")

    @cached_property
    def booked_ahead(self) -> Integers:
        return (self.night - self._days("booked_on")).clip(min=0)

    @cached_property
    def is_kept(self) -> Flags:
        return self.nights.released_on.isna().to_numpy()

    def curves(self, chosen: Flags | None = None) -> Floats:
        """Nights by leads. Leads that a coming night has not reached yet repeat today's books."""
        rows = (self.night >= 0) & (self._first_lead <= np.minimum(self.booked_ahead, HORIZON))
        if chosen is not None:
            rows &= chosen
        width = HORIZON + 2
        cells, size = self.night[rows] * width, self.length * width
        steps = np.bincount(cells + self._first_lead[rows], minlength=size)
        steps -= np.bincount(cells + np.minimum(self.booked_ahead[rows], HORIZON) + 1, minlength=size)
        return steps.reshape(-1, width).cumsum(axis=1)[:, :-1].astype(np.float64)

    @cached_property
    def books(self) -> Floats:
        return self.curves()

    @cached_property
    def past_nights(self) -> Integers:
        """The nights that are over and complete."""
        return np.arange(_INCOMPLETE_DAYS, self.today + 1)

    @cached_property
    def lessons(self) -> Integers:
        """The past nights whose curves are real: nearly all their bookings have a date."""
        undated = self.curves(~self.nights.is_dated.to_numpy(dtype=bool))[self.past_nights, 0]
        lessons: Integers = self.past_nights[undated <= 0.1 * self.books[self.past_nights, 0]]
        if len(lessons) < len(self.past_nights):
            # Among undated years, an empty night says nothing about pickup either.
            lessons = lessons[self.books[lessons, 0] > 0]
        return lessons

    def ahead(self, horizon: int) -> tuple[Integers, Integers]:
        """The coming nights and their leads."""
        leads = np.arange(1, horizon + 1)
        return self.today + leads, leads

    @cached_property
    def _first_lead(self) -> Integers:
        # A night that is released late was still never slept in.
        return np.where(self.is_kept, 0, np.maximum(self.night - self._days("released_on") + 1, 1))

    def _days(self, column: str) -> Integers:
        days = (self.nights[column] - pd.Timestamp(self.start)).dt.days
        return np.asarray(days.fillna(_NEVER), dtype=np.int64)


def nights_frame(rows: Iterable[tuple[Any, ...]]) -> pd.DataFrame:
    """From tuples in the order of `COLUMNS`."""
    frame = pd.DataFrame.from_records(list(rows), columns=COLUMNS)
    dates = {name: pd.to_datetime(frame[name]) for name in DATE_COLUMNS}
    return frame.assign(**dates).astype({"segment": "category", "is_dated": bool})
