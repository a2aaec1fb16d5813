"""The series methods, applied to the rooms sold each night. They do not see the books."""

from datetime import timedelta

import numpy as np

from forecasting.methods.base import Forecast
from forecasting.methods.events import unusual_nights
from forecasting.methods.history import INCOMPLETE_DAYS, History
from forecasting.methods.seasons import eves_of_holidays
from forecasting.methods.series import registry
from forecasting.methods.series.names import NAMES
from forecasting.methods.series.periods import Frequency
from forecasting.methods.series.task import Task

# X-13 takes months and quarters only.
DAILY = tuple(name for name in NAMES if not name.startswith(("x11", "x13", "seats")))


def series_forecast(name: str, history: History, origin: int, horizon: int) -> Forecast:
    """From the end of the night with the index `origin`. Raises NotApplicable."""
    first = min(INCOMPLETE_DAYS, origin // 2)
    task = Task(
        values=np.where(unusual_nights(history), np.nan, history.books[:, 0])[first : origin + 1],
        start=history.start + timedelta(first),
        frequency=Frequency.DAY,
        horizon=horizon,
        variables={"holidays": eves_of_holidays(history)[first:]},
        known_ahead=frozenset({"holidays"}),
        ceiling=history.capacity[origin + 1 :][:horizon],
    )
    found = registry.forecast(name, task)
    return Forecast(*np.array([found.mean, found.low, found.high]))


class SeriesMethod:
    """It is fitted anew at every origin."""

    basis = "Past occupancy and public holidays."

    def __init__(self, name: str, history: History) -> None:
        self._name = name

    def forecast(self, history: History, horizon: int) -> Forecast:
        return series_forecast(self._name, history, history.today, horizon)
