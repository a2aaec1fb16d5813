"""A network on the residuals of `sarimax`, `grey` or `prophet`."""

import numpy as np

from forecasting.methods.series.task import Forecast, Method, Task


def on_residuals(base: Method, learner: Method) -> Method:
    """The learner forecasts what the base leaves unexplained. The wider of their intervals holds."""

    def forecast(task: Task) -> Forecast:
        first = base(task)
        assert first.fitted is not None
        second = learner(task.of(task.values - first.fitted))
        mean = first.mean + second.mean
        width = np.maximum(first.high - first.low, second.high - second.low)
        return Forecast(mean, mean - width / 2, mean + width / 2)

    return forecast
