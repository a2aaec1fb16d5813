"""A region's school holidays, also in the years for which `holidays` has no table or only half of one."""

from collections import defaultdict
from datetime import date, timedelta
from functools import cache, lru_cache

import holidays
import numpy as np
import pandas as pd
from dateutil.easter import easter

from forecasting.methods.booking_history import Flags
from forecasting.methods.home_regions import INHABITANTS

# Every region's table is whole in this year. Other years are judged against it.
_WHOLE_YEAR = 2026
_FEWEST_DAYS = 60
_DAYS_OF_A_LONG_BREAK = 5

# Each break's days, by its name.
_Breaks = dict[str, list[date]]


@lru_cache(maxsize=2048)
def days_off(country: str, region: str, first_year: int, last_year: int) -> Flags:
    """For each day of those years. Some tables give only Monday to Friday, so a break gets its weekends."""
    days = pd.date_range(date(first_year - 1, 1, 1), date(last_year + 1, 12, 31))
    listed = [day for year in range(first_year - 1, last_year + 2) for day in _days_in(country, region, year)]
    is_off = days.isin(pd.to_datetime(listed))
    is_weekend = days.day_of_week >= 5
    for _ in ("Saturday", "Sunday"):
        is_off |= is_weekend & (np.roll(is_off, 1) | np.roll(is_off, -1))
    return np.asarray(is_off[(days.year >= first_year) & (days.year <= last_year)])


@cache
def _days_in(country: str, region: str, year: int) -> list[date]:
    """What the year's table lacks comes from the nearest year that has a whole one."""
    own = _breaks(country, region, year)
    own_days = [day for days in own.values() for day in days]
    nearest = year
    while nearest != _WHOLE_YEAR and not _is_whole(country, region, nearest):
        nearest += 1 if nearest < _WHOLE_YEAR else -1
    # A table may begin or end with a school year, and so have only one end of the Christmas break.
    first = min(own_days, default=date.max)
    last = max(own_days, default=date.min)
    borrowed = [
        day
        for name, days in _breaks(country, region, nearest).items()
        for day in _moved(days, year)
        if name not in own or not first <= day <= last
    ]
    return own_days + borrowed


def _moved(days: list[date], year: int) -> list[date]:
    """Easter's break follows Easter, Christmas's keeps its dates, and any other keeps its weekdays."""
    known_year = days[0].year
    shift = date(year, 12, 29) - date(known_year, 12, 29)
    if date(known_year, 12, 29) in days:
        return [day.replace(year=year) for day in days]
    if any(abs((day - easter(known_year)).days) <= 3 for day in days):
        shift = easter(year) - easter(known_year)
    return [day + timedelta(weeks=round(shift.days / 7)) for day in days]


def _is_whole(country: str, region: str, year: int) -> bool:
    """One region may really drop a break. If the whole country has, its dates are not announced yet."""
    days = sum(map(len, _breaks(country, region, year).values()))
    return days >= _FEWEST_DAYS and _long_breaks(country, year) >= _long_breaks(country, _WHOLE_YEAR)


@cache
def _long_breaks(country: str, year: int) -> set[str]:
    tables = (_breaks(country, region, year) for region in INHABITANTS[country])
    return {name for table in tables for name, days in table.items() if len(days) >= _DAYS_OF_A_LONG_BREAK}


@cache
def _breaks(country: str, region: str, year: int) -> _Breaks:
    table = holidays.country_holidays(country, region, year, categories=holidays.SCHOOL, language="en_US")
    breaks = defaultdict(list)
    for day in sorted(table):
        for name in table.get_list(day):
            breaks[name].append(day)
    return dict(breaks)
