"""Scores of later requests by a model trained on earlier ones, and their quality."""

import pandas as pd
from sklearn.metrics import brier_score_loss, roc_auc_score

from inquiries.scoring.classifiers import CLASSIFIERS, DUMMIES, RATIOS, Recipe
from inquiries.scoring.comparison import Comparison
from inquiries.scoring.scorer import train

_NAMED = {
    f"{name}_1to{ratio}" if ratio else name: Recipe(name, ratio)
    for name in CLASSIFIERS
    if name not in DUMMIES
    for ratio in sorted(RATIOS)
}
# `auto` is what the comparison chooses and the nightly job then publishes.
METHODS = ["auto", "base_rate", *_NAMED]


def backtest(requests: pd.DataFrame, *, method: str, start: pd.Timestamp) -> pd.DataFrame:
    recipe = Comparison(requests, start).choose() if method == "auto" else _NAMED.get(method)
    scored = requests.assign(method=method, probability=train(requests, start, recipe).chances(requests))
    return scored.loc[scored.received_at >= start, ["method", "reference", "probability"]]


def quality(predictions: pd.DataFrame, requests: pd.DataFrame) -> pd.DataFrame:
    outcomes = requests.set_index("reference").booked_at.notna()
    table = {}
    for method, rows in predictions.groupby("method"):
        booked = rows.reference.map(outcomes)
        top = rows.probability.sort_values(ascending=False, kind="stable").index[: int(0.4 * len(rows))]
        is_mixed = booked.nunique() == 2
        table[method] = {
            "AUC": roc_auc_score(booked, rows.probability) if is_mixed else None,
            "Bookers in top 40%": booked[top].sum() / booked.sum() if is_mixed else None,
            "Brier": brier_score_loss(booked, rows.probability, labels=[False, True]),
        }
    frame = pd.DataFrame(table, dtype=float).T
    return frame.assign(Requests=predictions.method.value_counts()).sort_values("AUC", ascending=False)
