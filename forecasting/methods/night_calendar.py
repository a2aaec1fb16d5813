"""What the calendar says of each night: its weekday, public holidays, Easter, the turn of the year."""

from dataclasses import dataclass

import holidays
import numpy as np
import pandas as pd
from dateutil.easter import EASTER_ORTHODOX, EASTER_WESTERN, easter

from forecasting.methods.booking_history import YEAR, Floats, Integers

_ORTHODOX = {"BG", "BY", "CY", "GE", "GR", "MD", "ME", "MK", "RO", "RS", "RU", "UA"}
_EASTER = "Easter Sunday"
# The nights that belong to a holiday, in days from it. Later ones in the list win over earlier ones.
_AROUND_A_HOLIDAY = (-4, 2, -3, 1, -2, 0, -1)
_AROUND_EASTER = range(-9, 8)


@dataclass(frozen=True)
class NightCalendar:
    weekday: Integers
    day_of_year: Integers
    # A number for each public holiday, the same in every year; 0 on other days.
    holiday: Integers
    days_from_easter: Integers
    # How many days ago the night fell last year: as near to the same holiday, or else on the same weekday.
    days_to_last_year: Integers

    def between(self, first: int, end: int) -> "NightCalendar":
        return NightCalendar(*(values[first:end] for values in vars(self).values()))

    def holiday_in(self, days: int) -> Floats:
        """1 on the nights that are so many days before a public holiday."""
        return np.asarray(pd.Series(self.holiday > 0, dtype=float).shift(-days, fill_value=0))

    @property
    def eves_of_holidays(self) -> Floats:
        return self.holiday_in(1) + self.holiday_in(2)

    @property
    def nearness_of_easter(self) -> Floats:
        """Two columns: of the long weekend, and of the school holidays around it."""
        days = self.days_from_easter
        return np.column_stack([bell(days + 2, 4), bell(days, 10)])

    @property
    def nearness_of_new_year(self) -> Floats:
        """Two columns: of Christmas, and of New Year's Eve."""
        days: Floats = (self.day_of_year.astype(np.float64) + 182) % 365 - 182
        return np.column_stack([bell(days + 8, 4), bell(days + 0.5, 2)])


def bell(days: Floats | Integers, width: float) -> Floats:
    """1 at no distance, and a third at `width`."""
    return np.asarray(np.exp(-((days / width) ** 2)))


def night_calendar(country: str, dates: pd.DatetimeIndex) -> NightCalendar:
    years = range(dates[0].year - 1, dates[-1].year + 2)
    is_orthodox = country in _ORTHODOX
    sundays = {year: easter(year, EASTER_ORTHODOX if is_orthodox else EASTER_WESTERN) for year in years}
    is_known = country in holidays.list_supported_countries()
    names = dict(holidays.country_holidays(country, years=years, language="en_US")) if is_known else {}
    numbers = {name: number for number, name in enumerate(sorted(set(names.values())), start=1)}

    first = dates[0].date()
    days_to_last_year = np.full(len(dates), YEAR)
    days = {(name, day.year): day for day, name in sorted(names.items())}
    spans = [(days, offset) for offset in _AROUND_A_HOLIDAY]
    easter_days = {(_EASTER, year): sunday for year, sunday in sundays.items()}
    spans += [(easter_days, offset) for offset in _AROUND_EASTER]
    for feasts, offset in spans:
        for (name, year), day in feasts.items():
            night = (day - first).days + offset
            if 0 <= night < len(dates) and (name, year - 1) in feasts:
                days_to_last_year[night] = (day - feasts[name, year - 1]).days

    return NightCalendar(
        weekday=dates.day_of_week.to_numpy(dtype=np.int64),
        day_of_year=dates.day_of_year.to_numpy(dtype=np.int64),
        holiday=np.array([numbers.get(names.get(day, ""), 0) for day in dates.date]),
        days_from_easter=np.array([(day - sundays[day.year]).days for day in dates.date]),
        days_to_last_year=days_to_last_year,
    )
