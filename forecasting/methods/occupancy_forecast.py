"""`auto`: the rooms on the books, less expected cancellations, plus the pickup that its members expect."""

from typing import Any

import numpy as np

from forecasting.methods.base import Forecast
from forecasting.methods.booking_history import YEAR, Floats, History
from forecasting.methods.cancellations import Cancellations
from forecasting.methods.closed_seasons import closed_season
from forecasting.methods.events_and_crises import Effects, unusual_nights
from forecasting.methods.growth import at_todays_level, yearly_growth
from forecasting.methods.intervals import ErrorBands
from forecasting.methods.last_years_share import last_years_share
from forecasting.methods.occupancy_series import SERIES_MEMBERS, series_member
from forecasting.methods.remarks import Remark
from forecasting.methods.thin_history import MIN_TRAINING_NIGHTS, from_thin_history, thin_history_remarks
from forecasting.methods.tree_and_network_inputs import Cases, Curves
from forecasting.methods.weights import Weights

_LEADS = np.array([1, 2, 3, 5, 7, 10, 14, 21, 28, 38, 50, 65, 90, 120, 160, 210, 280, 365])
_FOLDS = 5
_FOLD_DAYS = 91
_LAST_YEAR = "last year's share"


class OccupancyForecaster:
    """Weights, effects and the interval come from past origins, forecast without the nights in question."""

    def __init__(self, history: History) -> None:
        self._usual = history.training_nights[~unusual_nights(history)[history.training_nights]]
        if len(self._usual) < MIN_TRAINING_NIGHTS:
            self._usual = history.training_nights
        # For each range of leads, the members' weights and their errors in rooms.
        self.members: list[dict[str, Any]] = []
        self._has_learnt = len(self._usual) >= MIN_TRAINING_NIGHTS
        if self._has_learnt:
            self._learn(history)
        self.remarks = self._remarks(history) if self._has_learnt else thin_history_remarks(history)
        self.basis = " ".join(map(str, self.remarks))

    def forecast(self, history: History, horizon: int) -> Forecast:
        if not self._has_learnt:
            return from_thin_history(history, horizon)
        curves = Curves(history, self._cancellations)
        nights, leads = history.ahead(horizon)
        cases = curves.cases(nights, leads)
        guesses = {name: _rooms(cases, predict(cases)) for name, predict in self._predictors.items()}
        guesses |= self._untrained(curves, cases, self._weights.in_use())
        rooms = self._effects.on(history, nights, leads, self._weights.combine(guesses, leads))
        ceiling = history.capacity[nights] * ~closed_season(history, horizon)
        shares = np.array([rooms, *self._bands.around(cases, rooms)])
        return Forecast(*np.clip(history.rooms * shares, 0, ceiling))

    def chance_today(self, history: History) -> Floats:
        """Each row's chance of being kept. With too little to learn from, no cancellation is expected."""
        if not self._has_learnt:
            return history.is_kept.astype(np.float64)
        return self._cancellations.chance_today(history)

    def _learn(self, history: History) -> None:
        # torch takes seconds to load, which a new property should not wait for.
        from forecasting.methods.trees_and_networks import near_and_far, network, trees

        self._cancellations = Cancellations(history, self._usual)
        curves = Curves(history, self._cancellations)
        training_nights = history.training_nights
        learners = (trees, network)
        cases = curves.cases(np.repeat(training_nights, len(_LEADS)), np.tile(_LEADS, len(training_nights)))
        self._growth = yearly_growth(history, self._usual)
        levelled = at_todays_level(cases, self._growth)
        is_usual = np.isin(cases.night, self._usual)
        self._predictors = {each.__name__: near_and_far(each, levelled.only(is_usual)) for each in learners}

        # Neighbouring nights are alike, so whole stretches are held out together.
        stretch = min(_FOLD_DAYS, len(self._usual) // (_FOLDS - 1))
        fold = np.searchsorted(self._usual, cases.night) // stretch % _FOLDS
        guesses = {each.__name__: np.zeros(len(fold)) for each in learners}
        for number in np.unique(fold):
            unseen = fold == number
            for each in learners:
                predict = near_and_far(each, levelled.only(is_usual & ~unseen))
                shares = predict(levelled.only(unseen))
                guesses[each.__name__][unseen] = _rooms(cases.only(unseen), shares)
        guesses |= self._untrained(curves, cases, {_LAST_YEAR, *SERIES_MEMBERS})

        usual = cases.only(is_usual)
        fair = {name: guess[is_usual] for name, guess in guesses.items()}
        self._weights = Weights(fair, usual.sold, usual.night, usual.lead)
        combined = self._weights.combine(guesses, cases.lead)
        self._effects = Effects(history, training_nights, _LEADS, combined.reshape(len(training_nights), -1))
        self._bands = ErrorBands(usual, combined[is_usual])
        for band, weights in self._weights.by_band.items():
            for name, weight in weights.items():
                rows = (usual.lead >= band.first) & (usual.lead <= band.last) & np.isfinite(fair[name])
                error = history.rooms * np.abs(fair[name] - usual.sold)[rows].mean() if rows.any() else None
                self.members.append({"name": name, "leads": str(band), "weight": weight, "error": error})

    def _untrained(self, curves: Curves, cases: Cases, wanted: set[str]) -> dict[str, Floats]:
        guesses = {_LAST_YEAR: last_years_share(curves, cases, self._usual)}
        for name in SERIES_MEMBERS:
            if name in wanted:
                guesses[name] = series_member(name, curves, cases)
        return {name: np.clip(guess, 0, cases.capacity) for name, guess in guesses.items()}

    def _remarks(self, history: History) -> list[Remark]:
        learnt = Remark(
            "pickup_learnt",
            "The rooms on the books, less expected cancellations, plus pickup learnt from "
            "{nights:,} past nights.",
            nights=len(self._usual),
        )
        remarks = [learnt]
        if len(history.training_nights) < YEAR:
            remarks.append(
                Remark(
                    "under_a_year", "That is less than a year, so the seasons still to come are not known."
                )
            )
        if abs(self._growth - 1) >= 0.05:
            remarks.append(
                Remark(
                    "demand_shifted",
                    "Demand has shifted, so last year's nights count as {shift:+.0%}.",
                    shift=self._growth - 1,
                )
            )
        return remarks


def _rooms(cases: Cases, shares: Floats) -> Floats:
    return np.clip(cases.firm + cases.open_rooms * shares, 0, cases.capacity)
