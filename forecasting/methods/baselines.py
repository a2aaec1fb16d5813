"""What a revenue manager would work out in a spreadsheet."""

import numpy as np

from forecasting.methods.base import Forecast
from forecasting.methods.booking_history import Floats, History, Integers, year_before

_RECENT_WEEKS = 4


class Books:
    basis = "The rooms on the books."

    def __init__(self, history: History) -> None:
        """There is nothing to learn."""

    def forecast(self, history: History, horizon: int) -> Forecast:
        nights, leads = history.ahead(horizon)
        rooms = self.rooms(history, nights, leads)
        if np.isnan(rooms).any():
            raise ValueError(f"it needs a longer history before {history.origin}")
        return Forecast(np.clip(rooms, 0, history.capacity[nights]))

    def rooms(self, history: History, nights: Integers, leads: Integers) -> Floats:
        """NaN where the history is too short."""
        return np.asarray(history.books[nights, leads])


class LastYear(Books):
    basis = "What the same weekday a year ago sold."

    def rooms(self, history: History, nights: Integers, leads: Integers) -> Floats:
        before = year_before(nights, leads)
        return np.where(before >= 0, history.sold[before.clip(0)], np.nan)


class LastYearPickup(Books):
    basis = "The rooms on the books, plus what the same night a year ago gained from the same lead."

    def rooms(self, history: History, nights: Integers, leads: Integers) -> Floats:
        return with_last_years_pickup(history.books, nights, leads)


class RecentPickup(Books):
    basis = "The rooms on the books, plus what that weekday gained from the same lead in the last four weeks."

    def rooms(self, history: History, nights: Integers, leads: Integers) -> Floats:
        latest = same_weekday_lately(nights, leads)
        gains = [_pickup(history.books, latest - 7 * week, leads) for week in range(_RECENT_WEEKS)]
        return np.asarray(history.books[nights, leads] + np.mean(gains, axis=0))


def same_weekday_lately(nights: Integers, leads: Integers) -> Integers:
    """The latest such night that is over."""
    return np.asarray(nights - 7 * np.ceil(leads / 7).astype(int))


def with_last_years_pickup(curves: Floats, nights: Integers, leads: Integers) -> Floats:
    """Of anything that is on the books: rooms, guests, revenue."""
    return np.asarray(curves[nights, leads] + _pickup(curves, year_before(nights, leads), leads))


def _pickup(curves: Floats, nights: Integers, leads: Integers) -> Floats:
    """Of nights that are over."""
    known = nights.clip(0)
    return np.where(nights >= 0, curves[known, 0] - curves[known, leads], np.nan)
