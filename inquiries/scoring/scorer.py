"""Training a calibrated scorer, judging it against the last one, and keeping it without pickle."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
import sklearn
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from inquiries.scoring import storage
from inquiries.scoring.assumed_rate import (
    FEWEST_TO_JUDGE,
    STRETCHES,
    base_rate_of,
    count_of_rarer_outcome,
    is_enough,
)
from inquiries.scoring.classifiers import Recipe, Scores, fit, scores_of
from inquiries.scoring.features import TOPICS, features
from inquiries.scoring.outcomes import settled_outcomes
from inquiries.scoring.text_score import learn_wording, with_wording

MAX_REQUESTS = 100_000
_TYPICAL_ROWS = 12

# A model of the message's words, or None, and a classifier.
Ranker = tuple[Any, Any]


class OutdatedModel(Exception):
    """The stored model does not fit this release, and must be trained again."""


@dataclass(frozen=True)
class Scorer:
    base_rate: float
    basis: Literal["too_little_history", "no_difference", "learnt"]
    # How many settled requests it saw, and how many of those booked.
    settled: int = 0
    booked: int = 0
    ranker: Ranker | None = None
    # Slope and intercept, from a score to the log-odds of booking.
    calibration: tuple[float, float] = (1.0, 0.0)
    # The same recipe, trained only on requests before `trial_from`. Later ones can judge it fairly.
    trial: Ranker | None = None
    trial_from: str = ""
    # The features of some past requests, against which a new one is explained.
    typical: list[dict[str, Any]] | None = None

    def chances(self, requests: pd.DataFrame) -> Scores:
        return self.chances_from(features(requests))

    def chances_from(self, known: pd.DataFrame) -> Scores:
        if self.ranker is None or known.empty:
            return np.full(len(known), self.base_rate)
        slope, intercept = self.calibration
        return np.asarray(expit(slope * _rank(self.ranker, known) + intercept))

    def effects(self, requests: pd.DataFrame, of: "pd.Index[Any]") -> pd.DataFrame:
        """By topic: how far the log-odds of those requests would fall if it were as in typical ones."""
        if self.ranker is None or not self.typical or of.empty:
            return pd.DataFrame(index=of)
        words, classifier = self.ranker
        typical = pd.DataFrame(self.typical)
        known = with_wording(words, features(requests).loc[of])
        own = scores_of(classifier, known)
        repeated = known.loc[of.repeat(len(typical))]
        effects = {}
        for topic, names in TOPICS.items():
            swapped = repeated.assign(**{name: np.tile(typical[name].to_numpy(), len(of)) for name in names})
            others = scores_of(classifier, swapped).reshape(len(of), -1).mean(axis=1)
            effects[topic] = self.calibration[0] * (own - others)
        return pd.DataFrame(effects, index=of)

    def to_bytes(self) -> bytes:
        return storage.to_bytes({"sklearn": sklearn.__version__, **vars(self)})

    @classmethod
    def from_bytes(cls, data: bytes) -> "Scorer":
        try:
            stored = storage.from_bytes(data)
            version = stored.pop("sklearn")
            scorer = cls(**stored)
        except Exception as error:
            raise OutdatedModel(str(error)) from error
        if version != sklearn.__version__:
            raise OutdatedModel("it was trained with another version of scikit-learn")
        todays_features = set().union(*TOPICS.values())
        if scorer.ranker and set(scorer.ranker[1].feature_names_in_) != todays_features:
            raise OutdatedModel("it was trained on other features")
        return scorer


def settled_requests(requests: pd.DataFrame, now: pd.Timestamp) -> tuple[pd.DataFrame, "pd.Series[bool]"]:
    """The features and outcomes of the requests that were settled before `now`, oldest first."""
    requests = requests[requests.received_at < now].sort_values(["received_at", "reference"])
    booked = settled_outcomes(requests, now).tail(MAX_REQUESTS)
    return features(requests).loc[booked.index], booked


def train(requests: pd.DataFrame, now: pd.Timestamp, recipe: Recipe | None = Recipe()) -> Scorer:  # noqa: B008
    """Learns from what was known before `now`. Without a recipe, only the share that books."""
    known, booked = settled_requests(requests, now)
    return train_on(known, booked, requests.received_at, recipe)


def train_on(
    known: pd.DataFrame, booked: "pd.Series[bool]", received: "pd.Series[Any]", recipe: Recipe | None
) -> Scorer:
    count = len(booked)
    bookings = int(booked.sum())
    base_rate = base_rate_of(bookings, count)
    if recipe is None or not is_enough(booked):
        return Scorer(base_rate, "too_little_history", count, bookings)
    # Stretches of time, so that one guest's burst of requests is held out together.
    held_out = np.zeros(count)
    for rows in np.array_split(np.arange(count), STRETCHES):
        trial = _ranker(recipe, known.drop(known.index[rows]), booked.drop(booked.index[rows]))
        held_out[rows] = _rank(trial, known.iloc[rows])
    curve = LogisticRegression(C=100).fit(held_out[:, None], booked)
    slope = float(curve.coef_[0, 0])
    intercept = float(curve.intercept_[0])
    if slope <= 0:
        return Scorer(base_rate, "no_difference", count, bookings)
    ranker = _ranker(recipe, known, booked)
    typical = with_wording(ranker[0], known.sample(_TYPICAL_ROWS, random_state=0))
    return Scorer(
        base_rate,
        "learnt",
        count,
        bookings,
        ranker=ranker,
        calibration=(slope, intercept),
        # The last stretch's, which has seen only what came before it.
        trial=trial,
        trial_from=received[known.index[rows[0]]].isoformat(),
        typical=[{str(name): value for name, value in row.items()} for row in typical.to_dict("records")],
    )


def judge(new: Scorer, old: Scorer, requests: pd.DataFrame, now: pd.Timestamp) -> tuple[float, float] | None:
    """Each one's AUC on the recent requests that neither trial has seen. None if they cannot be compared."""
    if not old.trial:
        return None
    known, booked = settled_requests(requests, now)
    recent = requests.received_at[booked.index] >= pd.Timestamp(max(new.trial_from, old.trial_from))
    if count_of_rarer_outcome(booked[recent]) < FEWEST_TO_JUDGE:
        return None
    return _auc(new.trial, known[recent], booked[recent]), _auc(old.trial, known[recent], booked[recent])


def _auc(ranker: Ranker | None, known: pd.DataFrame, booked: "pd.Series[bool]") -> float:
    """Without a ranker, all requests tie."""
    return float(roc_auc_score(booked, _rank(ranker, known))) if ranker else 0.5


def _ranker(recipe: Recipe, known: pd.DataFrame, booked: "pd.Series[bool]") -> Ranker:
    words, numbers = learn_wording(known, booked)
    return words, fit(recipe, numbers, booked)


def _rank(ranker: Ranker, known: pd.DataFrame) -> Scores:
    return scores_of(ranker[1], with_wording(ranker[0], known))
