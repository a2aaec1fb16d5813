"""A method does not apply where it finds no finite forecast, or runs far beyond the series' record."""

import numpy as np

from forecasting.methods.series.task import Forecast, Method, NotApplicable, Task

# Times the series' record.
_RUNAWAY = 3


def with_runaway_check(method: Method) -> Method:
    def run(task: Task) -> Forecast:
        if np.ptp(task.values) == 0:
            return Forecast.around(np.full(task.horizon, task.values[0]), np.zeros(task.horizon))
        size = np.abs(task.values).mean()
        try:
            found = method(task.of(task.values / size)).through(lambda path: path * size)
        except np.linalg.LinAlgError as error:
            raise NotApplicable("no_solution", "its equations have no solution for this series") from error
        if not np.isfinite([found.mean, found.low, found.high]).all():
            raise NotApplicable("not_finite", "it gave no finite forecast for this series")
        if np.abs(found.mean).max() > _RUNAWAY * np.abs(task.values).max():
            raise NotApplicable(
                "runs_away", "its forecast runs away to over {times} times the series' record", times=_RUNAWAY
            )
        return found

    return run
