"""Training a calibrated classifier, and keeping it without pickle."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import sklearn
import skops.io
from numpy.typing import NDArray
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import HistGradientBoostingClassifier, VotingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from inquiries.scoring.features import CATEGORIES, features
from inquiries.scoring.outcomes import settled_outcomes

# With no history, one request in ten is taken to book. That guess weighs as much as 20 requests.
PRIOR, PRIOR_WEIGHT = 0.1, 20
MIN_REQUESTS, MIN_PER_OUTCOME = 200, 25
MAX_REQUESTS = 100_000
# Beyond what skops trusts by itself.
_TRUSTED = [
    "numpy.dtype",
    "sklearn.calibration._CalibratedClassifier",
    "sklearn.calibration._SigmoidCalibration",
    "sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor",
    "sklearn.utils._bunch.Bunch",
]


def _logistic() -> Any:
    return LogisticRegression(C=0.3, max_iter=1000)


def _boosting() -> Any:
    return HistGradientBoostingClassifier(
        learning_rate=0.04,
        max_iter=150,
        max_depth=4,
        min_samples_leaf=40,
        early_stopping=False,
        random_state=0,
    )


def _both() -> Any:
    return VotingClassifier([("logistic", _logistic()), ("boosting", _boosting())], voting="soft")


# `auto` is what the nightly job publishes.
METHODS: dict[str, Callable[[], Any] | None] = {
    "auto": _both,
    "logistic": _logistic,
    "boosting": _boosting,
    "base_rate": None,
}


class OutdatedModel(Exception):
    """The stored model does not fit this release, and must be trained again."""


@dataclass(frozen=True)
class Scorer:
    base_rate: float
    basis: str
    classifier: Any = None

    def chances(self, requests: pd.DataFrame) -> NDArray[np.float64]:
        if self.classifier is None or requests.empty:
            return np.full(len(requests), self.base_rate)
        known = features(requests)
        if list(known.columns) != list(self.classifier.feature_names_in_):
            raise OutdatedModel("it was trained on other features")
        return np.asarray(self.classifier.predict_proba(known)[:, 1])

    def to_bytes(self) -> bytes:
        return bytes(skops.io.dumps({"sklearn": sklearn.__version__, **vars(self)}))

    @classmethod
    def from_bytes(cls, data: bytes) -> "Scorer":
        try:
            stored = skops.io.loads(data, trusted=_TRUSTED)
        except Exception as error:
            raise OutdatedModel(str(error)) from error
        if stored.pop("sklearn") != sklearn.__version__:
            raise OutdatedModel("it was trained with another version of scikit-learn")
        return cls(**stored)


def train(requests: pd.DataFrame, now: pd.Timestamp, method: str = "auto") -> Scorer:
    """Learns from what was known before `now`."""
    requests = requests[requests.received_at < now].sort_values(["received_at", "reference"])
    booked = settled_outcomes(requests, now).tail(MAX_REQUESTS)
    count, bookings = len(booked), int(booked.sum())
    base_rate = (bookings + PRIOR * PRIOR_WEIGHT) / (count + PRIOR_WEIGHT)
    make = METHODS[method]
    if make is None or count < MIN_REQUESTS or min(bookings, count - bookings) < MIN_PER_OUTCOME:
        return Scorer(
            base_rate,
            f"Too little history to tell requests apart ({count:,} settled, {bookings:,} booked), "
            f"so each gets {base_rate:.0%}: an assumed {PRIOR:.0%}, moved towards what has been seen.",
        )
    known = features(requests).loc[booked.index]
    numbers = make_pipeline(SimpleImputer(add_indicator=True, keep_empty_features=True), StandardScaler())
    names = OneHotEncoder(
        handle_unknown="infrequent_if_exist", min_frequency=20, max_categories=25, sparse_output=False
    )
    columns = ColumnTransformer([("names", names, CATEGORIES)], remainder=numbers)
    # Unshuffled folds are stretches of time, so one guest's burst of requests stays in one fold.
    classifier = CalibratedClassifierCV(make_pipeline(columns, make()), cv=5, ensemble=False).fit(
        known, booked
    )
    return Scorer(
        base_rate,
        f"Learnt from {count:,} settled requests, of which {bookings / count:.0%} booked.",
        classifier,
    )
