"""A series with its outside variables, each as far as it is known: ahead, or only up to today."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

import numpy as np
import pandas as pd

from forecasting.methods.series.points import Points
from forecasting.methods.series.task import Method, NotApplicable, Task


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


def without_variables(method: Method) -> Method:
    return lambda task: method(replace(task, variables={}))
