"""The classifiers, and fitting one to requests."""

import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import logit
from sklearn.compose import ColumnTransformer
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import (
    ExtraTreesClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
    VotingClassifier,
)
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from inquiries.scoring.features import CATEGORIES

Scores = NDArray[np.float64]
# Requests that did not book for each that did. 0 keeps them all.
RATIOS = (1, 2, 3, 5, 0)
# Its time grows with the square of the rows.
SVC_ROWS = 5000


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


# Those of Runggaldier et al. have scikit-learn's defaults, as theirs do, except that the MLP stops early.
PAPER: dict[str, Callable[[], Any]] = {
    "random_forest": lambda: RandomForestClassifier(random_state=0),
    "extra_trees": lambda: ExtraTreesClassifier(random_state=0),
    "naive_bayes": GaussianNB,
    "mlp": lambda: MLPClassifier(early_stopping=True, random_state=0),
    "svc": SVC,
}
DUMMIES: dict[str, Callable[[], Any]] = {
    "most_frequent": lambda: DummyClassifier(strategy="most_frequent"),
    "stratified": lambda: DummyClassifier(strategy="stratified", random_state=0),
}
CLASSIFIERS = {
    "blend": lambda: VotingClassifier([("logistic", _logistic()), ("boosting", _boosting())], voting="soft"),
    "boosting": _boosting,
    "logistic": _logistic,
    **PAPER,
    **DUMMIES,
}


class Recipe(NamedTuple):
    classifier: str = "blend"
    ratio: int = 0


def encoder(columns: list[str]) -> Any:
    numbers = make_pipeline(SimpleImputer(add_indicator=True, keep_empty_features=True), StandardScaler())
    names = OneHotEncoder(
        handle_unknown="infrequent_if_exist", min_frequency=20, max_categories=25, sparse_output=False
    )
    return ColumnTransformer(
        [("names", names, [name for name in CATEGORIES if name in columns])], remainder=numbers
    )


def fit(
    recipe: Recipe, known: pd.DataFrame, booked: "pd.Series[bool]", *, most_rows: int | None = None
) -> Any:
    random = np.random.default_rng(0)
    yes = np.flatnonzero(booked)
    no = np.flatnonzero(~booked)
    if recipe.ratio:
        no = random.permutation(no)[: recipe.ratio * len(yes)]
    most_rows = most_rows or (SVC_ROWS if recipe.classifier == "svc" else len(booked))
    share = min(most_rows / (len(yes) + len(no)), 1)
    samples = [random.permutation(part)[: max(round(share * len(part)), 10)] for part in (yes, no)]
    rows = np.sort(np.concatenate(samples))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        pipeline = make_pipeline(encoder(list(known.columns)), CLASSIFIERS[recipe.classifier]())
        return pipeline.fit(known.iloc[rows], booked.iloc[rows])


def scores_of(pipeline: Any, known: pd.DataFrame) -> Scores:
    """Higher is likelier, and above 0 the classifier itself says "books"."""
    if not hasattr(pipeline, "predict_proba"):
        return np.asarray(pipeline.decision_function(known))
    return np.asarray(logit(pipeline.predict_proba(known)[:, 1].clip(1e-4, 1 - 1e-4)))
