"""What gaps and zeros in a history mean: filled in, not begun yet, or a closed season."""

from dataclasses import replace

import numpy as np
import pandas as pd

from forecasting.methods.series.task import NotApplicable, Task

# Older periods say little about the next ones, and cost time.
_MOST_PERIODS = 1500


def with_gaps_filled(task: Task) -> Task:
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


def closed_periods(task: Task) -> np.ndarray:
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
