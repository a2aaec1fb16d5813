"""The members of `auto`, fitted to one hotel and joined into one forecast with its interval."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from forecasting.methods.base import Forecast
from forecasting.methods.blend import COMPARED_NIGHTS, tuned_by_lead, weight_of_own_learner
from forecasting.methods.booking_history import Floats, History
from forecasting.methods.cancellations import Cancellations
from forecasting.methods.closed_seasons import closed_season, weeks_without_a_guest
from forecasting.methods.events_and_crises import Effects, crisis_nights, usual_nights
from forecasting.methods.intervals import RECENT_NIGHTS, Record, calibrated, conformal_factors, recent_lean
from forecasting.methods.lead_ranges import BANDS
from forecasting.methods.own_learners import OwnLearners
from forecasting.methods.past_forecasts import PastForecasts
from forecasting.methods.pretrained import forecasts as network
from forecasting.methods.requests_and_searches import RequestsAndSearches
from forecasting.methods.weighted_books import WeightedBooks

_PRETRAINED = "pretrained"


class Members:
    """The pretrained network has never seen the hotel, so its forecasts from past days are an honest record.

    The interval, the effects of events, and the weight of requests and searches are all learnt from that.
    """

    def __init__(self, history: History) -> None:
        usual = usual_nights(history)
        self.cancellations = Cancellations(history, usual)
        books = WeightedBooks(history, self.cancellations)
        asked = network.questions(books, *network.at_past_leads(books, history.training_nights))
        self._effects = Effects(history, _medians(history, _record(history, asked)))
        asked = asked.only(np.isin(asked.night, usual))
        self._record = _record(history, asked)
        # A closure that nobody entered says nothing of how much an open night varies.
        closed_by_surprise = weeks_without_a_guest(history)[asked.night] & (self._record.low >= 1)
        self._factors = conformal_factors(self._record.only(~closed_by_surprise))
        self.past_forecasts = _medians(history, self._record)
        self.requests_and_searches = RequestsAndSearches(history, self.past_forecasts)
        self._tuned = network.tuned_network(asked, self._record.sold, history.today)
        self._own_learners = OwnLearners(books, usual)

    def forecast(self, history: History, horizon: int) -> Forecast:
        books = WeightedBooks(history, self.cancellations)
        nights, leads = history.ahead(max(horizon, COMPARED_NIGHTS))
        asked = network.questions(books, nights, leads)
        untuned = network.answers(network.pretrained_network(), asked)
        tuned = tuned_by_lead(untuned, network.answers(self._tuned, asked), leads)
        guesses = self._own_learners.rooms(books, nights, leads)
        weights = {name: weight_of_own_learner(tuned, guess) for name, guess in guesses.items()}
        weights = {_PRETRAINED: 1 - np.sum(list(weights.values()), axis=0), **weights}
        guesses[_PRETRAINED] = tuned[1]
        rooms = np.sum([weights[name] * guess for name, guess in guesses.items()], axis=0)
        bounds = calibrated(untuned, rooms, leads, self._factors, _recent_lean(books))

        figures = np.array([rooms, *bounds]) + self.requests_and_searches.correction(history, nights, leads)
        figures = self._effects.on(history, nights, leads, figures)
        # Only a crisis can take more from the books than their usual cancellations.
        figures[0] = np.maximum(
            figures[0], books.sure_to_stay(nights, leads) * ~crisis_nights(history)[nights]
        )
        ceiling = history.capacity[nights] * ~closed_season(history, len(nights))
        rooms, low, high = figures.clip(0, ceiling)[:, :horizon]
        members = [*self._weights_and_errors(weights), *self.requests_and_searches.members]
        # Rooms are sold whole.
        return Forecast(rooms, np.minimum(low.round(), rooms), np.maximum(high.round(), rooms), members)

    def _weights_and_errors(self, weights: dict[str, Floats]) -> Iterator[dict[str, Any]]:
        """The hotel's own learners have learnt the past nights, so they have no honest error there."""
        record = self._record
        errors = np.abs(record.sold - record.median)
        bands = [band for band in BANDS if band.first <= len(weights[_PRETRAINED])]
        for name, by_night in weights.items():
            for band in bands:
                weight = float(by_night[band.first - 1 : band.last].mean())
                rows = (record.lead >= band.first) & (record.lead <= band.last)
                error = float(errors[rows].mean()) if name == _PRETRAINED and rows.any() else None
                yield {"name": name, "leads": str(band), "weight": weight, "error": error}


def _record(history: History, asked: network.Questions) -> Record:
    low, median, high = network.answers(network.pretrained_network(), asked)
    return Record(history.today - asked.night, asked.lead, low, median, high, history.sold[asked.night])


def _medians(history: History, record: Record) -> PastForecasts:
    return PastForecasts(history.today - record.age, record.lead, record.median, record.sold)


def _recent_lean(books: WeightedBooks) -> float:
    usual = usual_nights(books.history)
    nights, leads = network.at_past_leads(books, usual[usual > books.history.today - RECENT_NIGHTS])
    if not len(nights):
        return 0
    return recent_lean(_record(books.history, network.questions(books, nights, leads)))
