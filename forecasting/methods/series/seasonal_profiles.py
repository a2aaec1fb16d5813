"""The yearly and the seasonal profile, taken out before a method runs and put back after it."""

from collections.abc import Callable

import numpy as np
from statsmodels.tsa.seasonal import seasonal_decompose

from forecasting.methods.booking_history import Floats
from forecasting.methods.series.periods import Frequency
from forecasting.methods.series.task import Forecast, Method, Task

_YEARLY_WAVES = 10
_YEARS_OF_PROFILE = 4
_SEASONS_OF_PROFILE = 8


def without_profile(profile: Callable[[Task], Floats], method: Method) -> Method:
    def forecast(task: Task) -> Forecast:
        path = profile(task)
        return method(task.of(task.values - path[: len(task)])).plus(path)

    return forecast


def yearly_profile(task: Task) -> Floats:
    """Of days and weeks, whose year is too long for a seasonal model. It takes two years to tell."""
    year = task.frequency.year * 365.25 / 364
    total = len(task) + task.horizon
    if task.frequency not in (Frequency.DAY, Frequency.WEEK) or len(task) < 2 * task.frequency.year:
        return np.zeros(total)
    angles = np.outer(np.arange(total) / year, 2 * np.pi * np.arange(1, _YEARLY_WAVES + 1))
    waves = np.hstack([np.sin(angles), np.cos(angles)])
    rows = np.arange(max(len(task) - round(_YEARS_OF_PROFILE * year), 0), len(task))
    design = np.column_stack([waves[rows], np.ones(len(rows)), rows / year])
    return np.asarray(waves @ np.linalg.lstsq(design, task.values[rows])[0][:-2])


def seasonal_profile(task: Task) -> Floats:
    """By classical decomposition of the last cycles."""
    total = len(task) + task.horizon
    season = task.season
    if season == 1:
        return np.zeros(total)
    recent = task.values[-_SEASONS_OF_PROFILE * season :]
    cycle = seasonal_decompose(recent, period=season).seasonal[-season:]
    return np.asarray(cycle[(np.arange(total) - len(task)) % season])
