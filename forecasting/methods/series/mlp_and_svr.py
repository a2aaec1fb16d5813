"""An MLP and an SVR that read the same period of up to three earlier years, after Bakhtiari (2023)."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from sklearn.svm import SVR

from forecasting.methods.booking_history import Floats
from forecasting.methods.series.levenberg_marquardt import Network
from forecasting.methods.series.task import Forecast, Task

Learner = Callable[[Floats, Floats], Any]
_MOST_YEARS = 3
_FEWEST_ROWS = 10


def mlp(task: Task) -> Forecast:
    sizes = product((2, 3, 5, 8, 11, 15), (True, False))
    return _best(task, [partial(Network, units=units, is_bayesian=bayes, seed=0) for units, bayes in sizes])


def svr(task: Task) -> Forecast:
    grid = product((0.1, 1, 10), (0.01, 0.1, 1), (0.02, 0.2))
    return _best(task, [SVR(C=c, gamma=gamma, epsilon=epsilon).fit for c, gamma, epsilon in grid])


def _best(task: Task, learners: Iterable[Learner]) -> Forecast:
    """Learns the change over a year. Years and settings are chosen on the last quarter of the rows."""
    year = task.frequency.year
    centre = task.values.mean()
    size = task.values.std()
    task.require(year + _FEWEST_ROWS)
    values = (task.values - centre) / size
    most = min(_MOST_YEARS, max((len(task) - max(2 * _FEWEST_ROWS, year)) // year, 1))
    held_out = max((len(task) - most * year) // 4, 3)

    def table(path: Floats, rows: np.ndarray, years: int) -> Floats:
        return np.asarray(path[rows[:, None] - year * np.arange(1, years + 1)])

    def fit(learner: Learner, years: int, end: int) -> Any:
        rows = np.arange(years * year, end)
        return learner(table(values, rows, years), values[rows] - values[rows - year])

    def predict(model: Any, path: Floats, rows: np.ndarray, years: int) -> Floats:
        return np.asarray(path[rows - year] + model.predict(table(path, rows, years)))

    tested = np.arange(len(task) - held_out, len(task))
    errors = {}
    for learner, years in product(learners, range(1, most + 1)):
        guess = predict(fit(learner, years, tested[0]), values, tested, years)
        errors[learner, years] = np.mean((guess - values[tested]) ** 2)
    learner, years = min(errors, key=errors.__getitem__)
    model = fit(learner, years, len(task))
    path = values
    while len(path) < len(task) + task.horizon:
        path = np.concatenate([path, predict(model, path, len(path) + np.arange(year), years)])
    deviation = np.sqrt(errors[learner, years] * (np.arange(task.horizon) // year + 1))
    return Forecast.around(centre + size * path[len(task) :][: task.horizon], size * deviation)
