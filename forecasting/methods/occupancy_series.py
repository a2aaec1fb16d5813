"""The series methods on the rooms sold each night, as methods of the backtest."""

from datetime import timedelta

import numpy as np

from forecasting.methods.base import Forecast
from forecasting.methods.booking_history import INCOMPLETE_DAYS, History
from forecasting.methods.events_and_crises import unusual_nights
from forecasting.methods.night_calendar import night_calendar
from forecasting.methods.series import method_definitions
from forecasting.methods.series.method_names import NAMES
from forecasting.methods.series.periods import Frequency
from forecasting.methods.series.task import Task

# X-13 takes months and quarters only.
DAILY = tuple(name for name in NAMES if not name.startswith(("x11", "x13", "seats")))


def series_forecast(name: str, history: History, horizon: int) -> Forecast:
    """Raises NotApplicable."""
    origin = history.today
    calendar = night_calendar(history.country, history.dates)
    first = min(INCOMPLETE_DAYS, origin // 2)
    task = Task(
        values=np.where(unusual_nights(history), np.nan, history.books[:, 0])[first : origin + 1],
        start=history.start + timedelta(first),
        frequency=Frequency.DAY,
        horizon=horizon,
        variables={"holidays": calendar.eves_of_holidays[first:]},
        known_ahead=frozenset({"holidays"}),
        ceiling=history.capacity[origin + 1 :][:horizon],
    )
    found = method_definitions.forecast(name, task)
    return Forecast(*np.array([found.mean, found.low, found.high]))


class SeriesMethod:
    """It is fitted anew at every origin."""

    basis = "Past occupancy and public holidays."

    def __init__(self, name: str, history: History) -> None:
        self._name = name

    def forecast(self, history: History, horizon: int) -> Forecast:
        return series_forecast(self._name, history, horizon)
