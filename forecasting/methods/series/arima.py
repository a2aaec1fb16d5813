"""Seasonal ARIMA with automatic orders, and regression on the outside variables with such errors."""

from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from statsmodels.tsa.seasonal import STL
from statsmodels.tsa.statespace.sarimax import SARIMAX
from statsmodels.tsa.stattools import kpss

from forecasting.methods.booking_history import Floats
from forecasting.methods.series.task import Forecast, NotApplicable, Task

# From this strength of its season on, a series is differenced by it (Wang, Smith and Hyndman, 2006).
_STRONG_SEASON = 0.64
_MOST_ORDERS = (3, 3, 1, 1)
_STEPS = 4
_PERIODS_PER_VARIABLE = 4


class Differences(NamedTuple):
    plain: int
    seasonal: int
    season: int

    def apply(self, table: Floats) -> Floats:
        changes = table[self.season :] - table[: -self.season] if self.seasonal else table
        return np.diff(changes, self.plain, axis=0)


def sarimax(task: Task, *, seasonal: bool = True) -> Forecast:
    """Tests choose the differences, and a stepwise search the orders by AICc."""
    task.require(10)
    differences = _differences(task, task.season if seasonal else 1)
    regressors = _regressors(task, differences)

    @cache
    def fit(orders: tuple[int, ...]) -> Any:
        with suppress(np.linalg.LinAlgError, IndexError, ValueError):
            found = _model(task, differences, orders, regressors, quick=True).fit(disp=False, cov_type="none")
            roots = np.abs(np.concatenate([found.arroots, [2.0]]))
            return found if np.isfinite(found.aicc) and roots.min() > 1.001 else None
        return None

    def cost(orders: tuple[int, ...]) -> float:
        return float(fit(orders).aicc) if fit(orders) else np.inf

    has_season = int(differences.season > 1)
    best: tuple[int, ...] = min((0, 1, 0, has_season), (1, 0, has_season, 0), (0, 0, 0, 0), key=cost)
    for _ in range(_STEPS):
        near = [
            (*best[:place], best[place] + change, *best[place + 1 :])
            for place in range(4 if has_season else 2)
            for change in (-1, 1)
            if 0 <= best[place] + change <= _MOST_ORDERS[place]
        ]
        best = min(best, *near, key=cost)
    if not fit(best):
        raise NotApplicable("no_arima_model", "no ARIMA model fits")
    return _forecast(task, differences, best, regressors, fit(best).params)


def airline(task: Task) -> Forecast:
    """The orders (0,1,1)(0,1,1), which suit most seasonal series and need no search."""
    task.require(10)
    has_season = int(task.season > 1)
    differences = Differences(1, has_season, task.season)
    orders = (0, 1, 0, has_season)
    regressors = _regressors(task, differences)
    found = _model(task, differences, orders, regressors, quick=True).fit(disp=False, cov_type="none")
    return _forecast(task, differences, orders, regressors, found.params)


def _differences(task: Task, season: int) -> Differences:
    values = task.values
    is_strong = False
    if task.names:
        # The tests are for the errors, so a crisis must not pass for a trend or hide the season.
        past = task.outside[: len(task)]
        values = values - past @ np.linalg.lstsq(np.diff(past, axis=0), np.diff(values))[0]
    if season > 1:
        parts = STL(values, period=season, seasonal=11, seasonal_deg=0).fit()
        is_strong = parts.resid.var() < (1 - _STRONG_SEASON) * (parts.resid + parts.seasonal).var()
    rest = Differences(0, int(is_strong), season).apply(values)
    is_drifting = rest.std() > 1e-9 and kpss(rest, nlags=int(3 * len(rest) ** 0.5 / 13))[1] < 0.05
    return Differences(int(is_drifting), int(is_strong), season)


def _regressors(task: Task, differences: Differences) -> Floats:
    """Those that say something new once differenced. The first stands for the mean, or for a drift."""
    count = differences.plain + differences.seasonal
    total = len(task) + task.horizon
    own = [(np.arange(total) / len(task)) ** count] if count < 2 else []
    kept = np.zeros((total, 0))
    for column in (*own, *task.outside.T):
        wider = np.column_stack([kept, column])
        if np.linalg.matrix_rank(differences.apply(wider[: len(task)]), tol=1e-6) == wider.shape[1]:
            kept = wider
    if _PERIODS_PER_VARIABLE * kept.shape[1] > len(differences.apply(task.values)):
        raise NotApplicable(
            "too_many_variables",
            "{count} {unit}s are too few for {variables} variables",
            count=len(task),
            unit=task.frequency,
            variables=len(task.names),
        )
    return kept


def _model(
    task: Task, differences: Differences, orders: tuple[int, ...], regressors: Floats, *, quick: bool
) -> Any:
    """A quick one is differenced beforehand, and has the same parameters."""
    season = differences.season if differences.season > 1 else 0
    return SARIMAX(
        task.values,
        regressors[: len(task)] if regressors.size else None,
        order=(orders[0], differences.plain, orders[1]),
        seasonal_order=(orders[2], differences.seasonal, orders[3], season),
        simple_differencing=quick,
        concentrate_scale=any(orders) or bool(regressors.size),
    )


def _forecast(
    task: Task, differences: Differences, orders: tuple[int, ...], regressors: Floats, parameters: Floats
) -> Forecast:
    fit = _model(task, differences, orders, regressors, quick=False).filter(parameters, cov_type="none")
    ahead = fit.get_forecast(task.horizon, exog=regressors[len(task) :] if regressors.size else None)
    unfitted = differences.plain + differences.seasonal * differences.season
    fitted = np.concatenate([task.values[:unfitted], fit.fittedvalues[unfitted:]])
    return Forecast.around(ahead.predicted_mean, np.nan_to_num(ahead.se_mean), fitted)
