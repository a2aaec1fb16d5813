"""Each booking's chance of still being there on the night."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder

from forecasting.methods.booking_history import HORIZON, LABELS, YEAR, Flags, Floats, History, Integers

# Days still to go until arrival, at which the chance is learnt. Between them it is interpolated.
_STAGES = np.array([0, 1, 3, 7, 14, 30, 60, 100, 180, HORIZON])
_ROWS_PER_STAGE = 12_000
_MOST_LABELS = 20
_FEWEST_CANCELLED = 50


class Cancellations:
    """A logistic model of past bookings, seen at each stage at which they were still on the books."""

    def __init__(self, history: History, training_nights: Integers) -> None:
        self._labels = {name: _commonest(history.nights[name]) for name in LABELS}
        is_past = np.isin(history.night, training_nights)
        chosen = []
        for stage in _STAGES[1:]:
            lead = stage + history.into_stay
            alive = np.flatnonzero(is_past & (history.last_lead <= lead) & (history.booked_ahead >= lead))
            chosen.append(alive[:: len(alive) // _ROWS_PER_STAGE + 1])
        rows = np.concatenate(chosen)
        stages = np.repeat(_STAGES[1:], [len(part) for part in chosen])
        is_kept = history.is_kept[rows]
        self._overall = (is_kept.sum() + 1) / (len(rows) + 1)
        self._model = None
        if min(is_kept.sum(), (~is_kept).sum()) >= _FEWEST_CANCELLED:
            # A group's rooms go together, so they say less than as many single bookings.
            years_old = (history.today - history.night[rows]) / YEAR
            weights = 0.5**years_old / np.sqrt(history.party[rows])
            self._encoder = OneHotEncoder(handle_unknown="ignore")
            table = self._encoder.fit_transform(self._traits(history, rows, stages))
            self._model = LogisticRegression(C=0.03, max_iter=300).fit(table, is_kept, sample_weight=weights)

    @property
    def is_learnt(self) -> bool:
        """If not, there were too few cancellations, and every booking gets one rough chance."""
        return self._model is not None

    def weighted_curves(self, history: History, *chosen: Flags) -> list[Floats]:
        """For each choice of rows, the booking curves with every room weighted by its chance."""
        chances = self._chances(history)
        tables = [np.zeros_like(history.books) for _ in chosen]
        rows = np.flatnonzero(history.night >= 0)
        for lead in range(HORIZON + 1):
            rows = rows[history.booked_ahead[rows] >= lead]
            alive = rows[history.last_lead[rows] <= lead]
            chance = _at(chances, history.booking[alive], lead - history.into_stay[alive])
            for table, is_chosen in zip(tables, chosen, strict=True):
                table[:, lead] = np.bincount(history.night[alive], chance * is_chosen[alive], history.length)
        return tables

    def chance_today(self, history: History) -> Floats:
        """For each row; 0 if it is released."""
        to_go = history.night - history.into_stay - history.today
        return _at(self._chances(history), history.booking, to_go) * history.is_kept

    def chances_at(self, history: History, *leads: int) -> list[Floats]:
        """For each lead, each row's chance if it was on the books so many days before its night."""
        chances = self._chances(history)
        return [_at(chances, history.booking, lead - history.into_stay) for lead in leads]

    def _chances(self, history: History) -> Floats:
        """Bookings by stages. Guests who have arrived stay."""
        first = np.unique(history.booking, return_index=True)[1]
        early = (history.booked_ahead - history.into_stay)[first]
        chances = np.full((len(first), len(_STAGES)), self._overall)
        chances[:, 0] = 1
        if not self._model:
            return chances
        for place in range(1, len(_STAGES)):
            chances[:, place] = chances[:, place - 1]
            booked = np.flatnonzero(early > _STAGES[place - 1])
            if len(booked):
                traits = self._traits(history, first[booked], np.full(len(booked), _STAGES[place]))
                chances[booked, place] = self._model.predict_proba(self._encoder.transform(traits))[:, 1]
        return chances

    def _traits(self, history: History, rows: Integers, stage: Integers) -> Integers:
        nights = history.nights.iloc[rows]
        labels = [known.get_indexer(pd.Index(nights[name])) + 1 for name, known in self._labels.items()]
        days_early = (history.booked_ahead - history.into_stay)[rows]
        early = np.digitize(days_early, (3, 14, 30, 60, 100, 150, 220))
        age = np.digitize(days_early - stage, (3, 10, 30, 90))
        length = np.digitize((nights.departure - nights.arrival).dt.days, (2, 4, 7, 8, 14))
        party = np.digitize(history.party[rows], (2, 3, 6, 15))
        segment = labels[0]
        customer = labels[2]
        alone = [*labels, length, nights.adults.clip(1, 3), nights.children > 0, early, age, stage, party]
        pairs = [(segment, other) for other in (stage, customer, early, party, length)] + [(party, stage)]
        # Each pair of categories becomes one category.
        crossed = [1000 * one + other for one, other in pairs]
        return np.column_stack([*alone, *crossed]).astype(np.int64)


def _at(chances: Floats, bookings: Integers, days_to_go: Integers) -> Floats:
    place = np.interp(days_to_go, _STAGES, np.arange(len(_STAGES)))
    below = np.minimum(place.astype(int), len(_STAGES) - 2)
    beyond = place - below
    return np.asarray(chances[bookings, below] * (1 - beyond) + chances[bookings, below + 1] * beyond)


def _commonest(labels: pd.Series) -> pd.Index:
    counts = {name: count for name, count in labels.value_counts().items() if count}
    return pd.Index(sorted(counts, key=lambda name: (-counts[name], name))[:_MOST_LABELS], dtype=object)
