"""A statistical method's forecast, corrected by an MLP that also sees the outside variables."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from forecasting.methods.booking_history import Floats
from forecasting.methods.series.held_out_intervals import deviation_by_step, past_origins
from forecasting.methods.series.importance import importance_of
from forecasting.methods.series.levenberg_marquardt import Network
from forecasting.methods.series.roots_and_logarithms import scale_for
from forecasting.methods.series.task import Forecast, Method, NotApplicable, Task

_ORIGINS = 10
_SEEDS = 5
_UNITS = 3
_FOLDS = 3
_FEWEST_ROWS = 12


def corrected(base: Method) -> Method:
    """The network learns from forecasts that the base made at past origins, never from its fitted values."""

    def forecast(task: Task) -> Forecast:
        scale = scale_for(task.values, logarithms=True)
        ahead = scale.onto(base(task).mean)
        past = []
        for then in past_origins(task, max(3 * task.season, len(task) // 4, 10), _ORIGINS):
            with suppress(NotApplicable):
                past.append((len(then), scale.onto(base(then).mean)))
        if len(past) < _FOLDS or sum(len(path) for _, path in past) < _FEWEST_ROWS:
            raise NotApplicable(
                "few_past_forecasts",
                "{count} {unit}s leave too few past forecasts to learn from",
                count=len(task),
                unit=task.frequency,
            )
        return _correct(task.of(scale.onto(task.values)), past, ahead).through(scale.back)

    return forecast


def _inputs(task: Task, cut: int, path: Floats) -> Floats:
    """The forecast reflects the variables as they last were and a season before, so those count too."""
    known = task.outside_at(cut, len(path))
    before = task.values[:cut][-task.frequency.year :]
    echo = np.resize(np.arange(cut - task.season, cut), len(path))
    own = (path - before.mean()) / task.values.std()
    return np.column_stack([own, known, known - task.outside[cut - 1], known - task.outside[echo]])


def _correct(task: Task, past: list[tuple[int, Floats]], ahead: Floats) -> Forecast:
    inputs = np.vstack([_inputs(task, cut, path) for cut, path in past])
    errors = np.concatenate([task.values[cut:][: len(path)] - path for cut, path in past])
    steps = np.concatenate([np.arange(len(path), dtype=float) for _, path in past])
    size = np.sqrt(np.mean(errors**2)) or 1.0

    def trained(rows: np.ndarray, seeds: int) -> Callable[[Floats], Floats]:
        nets = [
            Network(inputs[rows], errors[rows] / size, units=_UNITS, is_bayesian=True, seed=seed)
            for seed in range(seeds)
        ]
        return lambda table: size * np.mean([net.predict(table) for net in nets], axis=0)

    rows = np.arange(len(errors))
    unseen = errors.copy()
    for fold in np.array_split(rows, _FOLDS):
        unseen[fold] -= trained(np.delete(rows, fold), 1)(inputs[fold])
    correction = trained(rows, _SEEDS)
    mean = ahead + correction(_inputs(task, len(task), ahead))
    forecast = Forecast.around(mean, deviation_by_step(unseen, steps, task.horizon))
    return replace(forecast, importance=importance_of(task, inputs, correction))
