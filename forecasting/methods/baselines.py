"""What a revenue manager would work out in a spreadsheet."""

import numpy as np

from forecasting.methods.base import Forecast
from forecasting.methods.history import YEAR, History


class Books:
    basis = "The rooms on the books."

    def __init__(self, history: History) -> None:
        """There is nothing to learn."""

    def forecast(self, history: History, horizon: int) -> Forecast:
        return Forecast(np.minimum(history.books[history.ahead(horizon)], history.rooms))


class LastYearPickup(Books):
    basis = "The rooms on the books, plus what the same night a year ago gained from the same lead."

    def forecast(self, history: History, horizon: int) -> Forecast:
        nights, leads = history.ahead(horizon)
        before = nights - YEAR * np.ceil(leads / YEAR).astype(int)
        if before.min() < 0:
            raise ValueError(f"it needs a year of history before {history.origin}")
        pickup = history.books[before, 0] - history.books[before, leads]
        return Forecast(np.clip(history.books[nights, leads] + pickup, 0, history.rooms))
