"""What a message's words say of its chance, as one number. They are hashed: no model holds any text."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold

_WORDS = HashingVectorizer(
    n_features=2**15, alternate_sign=False, binary=True, strip_accents="unicode", token_pattern=r"[^\W\d]{2,}"
)
_LETTERS_READ = 2000
_FEWEST = 25
_FOLDS = 5


def learn_wording(known: pd.DataFrame, booked: "pd.Series[bool]") -> tuple[Any, pd.DataFrame]:
    """Each request's number comes from a model that did not see it, or it would be trusted too much."""
    written = np.flatnonzero(known.message.str.len() > 0)
    outcomes = booked.to_numpy()[written]
    wording = np.zeros(len(known))
    if min(outcomes.sum(), (~outcomes).sum()) < _FEWEST:
        return None, with_wording(None, known)
    words = _WORDS.transform(known.message.iloc[written].str[:_LETTERS_READ])
    for rest, fold in StratifiedKFold(_FOLDS).split(words, outcomes):
        wording[written[fold]] = _weigh(_model().fit(words[rest], outcomes[rest]), words[fold])
    return _model().fit(words, outcomes), known.drop(columns="message").assign(wording=wording)


def with_wording(model: Any, known: pd.DataFrame) -> pd.DataFrame:
    wording = 0.0
    if model and len(known):
        wording = _weigh(model, _WORDS.transform(known.message.str[:_LETTERS_READ]))
    return known.drop(columns="message").assign(wording=wording)


def _model() -> Any:
    return LogisticRegression(solver="liblinear", random_state=0)


def _weigh(model: Any, words: Any) -> Any:
    return words @ model.coef_[0]
