"""Asking for comparisons and scenarios, and showing them."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from forecasting.methods.series.method_names import ChangeKind
from forecasting.models import Study
from forecasting.series.forms import ChangeForms, MethodsForm, ScenarioForm
from forecasting.series.sources import Sources
from forecasting.series.studies import request_study
from resort_core.phrases import Phrase
from resort_core.staff.roles import Right
from resort_core.stored_facts import in_words
from resort_core.stored_phrases import stored_phrase
from resort_core.table_exports import FORMATS, download
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import id_in, page_of

_MEASURES_IN_PERCENT = ("MAPE", "sMAPE", "In interval")


@needs(Right.STUDY_SERIES)
def study_list(request: StaffRequest) -> HttpResponse:
    studies = Study.objects.select_related("job__requested_by").defer("findings").order_by("-id")
    return render(request, "forecasting/series/studies.html", {"page": page_of(studies, request)})


@needs(Right.STUDY_SERIES)
def new_comparison(request: StaffRequest) -> HttpResponse:
    sources = Sources(request.hotel)
    form = MethodsForm(request.POST or None, sources=sources, initial=_earlier_question(request))
    if form.is_valid():
        question = form.cleaned_data
        key = question.pop("key")
        title = sources.series[question["series"]]
        study = request_study(
            kind=question["kind"], title=title, question=question, key=key, user=request.user
        )
        return redirect(study)
    families = form["methods"].field.widget.optgroups("methods", form["methods"].value() or [])
    return render(request, "forecasting/series/new_comparison.html", {"form": form, "families": families})


@needs(Right.STUDY_SERIES)
def new_scenario(request: StaffRequest) -> HttpResponse:
    sources = Sources(request.hotel)
    earlier = _earlier_question(request)
    form = ScenarioForm(request.POST or None, sources=sources, initial=earlier)
    changes = ChangeForms(
        request.POST or None,
        form_kwargs={"sources": sources},
        initial=None if request.POST else earlier.get("changes"),
    )
    if all([form.is_valid(), changes.is_valid()]):
        named = [_with_words(change, sources) for change in changes.cleaned_data if change]
        question = form.cleaned_data | {"changes": named}
        key = question.pop("key")
        study = request_study(
            kind=Study.Kind.SCENARIO,
            title=form.cleaned_data["name"],
            question=question,
            key=key,
            user=request.user,
        )
        return redirect(study)
    return render(request, "forecasting/series/new_scenario.html", {"form": form, "changes": changes})


@needs(Right.STUDY_SERIES)
def study_page(request: StaffRequest, pk: int) -> HttpResponse:
    study = get_object_or_404(Study.objects.select_related("job"), pk=pk)
    outcomes = study.findings.get("outcomes", [study.findings]) if study.findings else []
    if request.GET.get("format") in FORMATS:
        return _exported(study, outcomes, request.GET["format"])
    context: dict[str, Any] = {"study": study, "job": study.job, "outcomes": outcomes}
    if study.kind == Study.Kind.SCENARIO:
        context["changes"] = [in_words(change["words"]) for change in study.question["changes"]]
        context["tables"] = [(outcome, _beside_the_base(outcome)) for outcome in outcomes]
    elif outcomes:
        context["found"] = study.findings
        context["failures"] = [(method, in_words(why)) for method, why in outcomes[0]["failures"]]
        context["percentages"] = _MEASURES_IN_PERCENT
        context["hybrids"] = [result for result in outcomes[0]["results"] if len(result["importance"]) > 1]
    return render(request, "forecasting/series/study.html", context)


def _exported(study: Study, outcomes: list[dict[str, Any]], extension: str) -> HttpResponse:
    """A row for each method and period. In a comparison, each row also has its method's errors."""
    headings = ["series", "method", "date", "forecast", "low", "high", "actual"]
    errors: dict[str, Any] = {}
    rows = []
    for outcome in outcomes:
        for result in outcome["results"]:
            if study.kind == Study.Kind.COMPARISON:
                errors = dict(result["measures"]) | {"seconds": result["seconds"]}
            rounded = [None if value is None else round(value, 4) for value in errors.values()]
            paths = outcome["ahead"], result["mean"], result["low"], result["high"], outcome["happened"]
            rows += [(outcome["name"], result["method"], *row, *rounded) for row in zip(*paths, strict=True)]
    return download(study.kind, extension, [*headings, *errors], rows)


def _earlier_question(request: StaffRequest) -> dict[str, Any]:
    like = Study.objects.filter(pk=id_in(request, "like")).first() if "like" in request.GET else None
    return like.question if like else {}


def _with_words(change: dict[str, Any], sources: Sources) -> dict[str, Any]:
    """They keep the variable's name, which may be deleted later."""
    what = _what_changes(change, sources.variables.get(change["variable"], ""))
    if change["last"]:
        words = Phrase(
            "{what} from {first:%-d %b %Y} to {last:%-d %b %Y}",
            what=what,
            first=change["first"],
            last=change["last"],
        )
    else:
        words = Phrase("{what} from {first:%-d %b %Y}", what=what, first=change["first"])
    return change | {"words": stored_phrase(words, "scenario_change")}


def _what_changes(change: dict[str, Any], name: str) -> Phrase:
    amount = change["amount"] or 0
    return {
        ChangeKind.HAPPENS: Phrase("{name} happens, or goes on", name=name),
        ChangeKind.ENDS: Phrase("{name} ends", name=name),
        ChangeKind.MOVES: Phrase("{name} changes by {amount:+g}%", name=name, amount=amount),
        ChangeKind.BECOMES: Phrase("{name} is {amount:g}", name=name, amount=amount),
        ChangeKind.STATED: Phrase("A stated effect of {amount:+g}%", amount=amount),
    }[change["kind"]]


def _beside_the_base(outcome: dict[str, Any]) -> list[tuple[str, float, float, float | None]]:
    scenario, base_case = outcome["results"]
    changed = scenario["mean"]
    base = base_case["mean"]
    rows = [*zip(outcome["labels"], base, changed, strict=True), ("In all", sum(base), sum(changed))]
    return [(label, before, after, after / before - 1 if before else None) for label, before, after in rows]
