"""The combination's members that need no training. Each gives shares of the hotel, or NaN where it cannot."""

from contextlib import suppress

import numpy as np

from forecasting.methods.history import HORIZON, Floats, Integers, year_before
from forecasting.methods.occupancy_series import series_forecast
from forecasting.methods.resale_share import SLACK
from forecasting.methods.series.task import NotApplicable
from forecasting.methods.training_cases import Cases, Curves

SERIES_MEMBERS = ("theta", "stl", "arima_adjusted")
# The same weekday in the weeks around, and the nights to either side.
_NEIGHBOURS = {0: 3, -7: 2, 7: 2, -14: 1, 14: 1, -1: 1, 1: 1}
_PAST_ORIGINS = 8
_DAYS_APART = 42
_SHORTEST_SERIES = 56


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
        left += counted * (np.maximum(capacity - firm, 0) + SLACK)
    share = np.where(is_usual[before.clip(0)], won / np.maximum(left, 1e-9), np.nan)
    return np.asarray(cases.firm + cases.open_rooms * share)


def series_member(name: str, curves: Curves, cases: Cases) -> Floats:
    """Each case gets the forecast from the last of a few origins that is not after its own."""
    history = curves.history
    made_on = cases.night - cases.lead
    guesses = np.full(len(made_on), np.nan)
    for origin in range(history.today, _SHORTEST_SERIES, -_DAYS_APART)[:_PAST_ORIGINS]:
        steps = cases.night - origin
        rows = (made_on >= origin) & (made_on < origin + _DAYS_APART) & (steps <= HORIZON)
        if rows.any():
            with suppress(NotApplicable):
                path = series_forecast(name, history, origin, int(steps[rows].max())).rooms
                guesses[rows] = path[steps[rows] - 1] / history.rooms
    return np.asarray(np.maximum(guesses, cases.firm))
