"""Rooms on the books, less expected cancellations, plus learnt pickup."""

import numpy as np

from forecasting.methods.base import Forecast
from forecasting.methods.cancellations import Survival
from forecasting.methods.cases import cases_of
from forecasting.methods.history import YEAR, Floats, History
from forecasting.methods.intervals import ErrorBands
from forecasting.methods.thin_history import from_thin_history, thin_history_basis

MIN_LESSONS = 56
_LEADS = np.array([1, 2, 3, 5, 7, 10, 14, 21, 28, 38, 50, 65, 90, 120, 160, 210, 280, 365])
_FOLDS, _FOLD_DAYS = 4, 91
# At a lead where a learner errs this many times as much as the other, it gets no weight.
_LEFT_OUT_FROM = 2


class Pickup:
    """The learners' weights and the interval come from stretches of nights that they did not see."""

    def __init__(self, history: History) -> None:
        self._has_learnt = len(history.lessons) >= MIN_LESSONS
        if not self._has_learnt:
            self.basis = thin_history_basis(history)
            return
        # torch takes seconds to load, which a new property should not wait for.
        from forecasting.methods.learners import network, trees

        self.basis = (
            f"The rooms on the books, less expected cancellations, plus pickup learnt from "
            f"{len(history.lessons):,} past nights."
        )
        if len(history.lessons) < YEAR:
            self.basis += " That is less than a year, so the seasons still to come are not known."
        self._survival, learners = Survival(history), (trees, network)
        nights, leads = np.repeat(history.lessons, len(_LEADS)), np.tile(_LEADS, len(history.lessons))
        cases = cases_of(history, self._survival.firm_books(history), nights, leads)
        shares = (history.books[nights, 0] / history.rooms - cases.firm) / cases.open_rooms
        self._predictors = [learn(cases, shares) for learn in learners]
        stretch = min(_FOLD_DAYS, len(history.lessons) // _FOLDS)
        fold = np.repeat(np.arange(len(history.lessons)) // stretch % (_FOLDS + 1), len(_LEADS))
        errors = np.zeros((len(learners), len(shares)))
        for unseen in (fold == number for number in np.unique(fold)):
            guesses = [learn(cases.only(~unseen), shares[~unseen])(cases.only(unseen)) for learn in learners]
            errors[:, unseen] = shares[unseen] - guesses
        self._weights = _weights(
            np.abs(errors * cases.open_rooms).reshape(len(learners), -1, len(_LEADS)).mean(axis=1)
        )
        combined = (errors * np.tile(self._weights, len(history.lessons))).sum(axis=0)
        self._bands = ErrorBands(leads, combined * np.sqrt(cases.open_rooms))

    def forecast(self, history: History, horizon: int) -> Forecast:
        if not self._has_learnt:
            return from_thin_history(history, horizon)
        nights, leads = history.ahead(horizon)
        cases = cases_of(history, self._survival.firm_books(history), nights, leads)
        pairs = zip(self._predictors, self._weights, strict=True)
        share = sum(predict(cases) * np.interp(leads, _LEADS, weights) for predict, weights in pairs)
        full = np.clip(cases.firm + cases.open_rooms * share, 0, 1)
        below, above = self._bands.at(leads) * np.sqrt(cases.open_rooms)
        return Forecast(*(history.rooms * np.clip([full, full - below, full + above], 0, 1)))


def _weights(errors: Floats) -> Floats:
    """From each learner's mean error at each lead."""
    errors = errors + 1e-9
    weights = np.where(errors < _LEFT_OUT_FROM * errors.min(axis=0), 1 / errors, 0)
    return np.asarray(weights / weights.sum(axis=0))
