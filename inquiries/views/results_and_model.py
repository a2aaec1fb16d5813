"""The manager's page on the scorer, and on how the desk does."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render

from inquiries.comparison_schedule import request_comparison, running_comparison
from inquiries.desk_results import results_by_source
from inquiries.models import ModelReport, ScoringModel
from resort_core.models import Job
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs

_CLASSIFIERS = {
    "blend": "Boosting and logistic, averaged",
    "boosting": "Gradient boosting",
    "logistic": "Logistic regression",
    "random_forest": "Random forest",
    "extra_trees": "Extra trees",
    "naive_bayes": "Gaussian naive Bayes",
    "mlp": "Multi-layer perceptron",
    "svc": "Support vectors, RBF",
    "most_frequent": "Dummy: most frequent",
    "stratified": "Dummy: stratified",
}
_FEATURES = {
    "lead_time": "Days before arrival",
    "season_sin": "Season: spring or autumn",
    "season_cos": "Season: winter or summer",
    "fullness": "How full the house was",
    "wording": "Words of the message",
    "children_0_3": "Children up to 3",
    "children_4_10": "Children from 4 to 10",
    "children_11_17": "Children from 11 to 17",
    "hours_since_request": "Time since their last request",
    "same_stay_asked": "Requests for the same dates",
    "same_stay_booked": "Same dates booked already",
}
_MEASURES = {"auc": "AUC", "precision": "Precision", "recall": "Recall", "f1": "F1", "accuracy": "Accuracy"}
_PERIODS = {"30": "30 days", "90": "90 days", "365": "A year"}


@needs(Right.RUN_NIGHTLY)
def results_and_model_page(request: StaffRequest) -> HttpResponse:
    if request.method == "POST":
        request_comparison(user=request.user)
        return redirect("inquiry_model")
    report = ModelReport.objects.order_by("id").last()
    days = request.GET["days"] if request.GET.get("days") in _PERIODS else "90"
    by_source, whole = results_by_source(request.hotel, int(days))
    context = {
        "report": report,
        "model": ScoringModel.objects.defer("data").order_by("id").last(),
        "job": running_comparison(),
        "last_job": Job.objects.filter(kind=Job.Kind.COMPARISON).order_by("id").last(),
        "periods": _PERIODS,
        "days": days,
        "by_source": [*by_source, ("All", whole)] if by_source else [],
    }
    if report and report.findings:
        context |= _findings(report)
    return render(request, "inquiries/model.html", context)


def _findings(report: ModelReport) -> dict[str, Any]:
    found = report.findings
    rows = [
        {
            "name": _CLASSIFIERS[row["classifier"]],
            "ratio": f"1:{row['ratio']}" if row["ratio"] else "All",
            "is_chosen": (row["classifier"], row["ratio"]) == (report.classifier, report.ratio),
            "values": [row[measure] for measure in _MEASURES],
        }
        for row in found["rows"]
    ]
    top = found["ranking"][0][1] or 1
    return {
        "found": found,
        "chosen": next(row for row in rows if row["is_chosen"]),
        "measures": _MEASURES,
        "rows": rows,
        "ranking": [
            (_FEATURES.get(name, name.replace("_", " ").capitalize()), weight, weight / top)
            for name, weight in found["ranking"]
        ],
        "charts": {
            "reached": found["reached"],
            "calibration": found["calibration"],
            "counts": found["by_count"]["counts"],
            "curves": [[_CLASSIFIERS[name], points] for name, points in found["by_count"]["curves"]],
        },
    }
