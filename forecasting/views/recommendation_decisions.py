"""What was accepted or dismissed, by people or by automatic mode, and undoing it."""

from django.contrib import messages
from django.db.models import Count, Max, Min, Q, QuerySet, Sum
from django.http import HttpResponse
from django.shortcuts import redirect, render

from forecasting.models import Decision, Recommendation
from forecasting.recommendations import outcome_words
from forecasting.recommendations.rows import rows_of
from forecasting.recommendations.selection import Outcome
from forecasting.recommendations.undo import undo
from reservations.catalogue import catalogue_of
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import id_in, ids_in, page_of, return_address


@needs(Right.CHANGE_RATES)
def decisions_page(request: StaffRequest) -> HttpResponse:
    """All decisions, or the rows of the one that `?decision=` names."""
    if request.method == "POST":
        ids = ids_in(request.POST.getlist("ids")) if "ids" in request.POST else None
        report(request, "Undone", undo(decision_id=id_in(request, "undo"), ids=ids, user=request.user))
        return redirect(return_address(request, request.get_full_path()))
    if decision := decisions().filter(pk=id_in(request, "decision")).first():
        hotel = request.hotel
        rows = rows_of(decision.recommendations.order_by("id"), catalogue_of(hotel), hotel.currency)
        context = {"decisions": [decision], "page": page_of(rows, request)}
        return render(request, "forecasting/recommendations/decision.html", context)
    return render(
        request, "forecasting/recommendations/decisions.html", {"page": page_of(decisions(), request)}
    )


def decisions() -> QuerySet[Decision]:
    """The latest first, each with a summary of its recommendations."""
    summarised = Decision.objects.select_related("user").annotate(
        count=Count("recommendations"),
        undone=Count("recommendations", filter=Q(recommendations__state=Recommendation.State.UNDONE)),
        first_night=Min("recommendations__night"),
        last_night=Max("recommendations__night"),
        gain=Sum("recommendations__gain"),
    )
    return summarised.filter(count__gt=0).order_by("-id")


def report(request: StaffRequest, verb: str, outcome: Outcome) -> None:
    if done := outcome_words.what_was_done(verb, outcome):
        messages.success(request, done)
    if left := outcome_words.what_was_left(outcome):
        messages.warning(request, left)
