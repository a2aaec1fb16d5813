"""The occupancy forecasters, by the names that `resort backtest_occupancy` takes."""

from collections.abc import Callable
from functools import partial

from forecasting.methods.base import Forecaster
from forecasting.methods.baselines import Books, LastYear, LastYearPickup, RecentPickup
from forecasting.methods.booking_history import History
from forecasting.methods.occupancy_forecast import OccupancyForecaster
from forecasting.methods.occupancy_series import DAILY, SeriesMethod

# `auto` is what the nightly job publishes.
METHODS: dict[str, Callable[[History], Forecaster]] = {
    "auto": OccupancyForecaster,
    "books": Books,
    "last_year": LastYear,
    "last_year_pickup": LastYearPickup,
    "recent_pickup": RecentPickup,
    **{"series_auto" if name == "auto" else name: partial(SeriesMethod, name) for name in DAILY},
}
