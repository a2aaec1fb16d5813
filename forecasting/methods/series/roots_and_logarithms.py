"""The scale that a method works on: square roots or logarithms."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from forecasting.methods.booking_history import Floats
from forecasting.methods.series.task import Forecast, Method, Task


class Scale(NamedTuple):
    onto: Callable[[Floats], Floats]
    back: Callable[[Floats], Floats]


def scale_for(values: Floats, *, logarithms: bool) -> Scale:
    """Roots even out a season that grows with the level, and allow zeros. Logarithms make effects shares."""
    if values.min() < 0:
        return Scale(np.asarray, np.asarray)
    if logarithms and values.min() > 0.001 * values.mean():
        # Half the lowest value to ten times the highest, as a forecast on this scale can run away.
        floor = values.min() / 2
        ceiling = np.log(10 * values.max())
        return Scale(lambda path: np.log(path.clip(floor)), lambda logs: np.exp(logs.clip(max=ceiling)))
    return Scale(lambda path: np.sqrt(path.clip(0)), lambda roots: roots.clip(0) ** 2)


def scaled(method: Method, *, logarithms: bool = False) -> Method:
    def forecast(task: Task) -> Forecast:
        scale = scale_for(task.values, logarithms=logarithms)
        return method(task.of(scale.onto(task.values))).through(scale.back)

    return forecast
