"""The simulated resort: its calendar, its rooms and what guests think a night is worth.

A day is a number from the first night of the first year. Arrays of nights have a row for each room type.
"""

from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

# Whole weeks, so that a date keeps its weekday. Two years of history come before the measured one.
YEAR = 364
YEARS = 3
NIGHTS = YEARS * YEAR
MEASURED_FROM = NIGHTS - YEAR
# Day 0 is a Saturday. The house is closed before it, so no stay lies in two years.
FIRST_DATE = date(2023, 12, 2)
LONGEST_STAY = 14
LONGEST_LEAD = 238


@dataclass(frozen=True)
class Season:
    name: str
    first_week: int
    weeks: int
    # The reference price of a standard room on a weekday.
    price: float
    # The room nights wanted at that price, in proportion to those of other seasons.
    demand: float
    # The share of requests that are for whole weeks from Saturday.
    week_stays: float
    # Days of lead, in proportion to those of other seasons.
    lead: float


SEASONS = (
    Season("Advent", 0, 3, 170, 0.50, 0.05, 0.6),
    Season("Christmas", 3, 2, 300, 1.15, 0.45, 1.6),
    Season("January", 5, 4, 200, 0.70, 0.30, 0.9),
    Season("February", 9, 5, 260, 1.05, 0.50, 1.4),
    Season("March", 14, 5, 200, 0.65, 0.25, 0.8),
    Season("Early summer", 25, 6, 150, 0.50, 0.10, 0.6),
    Season("July", 31, 4, 190, 0.85, 0.30, 1.0),
    Season("August", 35, 5, 230, 1.10, 0.40, 1.2),
    Season("Autumn", 40, 8, 160, 0.60, 0.10, 0.6),
)
CLOSED = -1

# Standard rooms, superior rooms and suites.
TYPE_PRICES = np.array([1.0, 1.25, 1.7])
TYPE_DEMAND = np.array([1.05, 1.0, 0.85])
WEEKEND_PRICE = 1.08


@dataclass(frozen=True)
class Hotel:
    name: str
    rooms: tuple[int, int, int]
    # The room nights wanted at the reference price for each room, in a season whose demand is 1.
    demand: float


QUIET = Hotel("quiet", (36, 24, 10), 0.8)
BUSY = Hotel("busy", (44, 30, 12), 1.7)


def _seasons_by_night() -> Integers:
    weeks = np.full(YEAR // 7, CLOSED)
    for index, season in enumerate(SEASONS):
        weeks[season.first_week : season.first_week + season.weeks] = index
    return np.tile(weeks.repeat(7), YEARS)


SEASON = _seasons_by_night()
IS_OPEN = SEASON != CLOSED
# The nights of Saturday and Friday.
IS_WEEKEND = np.isin(np.arange(NIGHTS) % 7, (0, 6))


def by_night(by_season: list[float]) -> Floats:
    """Zero while the house is closed."""
    return np.where(IS_OPEN, np.array(by_season)[SEASON], 0.0)


REFERENCE = np.outer(
    TYPE_PRICES, by_night([season.price for season in SEASONS]) * np.where(IS_WEEKEND, WEEKEND_PRICE, 1)
)


def stay_totals(nightly: Floats, room_type: Integers, arrival: Integers, nights: Integers) -> Floats:
    """The sum over each stay's nights. Axes of `nightly` after type and night are kept."""
    running = np.insert(np.nan_to_num(nightly).cumsum(axis=1), 0, 0, axis=1)
    totals: Floats = running[room_type, arrival + nights] - running[room_type, arrival]
    return totals
