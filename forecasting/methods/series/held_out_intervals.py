"""The 80% interval of a method that has none of its own, from its errors on held-out periods."""

from collections.abc import Callable
from math import ceil

import numpy as np
from scipy.optimize import nnls

from forecasting.methods.booking_history import Floats
from forecasting.methods.series.task import Forecast, Method, Task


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


def deviation_by_step(errors: Floats, steps: Floats, horizon: int) -> Floats:
    """From errors on unseen periods, with a variance that may grow with the step."""
    (floor, growth), _ = nnls(np.column_stack([np.ones(len(steps)), steps]), errors**2)
    return np.asarray(np.sqrt(floor + growth * np.arange(horizon)))
