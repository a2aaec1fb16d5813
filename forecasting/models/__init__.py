"""Published forecasts, the backtest, the manager's own figures, and the series and events of studies.

They import only `resort_core`.
"""

from forecasting.models.backtest import Backtest
from forecasting.models.budget import Budget, Override
from forecasting.models.runs import ForecastNight, ForecastRun
from forecasting.models.series import Event, Series, SeriesUpload, Study

__all__ = [
    "Backtest",
    "Budget",
    "Event",
    "ForecastNight",
    "ForecastRun",
    "Override",
    "Series",
    "SeriesUpload",
    "Study",
]
