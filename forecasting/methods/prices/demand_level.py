"""How many stays would begin on each day at the list price, if none were turned away.

Everything is a ratio of bookings to the exposure: the share of the demand that could book. So a night that
sold out early counts for the weeks in which it was open, and a night far ahead for the few that are over.
"""

from dataclasses import dataclass

import numpy as np

from forecasting.methods.booking_history import Floats, Integers
from forecasting.methods.prices.nearby_days import at_that_time_of_year, in_earlier_years, nearby

# Each is a width in days, and as how many bookings the belief counts that they are like the days around.
_SEASON = ((40, 10), (10, 15))
_SAME_DAYS = ((2, 80),)
_THIS_YEAR = ((120, 60), (20, 150), (4, 50))


@dataclass(frozen=True)
class Level:
    # Going by the same time in earlier years.
    usual: Floats
    # Going by its own bookings and its neighbours' too.
    now: Floats
    # From 0 to 1, how well that time of year has been seen before.
    known: Floats


def level_of(days: Integers, booked: Floats, exposure: Floats) -> Level:
    mean = booked.sum() / max(exposure.sum(), 1e-9)
    fitted = _corrected(np.full(len(days), mean), booked, exposure, _SEASON)
    usual = mean * _weekdays(days, booked, fitted * exposure)
    usual = _corrected(usual, in_earlier_years(booked), in_earlier_years(exposure), _SEASON + _SAME_DAYS)
    watched = nearby(in_earlier_years(exposure), 5) / nearby(np.ones(len(days)), 5)
    known = (watched / 0.25).clip(0, 1)
    by_last_year = _corrected(usual, booked * known, exposure * known, _THIS_YEAR)
    by_itself = _corrected(usual, booked, exposure, _SEASON + _SAME_DAYS)
    return Level(usual, known * by_last_year + (1 - known) * by_itself, known)


def _corrected(level: Floats, booked: Floats, exposure: Floats, steps: tuple[tuple[int, int], ...]) -> Floats:
    for width, belief in steps:
        level = level * (nearby(booked, width) + belief) / (nearby(level * exposure, width) + belief)
    return level


def _weekdays(days: Integers, booked: Floats, expected: Floats) -> Floats:
    """Each weekday against the others at that time of year, as where summer guests come on Saturdays."""
    factor = ((np.bincount(days % 7, booked, 7) + 10) / (np.bincount(days % 7, expected, 7) + 10))[days % 7]
    seen = at_that_time_of_year(days, booked, 4, step=7)
    return np.asarray(factor * (seen + 30) / (at_that_time_of_year(days, expected * factor, 4, step=7) + 30))
