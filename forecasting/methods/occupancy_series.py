"""The series methods on the rooms sold each night: on their own, and as members of the forecast."""

from contextlib import suppress
from datetime import timedelta

import numpy as np

from forecasting.methods.base import Forecast
from forecasting.methods.booking_history import HORIZON, INCOMPLETE_DAYS, Floats, History
from forecasting.methods.events_and_crises import unusual_nights
from forecasting.methods.holidays_and_easter import eves_of_holidays
from forecasting.methods.series import method_definitions
from forecasting.methods.series.method_names import NAMES
from forecasting.methods.series.periods import Frequency
from forecasting.methods.series.task import NotApplicable, Task
from forecasting.methods.tree_and_network_inputs import Cases, Curves

# X-13 takes months and quarters only.
DAILY = tuple(name for name in NAMES if not name.startswith(("x11", "x13", "seats")))

# The methods that are members of the published forecast, and the past origins that judge them.
SERIES_MEMBERS = ("theta", "stl", "arima_adjusted")
_PAST_ORIGINS = 8
_DAYS_APART = 42
_SHORTEST_SERIES = 56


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
    found = method_definitions.forecast(name, task)
    return Forecast(*np.array([found.mean, found.low, found.high]))


class SeriesMethod:
    """It is fitted anew at every origin."""

    basis = "Past occupancy and public holidays."

    def __init__(self, name: str, history: History) -> None:
        self._name = name

    def forecast(self, history: History, horizon: int) -> Forecast:
        return series_forecast(self._name, history, history.today, horizon)


def series_member(name: str, curves: Curves, cases: Cases) -> Floats:
    """Each case gets the forecast from the last of a few origins that is not after its own."""
    history = curves.history
    made_on = cases.night - cases.lead
    guesses = np.full(len(made_on), np.nan)
    for origin in range(history.today, _SHORTEST_SERIES, -_DAYS_APART)[:_PAST_ORIGINS]:
        steps = cases.night - origin
        rows = (made_on >= origin) & (made_on < origin + _DAYS_APART) & (steps <= HORIZON)
        if rows.any():
            with suppress(NotApplicable):
                path = series_forecast(name, history, origin, int(steps[rows].max())).rooms
                guesses[rows] = path[steps[rows] - 1] / history.rooms
    return np.asarray(np.maximum(guesses, cases.firm))
