"""How much earlier or later than usual a day's guests book: by time of year, and in this year.

Without it, a year in which guests book earlier would pass for a year with more guests.
"""

import numpy as np

from forecasting.methods.booking_history import Floats, Integers
from forecasting.methods.prices.booked_stays import LEAD_EDGES
from forecasting.methods.prices.nearby_days import at_that_time_of_year, nearby

# Each range of leads, on a scale on which a month is 1.
_EARLINESS = ((LEAD_EDGES[:-1] + LEAD_EDGES[1:]) / 60) ** 0.5
# Widths in days, and how firmly it is believed that the pace is the usual one.
_SEASON = (7, 20)
_THIS_YEAR = (150, 30)


def at_their_pace(days: Integers, shares: Floats, exposure: Floats, seen: Floats) -> Floats:
    """`shares`, tilted towards long or short leads. All three are at [arrival, room type, length, lead]."""
    booked = seen.sum(axis=(1, 2))
    could_book = np.einsum("atnl,atnl->al", shares, exposure)
    tilt = np.zeros(len(days))
    for _ in range(2):
        misfit, evidence = _misfit(booked, could_book, tilt)
        width, belief = _SEASON
        tilt += at_that_time_of_year(days, misfit, width) / (
            at_that_time_of_year(days, evidence, width) + belief
        )
        misfit, evidence = _misfit(booked, could_book, tilt)
        width, belief = _THIS_YEAR
        tilt += nearby(misfit, width) / (nearby(evidence, width) + belief)
    factor = np.exp(np.outer(tilt.clip(-2, 2), _EARLINESS))
    factor /= (factor * shares.sum(axis=(1, 2))).sum(axis=1, keepdims=True)
    return np.asarray(shares * factor[:, None, None].astype(np.float32))


def _misfit(booked: Floats, could_book: Floats, tilt: Floats) -> tuple[Floats, Floats]:
    """By arrival, how much earlier its bookings came than expected, and the variance of that."""
    booked = booked * (could_book > 0)
    expected = could_book * np.exp(np.outer(tilt.clip(-2, 2), _EARLINESS))
    expected *= (booked.sum(axis=1) / (expected.sum(axis=1) + 1e-12))[:, None]
    mean = expected @ _EARLINESS / (expected.sum(axis=1) + 1e-12)
    return (booked - expected) @ _EARLINESS, (expected * (_EARLINESS - mean[:, None]) ** 2).sum(axis=1)
