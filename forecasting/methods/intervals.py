"""Widens or narrows the network's 80% interval until it has held on the hotel's own past nights."""

from dataclasses import dataclass

import numpy as np

from forecasting.methods.booking_history import Flags, Floats, Integers
from forecasting.methods.past_forecasts import PAST_LEADS

# The widening after recent errors adds the last point.
_COVERAGE = 0.79
_HALF_LIFE = 180
# In logarithms, how far apart two leads are when the one says a third as much of the other.
_NEARBY_LEADS = 0.7
# Beside so many nights of the hotel's own, the network's interval counts as much as they do.
_DOUBT = 45
_LEAST_AND_MOST = (0.3, 4)
# Errors to one side in the last nights are the first sign of a shift in demand.
RECENT_NIGHTS = 42
_RECENT_HALF_LIFE = 10
_RECENT_DOUBT = 3
_WIDENING = 0.2
# Rooms are sold whole, and the bounds are rounded to them.
_ROUNDING = 0.5


@dataclass(frozen=True)
class Record:
    """Past forecasts with their intervals, in rooms. None of them knew what came after its own day."""

    # Days from the night to today.
    age: Integers
    lead: Integers
    low: Floats
    median: Floats
    high: Floats
    sold: Floats

    def only(self, rows: Flags) -> "Record":
        return Record(*(values[rows] for values in vars(self).values()))

    @property
    def was_in_doubt(self) -> Flags:
        """A closed season is easy to get right, and would excuse too narrow an interval for the open one."""
        return np.asarray((self.high > _ROUNDING) | (self.sold > 0))


def conformal_factors(record: Record) -> Floats:
    """For each of `PAST_LEADS`, how much wider the interval had to be. Later nights count more."""
    rows = record.was_in_doubt
    if not rows.any():
        return np.ones(len(PAST_LEADS))
    error = record.sold - record.median
    allowed = np.where(error > 0, record.high - record.median, record.median - record.low)
    needed = ((np.abs(error) - _ROUNDING) / (allowed + 0.05))[rows]
    recency = 0.5 ** (record.age[rows] / _HALF_LIFE)
    factors = []
    for lead in PAST_LEADS:
        weights = recency * _nearness(record.lead[rows], lead) / _nearness(PAST_LEADS, lead).sum()
        found = np.quantile(needed, _COVERAGE, weights=weights, method="inverted_cdf")
        nights = weights.sum()
        factors.append(np.clip(found, *_LEAST_AND_MOST) ** (nights / (nights + _DOUBT)))
    return np.array(factors)


def recent_lean(record: Record) -> float:
    """By how many half-widths of the interval the last nights sold more than was forecast."""
    rows = record.was_in_doubt & (record.lead >= 7) & (record.lead <= 120)
    surprise = (record.sold - record.median) / ((record.high - record.low) / 2 + _ROUNDING)
    weights = 0.5 ** (record.age[rows] / _RECENT_HALF_LIFE) / max(len(np.unique(record.lead[rows])), 1)
    return float(weights @ surprise[rows].clip(-3, 3) / (weights.sum() + _RECENT_DOUBT))


def calibrated(
    network: Floats, rooms: Floats, leads: Integers, factors: Floats, lean: float
) -> tuple[Floats, Floats]:
    """The low and the high bound for `rooms`. `network` has rows for low, median and high."""
    low, median, high = network
    factor = np.interp(leads, PAST_LEADS, factors)
    below = (median - low) * factor * (1 + _WIDENING * max(-lean, 0))
    above = (high - median) * factor * (1 + _WIDENING * max(lean, 0))
    # The widths were measured around the network's median, and the forecast has moved away from that.
    middle = (median + rooms) / 2
    return middle - below, middle + above


def _nearness(leads: Integers, lead: int) -> Floats:
    return np.asarray(np.exp(-((np.log(leads / lead) / _NEARBY_LEADS) ** 2)))
