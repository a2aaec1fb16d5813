"""What was known of a night at a lead, in shares of the house."""

from dataclasses import dataclass

import holidays
import numpy as np
import pandas as pd

from forecasting.methods.history import HORIZON, Flags, Floats, History, Integers

# Keeps the share of the open rooms finite on nights that are full already.
_SLACK = 0.05


@dataclass(frozen=True)
class Cases:
    # The weekday first; then the books of the night and its neighbours, their pace, and holidays.
    curve: Floats
    # The time of year.
    season: Floats
    firm: Floats
    open_rooms: Floats
    # Days from the night to the origin.
    age: Integers
    lead: Integers

    def only(self, rows: Flags) -> "Cases":
        return Cases(*(values[rows] for values in vars(self).values()))


def cases_of(history: History, firm_books: Floats, nights: Integers, leads: Integers) -> Cases:
    firm = firm_books / history.rooms

    def seen(shift: int, earlier: int = 0) -> Floats:
        """Another night's books on the day of the forecast, or some days before it."""
        other = np.clip(nights + shift, 0, history.length - 1)
        return np.asarray(firm[other, np.clip(leads + other - nights + earlier, 0, HORIZON)])

    def around(days: int, earlier: int = 0) -> Floats:
        return np.asarray(np.mean([seen(shift, earlier) for shift in range(-days, days + 1)], axis=0))

    own, week, dates = seen(0), around(3), history.dates[nights]
    curve = [
        dates.day_of_week.to_numpy(),
        np.isin(dates.day_of_week, (4, 5)),
        np.log(leads),
        own,
        week,
        around(14),
        own - week,
        week - around(3, earlier=14),
        week - around(3, earlier=28),
        # A full night nearby turns away stays that would have covered this one.
        np.max([seen(shift) for shift in range(-2, 3)], axis=0) - own,
        seen(-1) - own,
        seen(1) - own,
        _eves_of_holidays(history)[nights],
    ]
    angle = 2 * np.pi * dates.day_of_year.to_numpy() / 365.25
    season = np.column_stack([np.sin(angle), np.cos(angle)])
    return Cases(np.column_stack(curve), season, own, _open(own), history.today - nights, leads)


def _open(firm: Floats) -> Floats:
    return np.asarray(np.maximum(1 - firm, 0) + _SLACK)


def _eves_of_holidays(history: History) -> Floats:
    """Holidays on the two days after each night."""
    if history.country not in holidays.list_supported_countries():
        return np.zeros(history.length)
    years = range(history.start.year, history.dates[-1].year + 2)
    days = pd.to_datetime(list(holidays.country_holidays(history.country, years=years)))
    next_day, day_after = ((history.dates + pd.Timedelta(days=gap)).isin(days) for gap in (1, 2))
    return next_day.astype(np.float64) + day_after
