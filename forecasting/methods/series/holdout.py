"""Making a series into a task, and measuring a forecast of its last periods."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

import numpy as np
import pandas as pd

from forecasting.methods.history import Floats
from forecasting.methods.series.points import Points
from forecasting.methods.series.registry import forecast
from forecasting.methods.series.task import Forecast, NotApplicable, Task


def task_of(series: Points, variables: Sequence[Points], horizon: int, *, held_out: int = 0) -> Task:
    """Without its last `held_out` periods, and without what was not known before them."""
    starts = series.starts
    frequency = series.frequency
    count = len(starts) - held_out
    if count < 1:
        raise NotApplicable(
            "series_too_short", "it has only {count} {unit}s", count=len(starts), unit=frequency
        )
    calendar = [frequency.after(starts[0], step) for step in range(count + horizon)]
    columns = {}
    for variable in variables:
        known = calendar if variable.is_known_ahead else calendar[:count]
        column = pd.Series(variable.averaged_over(known, frequency), dtype=float)
        column = column.reindex(range(len(calendar)))
        columns[variable.name] = np.array(column.ffill().bfill().fillna(0), dtype=np.float64)
    events = [variable for variable in variables if variable.is_event and not variable.is_known_ahead]
    for event in events:
        # In a test it stays as it was on the last day. For the future, the dates that were entered hold.
        if held_out:
            columns[event.name][count:] = event.values.get(calendar[count] - timedelta(1), 0)
        else:
            columns[event.name][count:] = event.averaged_over(calendar[count:], frequency)
    values = np.array([series.values.get(start, np.nan) for start in starts[:count]])
    ahead = frozenset(variable.name for variable in variables if variable.is_known_ahead)
    ceiling = np.array([series.ceiling(start) for start in calendar[count:]]) if series.ceiling else np.inf
    return Task(
        values=values,
        start=starts[0],
        frequency=frequency,
        horizon=horizon,
        variables=columns,
        known_ahead=ahead,
        stated=frozenset(event.name for event in events),
        ceiling=ceiling,
    )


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
