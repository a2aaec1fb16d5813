"""Every classifier at every ratio, trained on the older three quarters and judged on the rest."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import rankdata
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import accuracy_score, brier_score_loss, precision_recall_fscore_support, roc_auc_score

from inquiries.scoring.assumed_rate import is_enough
from inquiries.scoring.classifiers import (
    CLASSIFIERS,
    DUMMIES,
    PAPER,
    RATIOS,
    Recipe,
    Scores,
    encoder,
    fit,
    scores_of,
)
from inquiries.scoring.features import CATEGORIES
from inquiries.scoring.scorer import settled_requests, train_on
from inquiries.scoring.text_score import learn_wording, with_wording

_TRAINED_ON = 0.75
_FEATURE_COUNTS = (1, 2, 3, 4, 6, 8, 12, 16)
_FEATURE_ROWS = 4000
_RECIPES = [Recipe(name, ratio) for name in CLASSIFIERS for ratio in RATIOS]
Progress = Callable[[str, float], None]


class Comparison:
    def __init__(self, requests: pd.DataFrame, now: pd.Timestamp) -> None:
        self._received = requests.received_at
        self._known, booked = settled_requests(requests, now)
        self._cut = int(_TRAINED_ON * len(booked))
        self._older = booked.iloc[: self._cut]
        self._later = booked.iloc[self._cut :]
        self.is_possible = is_enough(self._older) and min(self._later.sum(), (~self._later).sum()) >= 10
        if self.is_possible:
            words, self._train = learn_wording(self._known.iloc[: self._cut], self._older)
            self._test = with_wording(words, self._known.iloc[self._cut :])
        self._scores: dict[Recipe, Scores] = {}

    def choose(self, progress: Progress = lambda stage, share: None) -> Recipe:
        """The best ranker. Of so many, some win by luck, so it must beat the blend by two standard errors."""
        if not self.is_possible:
            return Recipe()
        for place, recipe in enumerate(_RECIPES):
            progress("Comparing the classifiers", 0.7 * place / len(_RECIPES))
            # A ratio that the requests do not reach leaves them all.
            is_whole = not recipe.ratio or recipe.ratio * self._older.sum() >= (~self._older).sum()
            fitted = recipe._replace(ratio=0) if is_whole else recipe
            if fitted not in self._scores:
                self._scores[fitted] = scores_of(fit(fitted, self._train, self._older), self._test)
            self._scores[recipe] = self._scores[fitted]
        clear = {}
        for recipe, scores in self._scores.items():
            if recipe.classifier not in DUMMIES:
                lead, error = _lead(scores, self._scores[Recipe()], self._later.to_numpy())
                if lead > 2 * error:
                    clear[recipe] = lead
        return max(clear, key=clear.__getitem__, default=Recipe())

    def report(self, chosen: Recipe, progress: Progress) -> dict[str, Any]:
        """After `choose`. Plain values, to be stored and shown."""
        ranking = self._feature_ranking()
        return {
            "trained_on": len(self._older),
            "tested_on": len(self._later),
            "tested_from": self._received[self._later.index[0]].date().isoformat(),
            "rows": [recipe._asdict() | self._measures(self._scores[recipe]) for recipe in _RECIPES],
            "ranking": ranking,
            "by_count": self._by_feature_count([name for name, _ in ranking], chosen, progress),
            **self._calibrated(chosen),
        }

    def _measures(self, scores: Scores) -> dict[str, float]:
        precision, recall, f1, _ = precision_recall_fscore_support(
            self._later, scores > 0, average="binary", zero_division=0
        )
        return {
            "precision": float(precision),
            "recall": float(recall),
            "f1": float(f1),
            "accuracy": float(accuracy_score(self._later, scores > 0)),
            "auc": float(roc_auc_score(self._later, scores)),
        }

    def _feature_ranking(self) -> list[tuple[str, float]]:
        """By the decrease in entropy at a forest's splits. A category's columns count as one feature."""
        columns = encoder(list(self._train.columns)).fit(self._train)
        forest = RandomForestClassifier(
            criterion="entropy", min_samples_leaf=20, max_samples=min(self._cut, 20_000), random_state=0
        )
        weights = forest.fit(columns.transform(self._train), self._older).feature_importances_
        ranking = dict.fromkeys(self._train.columns, 0.0)
        for encoded, weight in zip(columns.get_feature_names_out(), weights, strict=True):
            part, name = encoded.split("__", 1)
            if part == "names":
                feature = next(category for category in CATEGORIES if name.startswith(category))
            else:
                feature = name.removeprefix("missingindicator_")
            ranking[feature] += float(weight)
        return sorted(ranking.items(), key=lambda pair: -pair[1])

    def _by_feature_count(self, ranked: list[str], chosen: Recipe, progress: Progress) -> dict[str, Any]:
        counts = [*_FEATURE_COUNTS, len(ranked)]
        names = list(dict.fromkeys((chosen.classifier, *PAPER)))
        curves = []
        for place, name in enumerate(names):
            progress("Trying fewer features", 0.7 + 0.25 * place / len(names))
            measures = []
            for count in counts:
                used = ranked[:count]
                model = fit(Recipe(name, 1), self._train[used], self._older, most_rows=_FEATURE_ROWS)
                measures.append(self._measures(scores_of(model, self._test[used])))
            curves.append([name, measures])
        return {"counts": counts, "curves": curves}

    def _calibrated(self, chosen: Recipe) -> dict[str, Any]:
        """The chosen one as the nightly job would train it, on requests that it has not seen."""
        scorer = train_on(self._known.iloc[: self._cut], self._older, self._received, chosen)
        chances = scorer.chances_from(self._known.iloc[self._cut :])
        booked = self._later.to_numpy()
        order = np.argsort(-chances, kind="stable")
        reached = np.concatenate([[0], np.cumsum(booked[order])]) / booked.sum()
        return {
            "brier": float(brier_score_loss(booked, chances)),
            "calibration": [
                [float(chances[rows].mean()), float(booked[rows].mean()), len(rows)]
                for rows in np.array_split(order[::-1], min(10, len(order) // 16))
            ],
            "reached": [float(reached[len(order) * percent // 100]) for percent in range(101)],
        }


def _lead(scores: Scores, others: Scores, booked: np.ndarray[Any, Any]) -> tuple[float, float]:
    """The difference in AUC, and its standard error by DeLong's method."""

    def placements(values: Scores, part: np.ndarray[Any, Any]) -> Scores:
        return np.asarray((rankdata(values)[part] - rankdata(values[part])) / (~part).sum())

    yes = placements(scores, booked) - placements(others, booked)
    no = placements(scores, ~booked) - placements(others, ~booked)
    return float(yes.mean()), float(np.sqrt(yes.var(ddof=1) / len(yes) + no.var(ddof=1) / len(no)))
