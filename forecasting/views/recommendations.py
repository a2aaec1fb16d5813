"""The morning's list of recommendations, and the buttons on it."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from forecasting.models import RecommendationSettings
from forecasting.recommendations import outcome_words, schedule
from forecasting.recommendations.accept import accept, plans_that_move
from forecasting.recommendations.dismiss import dismiss
from forecasting.recommendations.forms import NightsForm
from forecasting.recommendations.locks import lock_nights, locked_periods, unlock_nights
from forecasting.recommendations.obstacles import open_list
from forecasting.recommendations.rows import gain_of, rows_of
from forecasting.recommendations.selection import Obstacle, Selection, latest_run
from forecasting.recommendations.settings import priced_plan
from forecasting.views.base import choice
from forecasting.views.recommendation_decisions import decisions, report
from reservations.catalogue import catalogue_of
from resort_core.dates import Span
from resort_core.forms.fields import show_refusal
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.text import plural
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import id_in, ids_in, page_of

_ORDERS = {"gain": "By gain", "date": "By date"}


@needs(Right.CHANGE_RATES)
def list_page(request: StaffRequest) -> HttpResponse:
    asked = request.POST if request.method == "POST" else request.GET
    form = NightsForm(asked if "first" in asked else None)
    if request.method == "POST" and (form.is_valid() or not form.is_bound):
        try:
            return _act(request, form)
        except Stale as stale:
            messages.error(request, f"{stale} This is the new one.")
            return redirect(request.get_full_path())
        except Refusal as refusal:
            show_refusal(form, refusal)
    shown = Span(**form.cleaned_data) if form.is_valid() else None
    return render(request, "forecasting/recommendations/list.html", _context(request, shown) | {"form": form})


def _act(request: StaffRequest, form: NightsForm) -> HttpResponse:
    action = request.POST.get("action", "")
    nights = form.cleaned_data if form.is_bound else {}
    if action == "show":
        return redirect(f"{request.path}?{urlencode(nights)}")
    if action in ("accept", "dismiss"):
        ids = ids_in(request.POST.getlist("ids")) if "ids" in request.POST else None
        chosen = Selection(ids, id_in(request, "run"), **nights)
        if action == "accept":
            report(request, "Accepted", accept(chosen=chosen, user=request.user))
        else:
            report(request, "Dismissed", dismiss(chosen=chosen, user=request.user))
    elif action == "lock" and nights:
        _report_locks(request, "locked", lock_nights(**nights, user=request.user))
    elif action == "unlock" and nights:
        _report_locks(request, "unlocked", unlock_nights(**nights, user=request.user))
    elif action == "refresh":
        schedule.request_recommendations(user=request.user)
    return redirect(request.get_full_path())


def _report_locks(request: StaffRequest, state: str, count: int) -> None:
    if count:
        messages.success(request, f"{plural(count, 'night is', 'nights are')} now {state}.")
    else:
        messages.info(request, f"Nothing was changed: those nights were {state} already.")


def _context(request: StaffRequest, shown: Span | None) -> dict[str, Any]:
    hotel = request.hotel
    catalogue = catalogue_of(hotel)
    recommendations, obstacles = open_list(hotel)
    if shown:
        recommendations = [each for each in recommendations if shown.first <= each.night <= shown.last]
    rows = rows_of(recommendations, catalogue, hotel.currency)
    order = choice(request, "order", _ORDERS, "gain")
    if order == "date":
        rows.sort(key=lambda row: row.span.first)
    plan = priced_plan(catalogue)
    held_back = [obstacle for obstacle in obstacles.values() if obstacle != Obstacle.LOCKED]
    return {
        "run": latest_run(),
        "page": page_of(rows, request),
        "count": outcome_words.counted(recommendations),
        "gain": gain_of(recommendations),
        "shown": shown,
        "order": order,
        "orders": _ORDERS,
        "held_back": outcome_words.obstacles_in_words(held_back),
        "locks": locked_periods(hotel.business_date),
        "decisions": decisions().filter(business_date=hotel.business_date)[:1],
        "plan": plan,
        "other_plans": [other for other in plans_that_move(catalogue) if other != plan],
        "settings": RecommendationSettings.current(),
        "job": schedule.pending_run(),
        "step": schedule.last_step(),
    }
