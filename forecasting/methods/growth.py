"""Brings past nights to today's level of demand, where that has clearly shifted."""

import numpy as np

from forecasting.methods.booking_history import INCOMPLETE_DAYS, YEAR, Floats, History, Integers
from forecasting.methods.tree_and_network_inputs import Cases

_RECENT_NIGHTS = 84
# As many full nights are added to both years, so that a quiet season's ratio is not taken at its word.
_DOUBT = 10
# In logarithms. The books themselves show a smaller shift; a larger one counts in full.
_IGNORED_UP_TO = 0.15
_IN_FULL_FROM = 0.4
_FULL = 0.97


def yearly_growth(history: History, usual: Integers) -> float:
    """The last weeks against the same ones a year earlier, as a factor. `usual` are nights to go by."""
    recent = usual[usual > max(history.today - _RECENT_NIGHTS, YEAR + INCOMPLETE_DAYS)]
    recent = recent[np.isin(recent - YEAR, usual)]
    doubt = _DOUBT * history.rooms
    shift = np.log((history.sold[recent].sum() + doubt) / (history.sold[recent - YEAR].sum() + doubt))
    believed = np.clip((abs(shift) - _IGNORED_UP_TO) / (_IN_FULL_FROM - _IGNORED_UP_TO), 0, 1)
    return float(np.exp(shift * believed))


def at_todays_level(cases: Cases, growth: float) -> Cases:
    factors: Floats = growth ** (np.minimum(cases.age, YEAR) / YEAR)
    if growth < 1:
        # A night that sold out may have had demand to spare.
        spare = np.clip((_FULL * cases.capacity - cases.sold) / 0.15, 0, 1)
        return cases.scaled(1 - (1 - factors) * spare)
    until_full = _FULL * cases.capacity / np.maximum(cases.sold, cases.firm).clip(min=0.01)
    return cases.scaled(np.minimum(factors, np.maximum(until_full, 1)))
