"""Closed seasons: weeks without a guest, year after year, are forecast as zero."""

import numpy as np
import pandas as pd

from forecasting.methods.booking_history import YEAR, Flags, History, year_before
from forecasting.methods.events_and_crises import unusual_nights

_SHORTEST_CLOSURE = 21


def weeks_without_a_guest(history: History) -> Flags:
    """For each past night."""
    empty = pd.Series((history.sold == 0) & ~unusual_nights(history)[: history.today + 1])
    empty_in_a_row = empty.groupby((~empty).cumsum()).transform("sum")
    return (empty & (empty_in_a_row >= _SHORTEST_CLOSURE)).to_numpy()


def closed_season(history: History, horizon: int) -> Flags:
    """The coming nights that lay in weeks without a guest in each of the last two years, as far as those
    are on record, and have no booking near them. A crisis closes no season.
    """
    nights, leads = history.ahead(horizon)
    before = year_before(nights, leads)
    was_shut = weeks_without_a_guest(history)
    shut_last_year = (before >= 0) & was_shut[before.clip(0)]
    not_open_the_year_before = (before < YEAR) | was_shut[(before - YEAR).clip(0)]
    is_habit = shut_last_year & not_open_the_year_before
    booked_nearby = pd.Series(history.books[:, 0]).rolling(15, 1, center=True).sum().to_numpy()[nights]
    return np.asarray(is_habit & (booked_nearby == 0))
