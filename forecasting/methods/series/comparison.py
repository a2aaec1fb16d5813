"""Comparing methods: a forecast of a series' hidden last periods, and its error measures."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from forecasting.methods.booking_history import Floats
from forecasting.methods.series.method_definitions import forecast
from forecasting.methods.series.outside_variables import task_of
from forecasting.methods.series.points import Points
from forecasting.methods.series.task import Forecast, NotApplicable, Task


@dataclass(frozen=True)
class Trial:
    forecast: Forecast
    seconds: float
    # Empty for a forecast of the future.
    measures: dict[str, float]


def attempt(
    method: str, series: Points, variables: Sequence[Points], horizon: int, *, is_test: bool
) -> Trial:
    task = task_of(series, variables, horizon, held_out=horizon if is_test else 0)
    started = time.monotonic()
    found = forecast(method, task)
    actual = np.array([series.values.get(start, np.nan) for start in series.starts[len(task) :]])
    return Trial(found, time.monotonic() - started, measures(found, actual, task) if is_test else {})


def test_of(method: str, series: Points, variables: Sequence[Points], horizon: int) -> Trial:
    """For one of many series, which a refusal must then name."""
    try:
        return attempt(method, series, variables, horizon, is_test=True)
    except NotApplicable as reason:
        raise NotApplicable(
            "not_for_this_series", "“{name}”: {cause}.", name=series.name, cause=reason
        ) from None


def measures(found: Forecast, actual: Floats, task: Task) -> dict[str, float]:
    """NaN where one is not defined. MAPE leaves out periods of zero."""
    table = pd.DataFrame(
        {"actual": actual, "mean": found.mean, "low": found.low, "high": found.high}
    ).dropna()
    error = (table["mean"] - table.actual).abs()
    size = table.actual.abs()
    naive = pd.Series(task.values).diff(task.frequency.season).abs().mean()
    spread = table.actual.var(ddof=0)
    return {
        "MAE": error.mean(),
        "RMSE": (error**2).mean() ** 0.5,
        "MAPE": 100 * (error / size)[size > 0].mean(),
        "sMAPE": 200 * (error / (size + table["mean"].abs())).fillna(0).mean(),
        "MASE": error.mean() / naive if naive else np.nan,
        "R²": 1 - (error**2).mean() / spread if spread else np.nan,
        "In interval": 100 * table.actual.between(table.low, table.high).mean(),
    }
