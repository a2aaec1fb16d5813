"""Prophet, and a network on its residuals that is sized by Bayesian optimisation."""

import logging
from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import norm
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import Matern, WhiteKernel
from sklearn.neural_network import MLPRegressor

from forecasting.methods.booking_history import Floats
from forecasting.methods.series.held_out_intervals import deviation_by_step
from forecasting.methods.series.periods import Frequency
from forecasting.methods.series.task import Forecast, Task

_SIZES = np.array(list(product(range(8, 65), range(2, 17))))
_RANDOM_TRIALS = 4
_GUIDED_TRIALS = 6
_MOST_ROWS = 1500


def prophet(task: Task) -> Forecast:
    from prophet import Prophet

    task.require_season()
    task.require(10)
    logging.getLogger("cmdstanpy").disabled = logging.getLogger("prophet").disabled = True
    frame = pd.DataFrame(task.outside).add_prefix("x").assign(ds=pd.to_datetime(task.dates))
    # A hotel's own occupancy, which has a ceiling, is known to have seasons. Others must show them twice.
    years = 1 if np.isfinite(task.ceiling).all() else 2
    waves = min(task.frequency.year // 2, 10) if len(task) >= years * task.frequency.year else 0
    is_daily = task.frequency is Frequency.DAY
    model = Prophet(yearly_seasonality=False, weekly_seasonality=is_daily, daily_seasonality=False)
    if task.frequency in (Frequency.MONTH, Frequency.QUARTER):
        # Evenly spaced, so that a wave has the same value in the same month of every year.
        frame["ds"] = frame.ds[0] + pd.to_timedelta(frame.index * 365.25 / task.frequency.year, unit="D")
    if waves:
        model.add_seasonality("year", 365.25, waves)
    for name in frame.columns.drop("ds"):
        model.add_regressor(name)
    model.fit(frame[: len(task)].assign(y=task.values), seed=0)
    # Its intervals are sampled from the global generator.
    np.random.seed(0)
    mean, low, high = model.predict(frame)[["yhat", "yhat_lower", "yhat_upper"]].to_numpy().T
    return Forecast(mean[len(task) :], low[len(task) :], high[len(task) :], mean[: len(task)])


def residual_network(task: Task) -> Forecast:
    """From the last residual, the rolling mean and deviation, and a step, to the residual at that step."""
    window = max(task.season, 4)
    size = task.values.std() or 1.0
    task.require(window + 16)
    values = task.values / size
    split = len(task) - max((len(task) - window) // 4, 4)

    def inputs(cut: int, horizon: int) -> Floats:
        recent = values[cut - window : cut]
        state = np.tile([recent[-1], recent.mean(), recent.std()], (horizon, 1))
        return np.column_stack([np.arange(horizon) / task.horizon, state, task.outside_at(cut, horizon)])

    def rows(first: int, end: int) -> tuple[Floats, Floats]:
        spans = [(cut, min(task.horizon, end - cut)) for cut in range(first, end)]
        table = np.vstack([np.column_stack([values[cut:][:n], inputs(cut, n)]) for cut, n in spans])
        table = np.random.default_rng(0).permutation(table)[:_MOST_ROWS]
        return table[:, 1:], table[:, 0]

    def fit(units: tuple[int, ...], data: tuple[Floats, Floats]) -> Any:
        options = {"alpha": 1.0, "learning_rate_init": 0.01, "max_iter": 80, "random_state": 0}
        return MLPRegressor(hidden_layer_sizes=units, activation="tanh", solver="adam", **options).fit(*data)

    older = rows(window, split)
    later, truth = rows(split, len(task))
    units = _optimise(lambda units: float(np.mean((fit(units, older).predict(later) - truth) ** 2)))
    errors = fit(units, older).predict(later) - truth
    mean = fit(units, rows(window, len(task))).predict(inputs(len(task), task.horizon))
    deviation = deviation_by_step(errors, later[:, 0] * task.horizon, task.horizon)
    return Forecast.around(size * mean, size * deviation)


def _optimise(loss: Callable[[tuple[int, ...]], float]) -> tuple[int, ...]:
    """A Gaussian process models the loss, and each trial is where it expects the most improvement."""
    points = _SIZES / _SIZES.max(axis=0)
    trials = np.random.default_rng(0).choice(len(_SIZES), _RANDOM_TRIALS, replace=False).tolist()
    losses = {trial: loss(tuple(_SIZES[trial])) for trial in trials}
    for _ in range(_GUIDED_TRIALS):
        process = GaussianProcessRegressor(Matern(0.5, nu=2.5) + WhiteKernel(0.1), normalize_y=True)
        mean, deviation = process.fit(points[list(losses)], list(losses.values())).predict(points, True)
        gain = (min(losses.values()) - mean) / (deviation + 1e-12)
        expected = deviation * (gain * norm.cdf(gain) + norm.pdf(gain))
        expected[list(losses)] = -1
        losses[int(expected.argmax())] = loss(tuple(_SIZES[expected.argmax()]))
    return tuple(_SIZES[min(losses, key=losses.__getitem__)])
