"""What every method is given, and what it returns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

import numpy as np

from forecasting.methods.booking_history import Floats
from forecasting.methods.remarks import Remark
from forecasting.methods.series.periods import Frequency

# Standard deviations to either end of an 80% interval.
Z80 = 1.2816


class NotApplicable(Remark, ValueError):
    """It says why."""


@dataclass(frozen=True)
class Task:
    """Each variable has a value for every period of the history and of the horizon."""

    values: Floats
    start: date
    frequency: Frequency
    horizon: int
    variables: Mapping[str, Floats] = field(default_factory=dict)
    known_ahead: frozenset[str] = frozenset()
    # Not known ahead, but with a future that the caller vouches for at this origin.
    stated: frozenset[str] = frozenset()
    # For each period of the horizon.
    ceiling: Floats | float = np.inf

    def __len__(self) -> int:
        return len(self.values)

    @property
    def season(self) -> int:
        """The cycle that a seasonal model is to fit, or 1. A year of weeks is too long for them."""
        season = self.frequency.season
        return season if season <= 12 and len(self) >= 2 * season else 1

    @property
    def dates(self) -> list[date]:
        return [self.frequency.after(self.start, step) for step in range(len(self) + self.horizon)]

    @cached_property
    def names(self) -> list[str]:
        """Of the variables that have varied. Nothing can be learnt about the others."""
        return [name for name, column in self.variables.items() if np.ptp(column[: len(self)]) > 0]

    @cached_property
    def outside(self) -> Floats:
        """A standardised column for each of `names`. One that is not known ahead keeps its last value."""
        table = np.zeros((len(self) + self.horizon, len(self.names)))
        for place, name in enumerate(self.names):
            column = self.variables[name][: len(table)]
            past = self.variables[name][: len(self)]
            table[:, place] = (column - past.mean()) / past.std()
            if name not in self.known_ahead | self.stated:
                table[len(self) :, place] = table[len(self) - 1, place]
        return table

    def outside_at(self, cut: int, horizon: int) -> Floats:
        """What was known of the periods from `cut` on, before they began."""
        if cut == len(self):
            return self.outside[cut : cut + horizon]
        is_known = np.array([name in self.known_ahead for name in self.names], dtype=bool)
        return np.where(is_known, self.outside[cut : cut + horizon], self.outside[cut - 1])

    def until(self, cut: int, horizon: int) -> "Task":
        return replace(self, values=self.values[:cut], horizon=horizon, stated=frozenset())

    def of(self, values: Floats) -> "Task":
        return replace(self, values=values)

    def require_season(self) -> None:
        """A forecast that silently left out the season would mislead."""
        self.require(2 * self.frequency.season if self.frequency.season <= 12 else 1)

    def require(self, periods: int) -> None:
        if len(self) < periods:
            raise NotApplicable(
                "history_too_short",
                "it needs {needed} {unit}s of history, and there are {count}",
                needed=periods,
                unit=self.frequency,
                count=len(self),
            )


@dataclass(frozen=True)
class Forecast:
    mean: Floats
    low: Floats
    high: Floats
    # For each period of the history, where a hybrid is to learn from the residuals.
    fitted: Floats | None = None
    # Each input's share of what moves the forecast.
    importance: Mapping[str, float] = field(default_factory=dict)
    weights: Mapping[str, float] = field(default_factory=dict)
    # The variables that varied in the history.
    learnt: tuple[str, ...] = ()

    @classmethod
    def around(cls, mean: Floats, deviation: Floats, fitted: Floats | None = None) -> "Forecast":
        return cls(mean, mean - Z80 * deviation, mean + Z80 * deviation, fitted)

    def through(self, function: Callable[[Floats], Floats]) -> "Forecast":
        return replace(self, mean=function(self.mean), low=function(self.low), high=function(self.high))

    def plus(self, path: Floats) -> "Forecast":
        """`path` covers the history and the horizon."""
        cut = len(path) - len(self.mean)
        fitted = None if self.fitted is None else self.fitted + path[:cut]
        return replace(self.through(lambda values: values + path[cut:]), fitted=fitted)


Method = Callable[[Task], Forecast]
