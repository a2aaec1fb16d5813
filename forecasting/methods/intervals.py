import numpy as np

from forecasting.methods.history import YEAR, Floats
from forecasting.methods.training_cases import Cases


class ErrorBands:
    """How far below and above the forecast 80% of past outcomes fell, by lead. Recent ones count more."""

    def __init__(self, cases: Cases, forecast: Floats) -> None:
        errors = (cases.sold - forecast) / _spread(cases, forecast)
        weights = 0.5 ** (cases.age / YEAR)
        self._leads = np.unique(cases.lead)
        quantiles = [
            np.quantile(errors[rows], (0.1, 0.9), weights=weights[rows], method="inverted_cdf")
            for rows in (cases.lead == lead for lead in self._leads)
        ]
        self._widths = np.maximum(np.array(quantiles) * (-1, 1), 0).T

    def around(self, cases: Cases, forecast: Floats) -> tuple[Floats, Floats]:
        below, above = (np.interp(cases.lead, self._leads, widths) for widths in self._widths)
        return forecast - below * _spread(cases, forecast), forecast + above * _spread(cases, forecast)


def _spread(cases: Cases, forecast: Floats) -> Floats:
    """It grows with what is still to be booked or can be cancelled, and shrinks as the hotel fills."""
    at_stake = np.maximum(forecast - cases.firm, 0) + 0.2 * cases.firm + 0.02
    return np.asarray(np.sqrt(at_stake * (np.maximum(cases.capacity - forecast, 0) + 0.08)))
