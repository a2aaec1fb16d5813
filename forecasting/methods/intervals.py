import numpy as np

from forecasting.methods.history import Floats, Integers


class ErrorBands:
    """How far below and above the forecast 80% of past outcomes fell, by lead."""

    def __init__(self, leads: Integers, errors: Floats) -> None:
        self._leads = np.unique(leads)
        quantiles = np.array([np.quantile(errors[leads == lead], (0.1, 0.9)) for lead in self._leads])
        self._widths = np.maximum(quantiles * (-1, 1), 0).T

    def at(self, leads: Integers) -> Floats:
        """Two rows: the distances below and above."""
        return np.array([np.interp(leads, self._leads, widths) for widths in self._widths])
