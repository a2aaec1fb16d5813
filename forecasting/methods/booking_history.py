"""What was known at the end of one day, as booking curves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from forecasting.methods.hotel_facts import HotelFacts

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

HORIZON = 365
YEAR = 364
DAYS_LEARNT_FROM = 3 * YEAR + 28
# A history's first nights lack the guests who arrived before it begins.
INCOMPLETE_DAYS = 14
_NEVER = 10**7

NIGHT_COLUMNS = ("stay", "night", "booked_on", "released_on", "price", "room_type")
LABELS = ("segment", "channel", "customer_type", "board", "repeat_guest")
# `is_dated`: its booking date is real.
STAY_COLUMNS = ("stay", "arrival", "departure", "adults", "children", "babies", "is_dated", *LABELS)


@dataclass(frozen=True)
class History:
    """`nights` has a row per room and night, as `nights_frame` makes it.

    Days are counted from `start`. A curve's column L holds the rooms on the books at the end of
    the day L days before the night, so column 0 of a past night is what was sold.
    """

    nights: pd.DataFrame
    origin: date
    rooms: int
    country: str
    facts: HotelFacts = field(default_factory=HotelFacts)

    @classmethod
    def as_of(
        cls, nights: pd.DataFrame, *, origin: date, rooms: int, country: str, facts: HotelFacts | None = None
    ) -> "History":
        end = pd.Timestamp(origin)
        span = nights.night.between(end - timedelta(DAYS_LEARNT_FROM), end + timedelta(HORIZON))
        known = nights[span & (nights.booked_on <= end)]
        known = known.assign(released_on=known.released_on.where(known.released_on <= end))
        return cls(known, origin, rooms, country, facts or HotelFacts())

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
    def capacity(self) -> Floats:
        """The rooms that can be slept in, for each night."""
        return np.array([self.facts.capacity.get(day, self.rooms) for day in self.dates.date], dtype=float)

    @cached_property
    def night(self) -> Integers:
        return self._days("night")

    @cached_property
    def booked_ahead(self) -> Integers:
        return (self.night - self._days("booked_on")).clip(min=0)

    @cached_property
    def into_stay(self) -> Integers:
        """0 on the night of arrival."""
        return (self.night - self._days("arrival")).clip(min=0)

    @cached_property
    def is_kept(self) -> Flags:
        return self.nights.released_on.isna().to_numpy()

    @cached_property
    def last_lead(self) -> Integers:
        """The shortest lead at which each row is on the books. One released late was still not slept in."""
        return np.where(self.is_kept, 0, np.maximum(self.night - self._days("released_on") + 1, 1))

    @cached_property
    def booking(self) -> Integers:
        """Numbers from 0 what was booked in one go: a stay, or nights added to it later."""
        return np.asarray(self.nights.groupby(["stay", "booked_on"], sort=False).ngroup(), dtype=np.int64)

    @cached_property
    def party(self) -> Integers:
        """The rooms booked on one day, in one way, for one arrival. Exports do not mark groups otherwise."""
        alike = self.nights.groupby(["booked_on", "arrival", "segment", "channel"], observed=True)
        return alike.stay.transform("nunique").to_numpy(dtype=np.int64)

    @cached_property
    def homes(self) -> dict[str, float]:
        """Each home's share of the nights slept by guests whose home is known.

        A country may be corrected at check-in, so that of a coming or cancelled stay must not be read.
        """
        homes = self.nights.home[self.is_kept & (self.night <= self.today)]
        counts = homes[homes != ""].value_counts()
        return {str(home): count / counts.sum() for home, count in counts.items() if count}

    def curves(self, weights: Floats | Flags | None = None) -> Floats:
        """Nights by leads. Leads that a coming night has not reached yet repeat today's books."""
        return curves_of(self.night, self.last_lead, self.booked_ahead, weights, self.length)

    @cached_property
    def books(self) -> Floats:
        return self.curves()

    @cached_property
    def sold(self) -> Floats:
        return self.books[: self.today + 1, 0]

    @cached_property
    def past_nights(self) -> Integers:
        """The nights that are over and complete, unless the hotel was closed."""
        nights = np.arange(INCOMPLETE_DAYS, self.today + 1)
        return nights[self.capacity[nights] > 0]

    @cached_property
    def training_nights(self) -> Integers:
        """The past nights whose curves are real: nearly all their bookings have a date."""
        undated = self.curves(~self.nights.is_dated.to_numpy(dtype=bool))[self.past_nights, 0]
        training_nights: Integers = self.past_nights[undated <= 0.1 * self.books[self.past_nights, 0]]
        if len(training_nights) < len(self.past_nights):
            # Among undated years, an empty night says nothing about pickup either.
            training_nights = training_nights[self.books[training_nights, 0] > 0]
        return training_nights

    def ahead(self, horizon: int) -> tuple[Integers, Integers]:
        """The coming nights and their leads."""
        leads = np.arange(1, horizon + 1)
        return self.today + leads, leads

    def index_of(self, day: date) -> int:
        return (day - self.start).days

    def _days(self, column: str) -> Integers:
        days = (self.nights[column] - pd.Timestamp(self.start)).dt.days
        return np.asarray(days.fillna(_NEVER), dtype=np.int64)


def curves_of(
    night: Integers, shortest: Integers, longest: Integers, weights: Floats | Flags | None, length: int
) -> Floats:
    """Adds up rows that each count for one night, from one lead to another."""
    longest = np.minimum(longest, HORIZON)
    width = HORIZON + 2
    rows = (night >= 0) & (night < length) & (shortest <= longest)
    cells = night[rows] * width
    counted = None if weights is None else weights[rows]
    # A step up where a row begins to count and a step down after it, so that a running sum is the curve.
    steps = np.bincount(cells + shortest[rows], counted, length * width)
    steps -= np.bincount(cells + longest[rows] + 1, counted, length * width)
    return steps.reshape(-1, width).cumsum(axis=1)[:, :-1].astype(np.float64)


def year_before(nights: Integers, leads: Integers) -> Integers:
    """The same weekday in the last year in which that night is over. Below 0 before the history."""
    return np.asarray(nights - YEAR * np.ceil(leads / YEAR).astype(int))


def nights_frame(
    nights: Iterable[tuple[Any, ...]],
    stays: Iterable[tuple[Any, ...]],
    homes: Mapping[int, str] | None = None,
) -> pd.DataFrame:
    """From tuples in the order of `NIGHT_COLUMNS` and of `STAY_COLUMNS`, and each stay's `home_of`."""
    by_night = pd.DataFrame.from_records(list(nights), columns=NIGHT_COLUMNS)
    by_stay = pd.DataFrame.from_records(list(stays), columns=STAY_COLUMNS)
    for frame, names in ((by_night, NIGHT_COLUMNS[1:4]), (by_stay, ("arrival", "departure"))):
        for name in names:
            frame[name] = pd.to_datetime(frame[name])
    kinds = dict.fromkeys(("adults", "children", "babies"), "int16") | dict.fromkeys(LABELS, "category")
    by_stay = by_stay.astype(dict.fromkeys(LABELS, str)).astype(kinds | {"is_dated": "bool", "stay": "int64"})
    by_stay["home"] = by_stay.stay.map(homes or {}).astype(object).fillna("").astype(str).astype("category")
    by_night = by_night.astype({"price": float, "stay": "int64", "room_type": str})
    joined = by_night.astype({"room_type": "category"}).merge(by_stay, on="stay")
    return joined.sort_values(["night", "stay"], kind="stable", ignore_index=True)
