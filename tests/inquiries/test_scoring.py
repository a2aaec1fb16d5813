import pickle
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest
import sklearn
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from inquiries.import_columns import InquiryRow
from inquiries.scorer_runs import basis_of
from inquiries.scoring.classifiers import CLASSIFIERS, DUMMIES, Recipe
from inquiries.scoring.features import COLUMNS, features, requests_frame
from inquiries.scoring.outcomes import settled_outcomes
from inquiries.scoring.scorer import OutdatedModel, Scorer, train
from tests.support.histories import requests

NOW = pd.Timestamp("2025-06-01")


def frame(rows):
    return requests_frame(
        (tuple(getattr(InquiryRow(0, **row), name) for name in COLUMNS) for row in rows), "UTC"
    )


@pytest.fixture(scope="module")
def scorer():
    return train(frame(requests(1500)), NOW)


def test_chances_are_calibrated_on_new_requests(scorer):
    new = frame(requests(400, seed=1))
    chances = pd.Series(scorer.chances(new)).groupby(new.source).mean()
    assert chances["phone"] == pytest.approx(0.6, abs=0.07)
    assert chances["portal"] == pytest.approx(0.1, abs=0.05)


def test_a_request_that_says_almost_nothing_is_scored(scorer):
    [chance] = scorer.chances(frame([{"reference": "1", "received_at": NOW, "source": "pigeon"}]))
    assert 0 < chance < 1


@given(st.integers(0, 79))
def test_score_ignores_the_future(index):
    full = frame([row | {"guest": f"G{n % 3}"} for n, row in enumerate(requests(80))])
    arrival = full.received_at[index]
    then = full[: index + 1].assign(
        answered_at=pd.NaT, booked_at=full.booked_at.where(full.booked_at < arrival)
    )
    pd.testing.assert_series_equal(features(then).loc[index], features(full).loc[index])


def test_training_ignores_the_future():
    full, start = frame(requests(600)), NOW - timedelta(days=20)
    hidden = {name: full[name].where(full[name] < start) for name in ("answered_at", "booked_at")}
    then = full.assign(**hidden)[full.received_at < start]
    assert np.array_equal(train(full, start).chances(full), train(then, start).chances(full))


def test_open_request_is_no_loss():
    rows = requests(300)
    rows[0] |= {"answered_at": None, "booked_at": None}
    rows[1] |= {"booked_at": None}
    outcomes = settled_outcomes(frame(rows), NOW)
    assert 0 not in outcomes.index
    assert not outcomes[1]
    # Bookings take up to 48 hours here, and a request comes every three.
    assert 280 <= outcomes.index.max() <= 286


def test_too_little_history_gives_the_stated_prior():
    scorer = train(frame([]), NOW)
    assert scorer.chances(frame(requests(2))).tolist() == [0.1, 0.1]
    assert "Too little history" in str(basis_of(scorer))


def test_a_model_is_stored_whole_and_without_pickle(scorer, monkeypatch):
    new, data = frame(requests(20, seed=2)), scorer.to_bytes()
    assert np.array_equal(Scorer.from_bytes(data).chances(new), scorer.chances(new))
    with pytest.raises(OutdatedModel):
        Scorer.from_bytes(pickle.dumps(scorer))
    monkeypatch.setattr(sklearn, "__version__", "99")
    with pytest.raises(OutdatedModel):
        Scorer.from_bytes(data)


@pytest.mark.parametrize("name", [name for name in CLASSIFIERS if name not in DUMMIES])
def test_each_classifier_is_calibrated_after_subsampling_and_can_be_stored(name):
    scorer, new = train(frame(requests(600)), NOW, Recipe(name, 1)), frame(requests(300, seed=3))
    chances = Scorer.from_bytes(scorer.to_bytes()).chances(new)
    assert np.array_equal(chances, scorer.chances(new))
    # A third books; the subsample would say half.
    assert chances.mean() == pytest.approx(0.35, abs=0.06)


def test_the_words_of_a_message_count():
    def worded(rows):
        return frame(
            row | {"source": "mail", "message": "keen to come" if row["booked_at"] else "only asking!"}
            for row in rows
        )

    new = worded(requests(100, seed=4))
    assert roc_auc_score(new.booked_at.notna(), train(worded(requests(400)), NOW).chances(new)) == 1
