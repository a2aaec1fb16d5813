"""Rooms on the books, less expected cancellations, plus learnt pickup."""

from dataclasses import dataclass

import holidays
import numpy as np
import pandas as pd
from sklearn.ensemble import ExtraTreesRegressor

from forecasting.methods.base import Forecast
from forecasting.methods.cancellations import Survival
from forecasting.methods.history import HORIZON, YEAR, Floats, History, Integers
from forecasting.methods.intervals import ErrorBands
from forecasting.methods.thin_history import from_thin_history, thin_history_basis

MIN_LESSONS = 56
_LEADS = np.array([1, 2, 3, 5, 7, 10, 14, 21, 28, 38, 50, 65, 90, 120, 160, 210, 280, 365])
_FOLDS, _FOLD_DAYS = 4, 91
# Keeps the share finite on nights that are full already.
_SLACK = 0.05


@dataclass(frozen=True)
class _Cases:
    features: Floats
    firm: Floats
    open_rooms: Floats


class Pickup:
    """Extra trees learn which share of a night's open rooms still sells."""

    def __init__(self, history: History) -> None:
        self._trees: ExtraTreesRegressor | None = None
        if len(history.lessons) < MIN_LESSONS:
            self.basis = thin_history_basis(history)
            return
        self.basis = (
            f"The rooms on the books, less expected cancellations, plus pickup learnt from "
            f"{len(history.lessons):,} past nights."
        )
        if len(history.lessons) < YEAR:
            self.basis += " That is less than a year, so the seasons still to come are not known."
        self._survival = Survival(history)
        nights, leads = np.repeat(history.lessons, len(_LEADS)), np.tile(_LEADS, len(history.lessons))
        cases = self._cases(history, nights, leads)
        shares = (history.books[nights, 0] - cases.firm) / cases.open_rooms
        self._trees = _fit(cases, shares, np.arange(len(shares)))
        # Errors on whole stretches of nights that the trees did not see stand in for the future's.
        stretch = min(_FOLD_DAYS, len(history.lessons) // _FOLDS)
        fold = np.repeat(np.arange(len(history.lessons)) // stretch % (_FOLDS + 1), len(_LEADS))
        errors = np.zeros(len(shares))
        for number in np.unique(fold):
            unseen = fold == number
            trees = _fit(cases, shares, np.flatnonzero(~unseen))
            errors[unseen] = shares[unseen] - trees.predict(cases.features[unseen])
        self._bands = ErrorBands(leads, errors * np.sqrt(cases.open_rooms))

    def forecast(self, history: History, horizon: int) -> Forecast:
        if self._trees is None:
            return from_thin_history(history, horizon)
        nights, leads = history.ahead(horizon)
        cases = self._cases(history, nights, leads)
        rooms = np.clip(cases.firm + cases.open_rooms * self._trees.predict(cases.features), 0, history.rooms)
        below, above = self._bands.at(leads) * np.sqrt(cases.open_rooms)
        return Forecast(rooms, np.maximum(rooms - below, 0), np.minimum(rooms + above, history.rooms))

    def _cases(self, history: History, nights: Integers, leads: Integers) -> _Cases:
        firm = self._survival.firm_books(history) / history.rooms

        def seen(shift: int, earlier: int = 0) -> Floats:
            """Another night's books on the day of the forecast, or some days before it."""
            other = np.clip(nights + shift, 0, history.length - 1)
            return np.asarray(firm[other, np.clip(leads + other - nights + earlier, 0, HORIZON)])

        own, week = seen(0), np.mean([seen(shift) for shift in range(-3, 4)], axis=0)
        dates = history.dates[nights]
        season = 2 * np.pi * dates.day_of_year.to_numpy() / 365.25
        features = [
            np.log(leads),
            own,
            week,
            own - week,
            week - np.mean([seen(shift, 14) for shift in range(-3, 4)], axis=0),
            dates.day_of_week.to_numpy(),
            np.isin(dates.day_of_week, (4, 5)),
            np.sin(season),
            np.cos(season),
            _eves_of_holidays(history)[nights],
        ]
        open_rooms = (np.maximum(1 - own, 0) + _SLACK) * history.rooms
        return _Cases(np.column_stack(features), own * history.rooms, open_rooms)


def _fit(cases: _Cases, shares: Floats, rows: Integers) -> ExtraTreesRegressor:
    trees = ExtraTreesRegressor(n_estimators=80, min_samples_leaf=8, max_features=0.6, random_state=0)
    return trees.fit(cases.features[rows], shares[rows], sample_weight=cases.open_rooms[rows])


def _eves_of_holidays(history: History) -> Floats:
    """Holidays on the two days after each night."""
    if history.country not in holidays.list_supported_countries():
        return np.zeros(history.length)
    years = range(history.start.year, history.dates[-1].year + 2)
    days = pd.to_datetime(list(holidays.country_holidays(history.country, years=years)))
    next_day, day_after = ((history.dates + pd.Timedelta(days=gap)).isin(days) for gap in (1, 2))
    return next_day.astype(np.float64) + day_after
