"""Runs a study, and stores plain values for its page. Only workers import this."""

from datetime import date
from math import isfinite
from typing import Any

from forecasting.methods.series.comparison import attempt
from forecasting.methods.series.method_names import HYBRIDS, ChangeKind
from forecasting.methods.series.outside_variables import task_of
from forecasting.methods.series.periods import Frequency
from forecasting.methods.series.points import Points
from forecasting.methods.series.scenarios import Change, doubtful, run_scenario
from forecasting.methods.series.task import Forecast, NotApplicable
from forecasting.models import Study
from forecasting.series.sources import Sources
from resort_core.models import Job, Property
from resort_core.refusals import Refusal
from resort_core.stored_phrases import stored_phrase
from resort_core.workers.progress import Progress

_FEWEST_SHOWN = 36
_WITHOUT_END = date(9999, 12, 30)


def run_study(job: Job, progress: Progress) -> None:
    study = Study.objects.get(job=job)
    sources = Sources(Property.current())
    progress("Reading the history", 0)
    if study.kind == Study.Kind.SCENARIO:
        study.findings = _scenario(study.question, sources, progress)
    else:
        is_test = study.kind == Study.Kind.COMPARISON
        study.findings = _methods(study.question, sources, progress, is_test=is_test)
    study.save(update_fields=["findings"])


def _methods(
    question: dict[str, Any], sources: Sources, progress: Progress, *, is_test: bool
) -> dict[str, Any]:
    series = sources.points(question["series"], Frequency(question["frequency"]))
    horizon = question["horizon"]
    keys = [key for key in question["variables"] if key != question["series"]]
    variables = sources.explaining(keys, series, horizon)
    methods = list(question["methods"])
    results: list[dict[str, Any]] = []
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
            failures.append((method, stored_phrase(reason)))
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
    if is_test:
        # The first measure is the mean absolute error.
        results.sort(key=lambda result: result["measures"][0][1])
    unlearnt = [variable.name for variable in variables if results and variable.name not in learnt]
    return {
        **_frame(series, horizon, held_out=horizon if is_test else 0),
        "results": results,
        "failures": failures,
        "unlearnt": [sources.variables.get(key, key) for key in unlearnt],
    }


def _scenario(question: dict[str, Any], sources: Sources, progress: Progress) -> dict[str, Any]:
    changes = [_change_of(stored) for stored in question["changes"]]
    changed_keys = [change.variable for change in changes if change.variable]
    keys = list(dict.fromkeys([*question["variables"], *changed_keys]))
    outcomes = []
    horizon = question["horizon"]
    for place, key in enumerate(question["series"]):
        series = sources.points(key, Frequency(question["frequency"]))
        if any(change.variable == key for change in changes):
            raise Refusal(
                "series_explains_itself",
                "{name} cannot explain itself. To change it directly, state an effect.",
                name=series.name,
            )
        progress(f"Forecasting {series.name}"[:100], place / len(question["series"]))
        variables = sources.explaining([other for other in keys if other != key], series, horizon)
        task = task_of(series, variables, horizon)
        first = series.frequency.after(task.start, len(task))
        end = series.frequency.after(task.start, len(task) + horizon)
        if any(change.first >= end or change.last < first for change in changes):
            raise Refusal(
                "change_outside_forecast",
                "A change lies outside the forecast of {name}, "
                "which is from {first:%Y-%m-%d} to before {end:%Y-%m-%d}.",
                name=series.name,
                first=first,
                end=end,
            )
        try:
            base, changed, unlearnt = run_scenario(question["method"], task, changes)
        except NotApplicable as reason:
            raise Refusal(
                "method_not_applicable",
                "{method} does not apply to {name}: {cause}.",
                method=question["method"],
                name=series.name,
                cause=reason,
            ) from None
        results = [{"method": "Scenario", **_paths(changed)}, {"method": "Base case", **_paths(base)}]
        names = [sources.variables.get(key, key) for key in unlearnt]
        moved = {change.variable for change in changes} - set(unlearnt)
        unclear = [sources.variables.get(key, key) for key in doubtful(task) if key in moved]
        outcomes.append(
            {**_frame(series, horizon, held_out=0), "results": results, "unlearnt": names, "unclear": unclear}
        )
    return {"outcomes": outcomes}


def _change_of(stored: dict[str, Any]) -> Change:
    return Change(
        kind=ChangeKind(stored["kind"]),
        variable=stored["variable"],
        amount=stored["amount"] or 0,
        first=date.fromisoformat(stored["first"]),
        last=date.fromisoformat(stored["last"]) if stored["last"] else _WITHOUT_END,
    )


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
