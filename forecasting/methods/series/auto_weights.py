"""`auto`: a weighted mean of sound methods, with weights earned on the last origins."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

import numpy as np

from forecasting.methods.booking_history import Floats
from forecasting.methods.series.task import Forecast, Method, NotApplicable, Task

# A member that errs this many times as much as the best one is left out.
_LEFT_OUT_FROM = 3.0
_ORIGINS = 2


def combine(task: Task, members: Mapping[str, Method]) -> Forecast:
    """Weights fall only with the root of the error, since a few origins say little about which is best."""
    forecasts = {}
    for name, member in members.items():
        with suppress(NotApplicable):
            forecasts[name] = member(task)
    trials = []
    truths = []
    for origin in range(1, _ORIGINS + 1):
        cut = len(task) - origin * task.horizon
        with suppress(NotApplicable):
            if cut >= max(3 * task.season, 12):
                trials.append(_stacked(members[name](task.until(cut, task.horizon)) for name in forecasts))
                truths.append(task.values[cut:][: task.horizon])
    weights = np.full(len(forecasts), 1 / len(forecasts))
    stretch = 1.0
    if trials:
        past = np.concatenate(trials, axis=2)
        truth = np.concatenate(truths)
        errors = np.abs(past[:, 0] - truth).mean(axis=1) + 1e-9
        weights = np.where(errors < _LEFT_OUT_FROM * errors.min(), errors**-0.5, 0)
        weights /= weights.sum()
        mean, low, high = np.tensordot(weights, past, 1)
        # The width that would have been right at those origins, within what so few can tell.
        needed = np.quantile(2 * np.abs(mean - truth) / (high - low + 1e-12), 0.8)
        stretch = np.clip(needed, 0.5, 1.5)
    mean, low, high = np.tensordot(weights, _stacked(forecasts.values()), 1)
    named = dict(zip(forecasts, weights.tolist(), strict=True))
    return Forecast(mean, mean + stretch * (low - mean), mean + stretch * (high - mean), weights=named)


def _stacked(forecasts: Iterable[Forecast]) -> Floats:
    return np.array([[forecast.mean, forecast.low, forecast.high] for forecast in forecasts])
