"""Forecasts for past nights beside what those nights sold, for the members that learn from errors."""

from dataclasses import dataclass

import numpy as np

from forecasting.methods.booking_history import Floats, Integers

PAST_LEADS = np.array([1, 2, 3, 5, 7, 10, 14, 21, 28, 38, 50, 65, 90, 120, 160, 210, 280, 365])


@dataclass(frozen=True)
class PastForecasts:
    """A row for each night and each of `PAST_LEADS`. No forecast knows what came after its own day."""

    # Counted from the history's start.
    night: Integers
    lead: Integers
    # Both in rooms.
    forecast: Floats
    sold: Floats
