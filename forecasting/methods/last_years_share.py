"""The member that repeats last year's share of the open rooms. It gives shares of the hotel, or NaN."""

import numpy as np

from forecasting.methods.booking_history import Floats, Integers, year_before
from forecasting.methods.resale_share import RESALE_SHARE
from forecasting.methods.tree_and_network_inputs import Cases, Curves

# The same weekday in the weeks around, and the nights to either side.
_NEIGHBOURS = {0: 3, -7: 2, 7: 2, -14: 1, 14: 1, -1: 1, 1: 1}


def last_years_share(curves: Curves, cases: Cases, usual: Integers) -> Floats:
    """As large a share of the open rooms sells as did around that night a year ago."""
    before = year_before(cases.night, cases.lead + 14)
    won = 0.0
    left = 0.0
    is_usual = np.isin(np.arange(curves.history.length), usual)
    for shift, weight in _NEIGHBOURS.items():
        other = (before + shift).clip(0)
        firm = curves.firm[other, cases.lead]
        counted = weight * is_usual[other]
        won += counted * (curves.firm[other, 0] - firm)
        capacity = curves.history.capacity[other] / curves.history.rooms
        left += counted * (np.maximum(capacity - firm, 0) + RESALE_SHARE)
    share = np.where(is_usual[before.clip(0)], won / np.maximum(left, 1e-9), np.nan)
    return np.asarray(cases.firm + cases.open_rooms * share)
