"""Sums over the days around each day, and around the same day of other years."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from forecasting.methods.booking_history import YEAR, Floats, Integers

# A year counts for so much of the next.
_FADING = 0.7


def nearby(values: Floats, width: float) -> Floats:
    """The day itself counts in full, and others less the further off they are."""
    return _bell(values, width, "constant")


def at_that_time_of_year(days: Integers, values: Floats, width: float, step: int = 1) -> Floats:
    """Over all years. With a `step` of 7, only the same weekday counts, and the width is in weeks."""
    place = days % YEAR
    folded = np.bincount(place, values, YEAR).astype(float).reshape(-1, step)
    return np.asarray(_bell(folded, width, "wrap").ravel()[place])


def in_earlier_years(values: Floats) -> Floats:
    summed = np.zeros(len(values))
    for years in range(1, len(values) // YEAR + 1):
        summed[years * YEAR :] += _FADING ** (years - 1) * values[: len(values) - years * YEAR]
    return summed


def _bell(values: Floats, width: float, mode: str) -> Floats:
    smooth = gaussian_filter1d(values.astype(float), width, axis=0, mode=mode, truncate=3)
    return np.asarray(smooth * width * np.sqrt(2 * np.pi))
