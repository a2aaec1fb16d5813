"""Means over runs of nights, of which only those that are over by the origin count."""

from typing import NamedTuple

import numpy as np

from forecasting.methods.booking_history import Flags, Floats, Integers

_WEEK = 7


class Means(NamedTuple):
    # The share of each run's nights that counted. Where none did, the means are 0.
    known: Floats
    # One entry for each column.
    of: Floats


class RunningMeans:
    def __init__(self, columns: list[Floats | Flags], counted: Flags) -> None:
        # An empty week comes first, so that a run may begin before the history does.
        weeks = len(counted) // _WEEK + 2
        table = np.zeros((_WEEK * weeks, len(columns) + 1))
        table[_WEEK : _WEEK + len(counted)] = (np.array([counted, *columns]) * counted).T
        by_weekday = table.reshape(weeks, _WEEK, -1).cumsum(axis=0)
        self._sums = {1: table.cumsum(axis=0), _WEEK: by_weekday.reshape(table.shape)}

    def over(self, first: Integers, last: Integers, origin: Integers, step: int = 1) -> Means:
        """From `first` to `last`, every night or every seventh."""
        nights = (last - first) // step + 1
        last = np.minimum(last, origin - (origin - last) % step)
        before_first = np.minimum(first - step, last)
        sums = self._sums[step]
        totals = sums[np.maximum(last + _WEEK, 0)] - sums[np.maximum(before_first + _WEEK, 0)]
        count, *columns = np.moveaxis(totals, -1, 0)
        return Means(count / nights, np.array(columns) / np.maximum(count, 1))

    def lately(self, origin: Integers, *lengths: int) -> Means:
        """Over each of these numbers of nights up to the origin."""
        first = origin + 1 - np.array(lengths)[:, None]
        return self.over(first, np.broadcast_to(origin, first.shape), origin)
