"""Runs a study, and stores plain values for its page. Only workers import this."""

from datetime import date
from math import isfinite
from typing import Any

from forecasting.methods.series.holdout import attempt, task_of
from forecasting.methods.series.names import HYBRIDS, ChangeKind
from forecasting.methods.series.periods import Frequency
from forecasting.methods.series.points import Points
from forecasting.methods.series.scenarios import Change, doubtful, run_scenario
from forecasting.methods.series.task import Forecast, NotApplicable
from forecasting.models import Study
from forecasting.series.sources import Sources
from resort_core.models import Job, Property
from resort_core.progress import Progress
from resort_core.refusals import Refusal

_FEWEST_SHOWN = 36


def run_study(job: Job, progress: Progress) -> None:
    study = Study.objects.get(job=job)
    sources = Sources(Property.current())
    progress("Reading the history", 0)
    if study.kind == Study.Kind.SCENARIO:
        study.findings = _scenario(study.question, sources, progress)
    else:
        study.findings = _methods(
            study.question, sources, progress, is_test=study.kind == Study.Kind.COMPARISON
        )
    study.save(update_fields=["findings"])


def _methods(
    question: dict[str, Any], sources: Sources, progress: Progress, *, is_test: bool
) -> dict[str, Any]:
    series = sources.points(question["series"], Frequency(question["frequency"]))
    horizon = question["horizon"]
    variables = sources.explaining(
        [key for key in question["variables"] if key != question["series"]], series, horizon
    )
    methods = list(question["methods"])
    results = []
    failures = []
    learnt = set[str]()
    if variables and not set(methods) & set(HYBRIDS):
        # It is the hybrids that tell each variable's importance.
        methods.append("ets_ann")
    for place, method in enumerate(methods):
        progress(f"Forecasting with {method}", place / len(methods))
        try:
            trial = attempt(method, series, variables, horizon, is_test=is_test)
        except NotApplicable as reason:
            failures.append((method, str(reason)))
            continue
        found = trial.forecast
        learnt |= set(found.learnt)
        results.append(
            {
                "method": method,
                "seconds": trial.seconds,
                "measures": [
                    (name, value if isfinite(value) else None) for name, value in trial.measures.items()
                ],
                "importance": [
                    (sources.variables.get(key, key), share) for key, share in found.importance.items()
                ],
                "weights": list(found.weights.items()),
                **_paths(found),
            }
        )
    return {
        **_frame(series, horizon, held_out=horizon * is_test),
        "results": sorted(results, key=lambda result: result["measures"][0][1] if is_test else 0),
        "failures": failures,
        "unlearnt": [
            sources.variables.get(v.name, v.name) for v in variables if results and v.name not in learnt
        ],
    }


def _scenario(question: dict[str, Any], sources: Sources, progress: Progress) -> dict[str, Any]:
    changes = [
        Change(
            ChangeKind(c["kind"]),
            c["variable"],
            c["amount"] or 0,
            *map(date.fromisoformat, (c["first"], c["last"] or "9999-12-30")),
        )
        for c in question["changes"]
    ]
    keys = list(dict.fromkeys([*question["variables"], *(c.variable for c in changes if c.variable)]))
    outcomes = []
    horizon = question["horizon"]
    for place, key in enumerate(question["series"]):
        series = sources.points(key, Frequency(question["frequency"]))
        if any(change.variable == key for change in changes):
            raise Refusal(f"{series.name} cannot explain itself. To change it directly, state an effect.")
        progress(f"Forecasting {series.name}"[:100], place / len(question["series"]))
        task = task_of(series, sources.explaining([k for k in keys if k != key], series, horizon), horizon)
        first, end = (series.frequency.after(task.start, len(task) + step) for step in (0, horizon))
        if any(change.first >= end or change.last < first for change in changes):
            raise Refusal(
                f"A change lies outside the forecast of {series.name}, which is from {first} to before {end}."
            )
        try:
            base, changed, unlearnt = run_scenario(question["method"], task, changes)
        except NotApplicable as reason:
            raise Refusal(f"{question['method']} does not apply to {series.name}: {reason}.") from None
        results = [{"method": "Scenario", **_paths(changed)}, {"method": "Base case", **_paths(base)}]
        names = [sources.variables.get(key, key) for key in unlearnt]
        moved = {change.variable for change in changes} - set(unlearnt)
        unclear = [sources.variables.get(key, key) for key in doubtful(task) if key in moved]
        outcomes.append(
            {**_frame(series, horizon, held_out=0), "results": results, "unlearnt": names, "unclear": unclear}
        )
    return {"outcomes": outcomes}


def _frame(series: Points, horizon: int, *, held_out: int) -> dict[str, Any]:
    starts = series.starts
    ahead = [series.frequency.after(starts[0], len(starts) - held_out + step) for step in range(horizon)]
    past = starts[-max(4 * horizon, _FEWEST_SHOWN) :]
    return {
        "name": series.name,
        "past": past,
        "actual": [series.values.get(start) for start in past],
        "ahead": ahead,
        "labels": [series.frequency.label(start) for start in ahead],
        "happened": [series.values.get(start) for start in ahead],
    }


def _paths(found: Forecast) -> dict[str, list[float]]:
    return {name: getattr(found, name).round(4).tolist() for name in ("mean", "low", "high")}
