"""The parts that methods are composed of: scales, seasonal adjustment, residual learning and past errors."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np
from statsmodels.tsa.seasonal import seasonal_decompose

from forecasting.methods.history import Floats
from forecasting.methods.series.periods import Frequency
from forecasting.methods.series.task import Forecast, Method, Task, deviation_by_step

_YEARLY_WAVES = 10
_YEARS_OF_PROFILE = 4
_SEASONS_OF_PROFILE = 8


class Scale(NamedTuple):
    onto: Callable[[Floats], Floats]
    back: Callable[[Floats], Floats]


def scale_for(values: Floats, *, logarithms: bool) -> Scale:
    """Roots even out a season that grows with the level, and allow zeros. Logarithms make effects shares."""
    if values.min() < 0:
        return Scale(np.asarray, np.asarray)
    if logarithms and values.min() > 0.001 * values.mean():
        # Half the lowest value to ten times the highest, as a forecast on this scale can run away.
        floor = values.min() / 2
        ceiling = np.log(10 * values.max())
        return Scale(lambda path: np.log(path.clip(floor)), lambda logs: np.exp(logs.clip(max=ceiling)))
    return Scale(lambda path: np.sqrt(path.clip(0)), lambda roots: roots.clip(0) ** 2)


def scaled(method: Method, *, logarithms: bool = False) -> Method:
    def forecast(task: Task) -> Forecast:
        scale = scale_for(task.values, logarithms=logarithms)
        return method(task.of(scale.onto(task.values))).through(scale.back)

    return forecast


def without(profile: Callable[[Task], Floats], method: Method) -> Method:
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


def on_residuals(base: Method, learner: Method) -> Method:
    """The learner forecasts what the base leaves unexplained. The wider of their intervals holds."""

    def forecast(task: Task) -> Forecast:
        first = base(task)
        assert first.fitted is not None
        second = learner(task.of(task.values - first.fitted))
        mean = first.mean + second.mean
        width = np.maximum(first.high - first.low, second.high - second.low)
        return Forecast(mean, mean - width / 2, mean + width / 2)

    return forecast


def past_origins(task: Task, first: int, most: int) -> list[Task]:
    """The task as it stood at evenly spread earlier times, from `first` on. Together they reach today."""
    step = max(ceil((len(task) - first) / most), 1)
    cuts = range(len(task) - step, first - 1, -step)
    return [task.until(cut, min(max(task.horizon, step), len(task) - cut)) for cut in reversed(cuts)]


def with_past_errors(point: Callable[[Task], tuple[Floats, Floats | None]], fewest: int) -> Method:
    """For a quick method with no interval of its own. `point` returns the forecast and the fitted values."""

    def forecast(task: Task) -> Forecast:
        task.require(fewest + 2)
        origins = past_origins(task, max(fewest, len(task) // 2), 8)
        errors = [task.values[len(then) :][: then.horizon] - point(then)[0] for then in origins]
        steps = np.concatenate([np.arange(len(part), dtype=float) for part in errors])
        mean, fitted = point(task)
        return Forecast.around(mean, deviation_by_step(np.concatenate(errors), steps, task.horizon), fitted)

    return forecast


def blind(method: Method) -> Method:
    """Without the outside variables."""
    return lambda task: method(replace(task, variables={}))
