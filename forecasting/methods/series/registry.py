"""Each name as a composition of parts, and the one way to run it."""

import warnings
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from forecasting.methods.series import arima, earlier_years, exponential_smoothing, prophet, x13
from forecasting.methods.series.combination import combine
from forecasting.methods.series.components import (
    blind,
    on_residuals,
    scaled,
    seasonal_profile,
    without,
    yearly_profile,
)
from forecasting.methods.series.grey import grey
from forecasting.methods.series.names import NETWORKS, STATISTICAL
from forecasting.methods.series.residual_correction import corrected
from forecasting.methods.series.task import Forecast, Method, NotApplicable, Task

# Older periods say little about the next ones, and cost time.
_MOST_PERIODS = 1500
_RUNAWAY = 3


def forecast(name: str, task: Task) -> Forecast:
    """`task.values` may have gaps. Raises NotApplicable."""
    task = _prepared(task)
    # The libraries warn of every candidate that a search tries and discards.
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        found = _checked(METHODS[name])(task)
    floor = 0 if task.values.min() >= 0 else -np.inf
    is_open = ~_closed(task)
    found = found.through(lambda path: path.clip(floor, task.ceiling) * is_open)
    return replace(
        found,
        low=np.minimum(found.low, found.mean),
        high=np.maximum(found.high, found.mean),
        learnt=tuple(task.names),
    )


def _prepared(task: Task) -> Task:
    """From its first value on, with gaps filled along the trend and the season."""
    # Zeros before the first other value are no history, unless there is nothing else.
    begun = np.flatnonzero(np.nan_to_num(task.values))
    if not len(begun):
        begun = np.flatnonzero(task.values == 0)
    if not len(begun):
        raise NotApplicable("no_value", "it has no value")
    first = max(int(begun[0]), len(task) - _MOST_PERIODS)
    values = pd.Series(task.values[first:])
    place = values.index % task.frequency.season
    trend = values.rolling(task.frequency.season, 1, center=True).mean()
    season = (values - trend).groupby(place).transform("median").fillna(0)
    filled = ((values - season).interpolate(limit_direction="both") + season).clip(values.min(), values.max())
    return replace(
        task,
        values=np.asarray(values.fillna(filled), dtype=np.float64),
        start=task.frequency.after(task.start, first),
        variables={name: column[first:] for name, column in task.variables.items()},
    )


def _closed(task: Task) -> np.ndarray:
    """The periods of the horizon that were zero in each of the last two years."""
    year = task.frequency.year
    if len(task) < 2 * year:
        return np.zeros(task.horizon, dtype=bool)
    was_open = task.values[-2 * year :].reshape(2, year).any(axis=0)
    # A single empty day or week is chance; a closed season lasts about a month or longer.
    span = max(year // 13, 1)
    is_shut = np.convolve(np.tile(was_open, 3), np.ones(span), "valid") == 0
    is_closed = np.resize((np.convolve(is_shut, np.ones(span)) > 0)[year : 2 * year], task.horizon)
    for name, standardised in zip(task.names, task.outside.T, strict=True):
        # An event that was on then, and will be off, may have been the cause.
        past = task.variables[name][: len(task)]
        if past.min() == 0 and past.max() <= 1:
            was_on = np.resize(past[-year:] > 0, task.horizon)
            will_be_off = standardised[len(task) :] <= standardised[: len(task)].min() + 1e-9
            is_closed &= ~(was_on & will_be_off)
    return is_closed


def _checked(method: Method) -> Method:
    def run(task: Task) -> Forecast:
        if np.ptp(task.values) == 0:
            return Forecast.around(np.full(task.horizon, task.values[0]), np.zeros(task.horizon))
        size = np.abs(task.values).mean()
        try:
            found = method(task.of(task.values / size)).through(lambda path: path * size)
        except np.linalg.LinAlgError as error:
            raise NotApplicable("no_solution", "its equations have no solution for this series") from error
        if not np.isfinite([found.mean, found.low, found.high]).all():
            raise NotApplicable("not_finite", "it gave no finite forecast for this series")
        if np.abs(found.mean).max() > _RUNAWAY * np.abs(task.values).max():
            raise NotApplicable(
                "runs_away", "its forecast runs away to over {times} times the series' record", times=_RUNAWAY
            )
        return found

    return run


def _usual(method: Method, *, logarithms: bool = False) -> Method:
    def run(task: Task) -> Forecast:
        task.require_season()
        return scaled(without(yearly_profile, method), logarithms=logarithms)(task)

    return _checked(run)


def _network(name: str) -> Method:
    def run(task: Task) -> Forecast:
        # torch takes seconds to load, which the other methods should not pay for.
        from forecasting.methods.series.deep import network

        return network(task, name=name)

    return run


def _auto(task: Task) -> Forecast:
    members = {
        "seasonal_naive": exponential_smoothing.seasonal_naive,
        "theta": METHODS["theta"],
        "damped ETS": _usual(exponential_smoothing.damped_ets),
        "airline ARIMA": _usual(blind(arima.airline)),
    }
    if task.names:
        members["airline ARIMA with the variables"] = _usual(arima.airline, logarithms=True)
    return combine(task, members)


METHODS: dict[str, Method] = {
    "auto": _auto,
    "seasonal_naive": exponential_smoothing.seasonal_naive,
    "theta": _usual(exponential_smoothing.theta, logarithms=True),
    "ets": _usual(exponential_smoothing.ets),
    "arima": _usual(blind(arima.sarimax)),
    "stl": _usual(exponential_smoothing.stl, logarithms=True),
    "grey": _usual(grey),
    "x11": _checked(partial(x13.decomposed, by="x11")),
    "x13": _checked(x13.x13),
    "seats": _checked(partial(x13.decomposed, by="seats")),
    "arima_adjusted": _usual(
        blind(without(seasonal_profile, partial(arima.sarimax, seasonal=False))), logarithms=True
    ),
    "mlp": scaled(earlier_years.mlp),
    "svr": scaled(earlier_years.svr),
    "sarimax": _usual(arima.sarimax, logarithms=True),
    "prophet": scaled(prophet.prophet, logarithms=True),
    "prophet_bgp_fnn": scaled(on_residuals(prophet.prophet, prophet.residual_network), logarithms=True),
    **{name: _usual(_network(name), logarithms=True) for name in NETWORKS},
    "sarima_lstm": _usual(on_residuals(arima.sarimax, _network("lstm")), logarithms=True),
    "sarima_cnn_lstm": _usual(on_residuals(arima.sarimax, _network("cnn_lstm")), logarithms=True),
    "grey_lstm": _usual(on_residuals(grey, _network("lstm"))),
}
METHODS |= {f"{name}_ann": corrected(METHODS[name]) for name in STATISTICAL}
