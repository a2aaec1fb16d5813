"""Importance: each input's share of what moves an `_ann` method's forecast."""

from collections.abc import Callable

import numpy as np

from forecasting.methods.booking_history import Floats
from forecasting.methods.series.task import Task

OWN_FORECAST = "The method's own forecast"


def importance_of(task: Task, inputs: Floats, correction: Callable[[Floats], Floats]) -> dict[str, float]:
    """How far the output moves as each input goes from its lowest to its highest value, as shares."""
    count = len(task.names)
    swings = {}
    columns = {OWN_FORECAST: [0]} | {
        name: [1 + n, 1 + count + n, 1 + 2 * count + n] for n, name in enumerate(task.names)
    }
    for name, places in columns.items():
        outputs = []
        for value in np.linspace(inputs[:, places[0]].min(), inputs[:, places[0]].max(), 5):
            moved = inputs.copy()
            moved[:, places] += value - inputs[:, places[:1]]
            outputs.append(correction(moved) + moved[:, 0] * task.values.std())
        swings[name] = float(np.ptp(outputs, axis=0).mean())
    return {name: swing / (sum(swings.values()) or 1) for name, swing in swings.items()}
