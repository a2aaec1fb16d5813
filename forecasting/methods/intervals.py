"""The 80% interval around a forecast, from the errors at past origins."""

import numpy as np

from forecasting.methods.booking_history import YEAR, Floats
from forecasting.methods.tree_and_network_inputs import Cases


class ErrorBands:
    """How far below and above the forecast 80% of past outcomes fell, by lead. Recent ones count more."""

    def __init__(self, cases: Cases, forecast: Floats) -> None:
        errors = (cases.sold - forecast) / _spread(cases, forecast)
        weights = 0.5 ** (cases.age / YEAR)
        self._leads = np.unique(cases.lead)
        quantiles = []
        for lead in self._leads:
            rows = cases.lead == lead
            quantiles.append(
                np.quantile(errors[rows], (0.1, 0.9), weights=weights[rows], method="inverted_cdf")
            )
        lowest, highest = np.array(quantiles).T
        self._below = np.maximum(-lowest, 0)
        self._above = np.maximum(highest, 0)

    def around(self, cases: Cases, forecast: Floats) -> tuple[Floats, Floats]:
        below = np.interp(cases.lead, self._leads, self._below)
        above = np.interp(cases.lead, self._leads, self._above)
        spread = _spread(cases, forecast)
        return forecast - below * spread, forecast + above * spread


def _spread(cases: Cases, forecast: Floats) -> Floats:
    """It grows with what is still to be booked or can be cancelled, and shrinks as the hotel fills."""
    at_stake = np.maximum(forecast - cases.firm, 0) + 0.2 * cases.firm + 0.02
    return np.asarray(np.sqrt(at_stake * (np.maximum(cases.capacity - forecast, 0) + 0.08)))
