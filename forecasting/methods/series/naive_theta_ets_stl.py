"""The seasonal naive forecast, and the methods that smooth: ETS, Theta and STL."""

from typing import Any

import numpy as np
import pandas as pd
from statsmodels.tsa.exponential_smoothing.ets import ETSModel
from statsmodels.tsa.holtwinters import SimpleExpSmoothing
from statsmodels.tsa.seasonal import STL

from forecasting.methods.booking_history import Floats
from forecasting.methods.series.seasonal_profiles import seasonal_profile, without_profile
from forecasting.methods.series.task import Forecast, Task

_FEWEST = 10


def seasonal_naive(task: Task) -> Forecast:
    values = task.values
    season = task.frequency.season if len(task) >= task.frequency.season else 1
    changes = values[season:] - values[:-season] if len(task) > season else values - values.mean()
    deviation = np.sqrt(np.mean(changes**2) * (np.arange(task.horizon) // season + 1))
    return Forecast.around(np.resize(values[-season:], task.horizon), deviation)


def theta(task: Task) -> Forecast:
    """Simple smoothing with half the linear trend as its drift, on the adjusted series."""

    def drifting(task: Task) -> Forecast:
        fit = SimpleExpSmoothing(task.values, initialization_method="estimated").fit()
        alpha = max(fit.params["smoothing_level"], 0.01)
        steps = np.arange(task.horizon)
        drift = np.polyfit(np.arange(len(task)), task.values, 1)[0] / 2
        mean = fit.forecast(task.horizon) + drift * (steps + (1 - (1 - alpha) ** len(task)) / alpha)
        return Forecast.around(mean, np.sqrt(fit.sse / len(task) * (1 + steps * alpha**2)))

    task.require(4)
    return without_profile(seasonal_profile, drifting)(task)


def ets(task: Task, *, seasonal: bool = True) -> Forecast:
    """With or without a damped trend and a season, by AICc."""
    task.require(_FEWEST)
    seasons = {1, task.season} if seasonal else {1}
    fits = [_fit(task.values, has_trend, season) for has_trend in (False, True) for season in seasons]
    return _forecast(min(fits, key=lambda fit: np.nan_to_num(fit.aicc, nan=np.inf)), task)


def damped_ets(task: Task) -> Forecast:
    task.require(_FEWEST)
    return _forecast(_fit(task.values, True, task.season), task)


def stl(task: Task) -> Forecast:
    def profile(task: Task) -> Floats:
        if task.season == 1:
            return np.zeros(len(task) + task.horizon)
        season = STL(task.values, period=task.season, seasonal=11, seasonal_deg=0).fit().seasonal
        return np.concatenate([season, np.resize(season[-task.season :], task.horizon)])

    return without_profile(profile, lambda adjusted: ets(adjusted, seasonal=False))(task)


def _fit(values: Floats, has_trend: bool, season: int) -> Any:
    model = ETSModel(
        pd.Series(values),
        trend="add" if has_trend else None,
        damped_trend=has_trend,
        seasonal="add" if season > 1 else None,
        seasonal_periods=season if season > 1 else None,
        # Estimating every initial state as well takes many times as long.
        initialization_method="heuristic" if len(values) >= max(4 * season, 20) else "estimated",
    )
    return model.fit(disp=False)


def _forecast(fit: Any, task: Task) -> Forecast:
    ahead = fit.get_prediction(len(task), len(task) + task.horizon - 1)
    return Forecast.around(np.asarray(ahead.predicted_mean), np.sqrt(np.asarray(ahead.var_pred_mean)))
