"""The season grid's page, and what its forms do."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render

from reservations.seasons.calendar_writes import DeparturesReached
from reservations.seasons.date_edits import save_dates
from reservations.seasons.departures import reset_departures
from reservations.seasons.price_edits import save_prices
from reservations.seasons.proposal import adopt_proposal
from reservations.views.season_sheet import SeasonSheet
from resort_core.consequence_warnings import Question
from resort_core.idempotency import once, tell_outcome
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.text import plural
from resort_core.web.page_access import StaffRequest, needs


@needs(Right.SEE_RESERVATIONS)
def seasons_page(request: StaffRequest) -> HttpResponse:
    action = request.POST.get("action", "")
    if request.method == "POST" and not request.user.may(Right.CHANGE_RATES):
        raise PermissionDenied
    sheet = SeasonSheet(request)
    answer: dict[str, Any] = {"action": action, "refusals": []}
    if action in _ACTIONS:
        try:
            if _ACTIONS[action](request, sheet):
                return redirect(sheet.address)
        except Question as question:
            answer |= question_context(question)
        except Refusal as refusal:
            if action not in ("prices", "dates"):
                messages.error(request, str(refusal))
                return redirect(sheet.address)
            answer["refusals"] = [refusal]
    return render(request, "reservations/seasons/page.html", sheet.context() | answer)


def question_context(question: Question) -> dict[str, Any]:
    has_departures = any(isinstance(each, DeparturesReached) for each in question.consequences)
    return {"question": question, "has_departures": has_departures}


def answers_in(request: StaffRequest) -> dict[str, Any]:
    return {
        "user": request.user,
        "accepted": request.POST.get("accepted", ""),
        "replace_departures": "replace" in request.POST,
    }


def calendar_in_words(changed: int) -> str:
    if not changed:
        return "No price in the calendar has changed."
    return f"{plural(changed, 'price has', 'prices have')} changed in the calendar. Booked stays keep theirs."


def _save_prices(request: StaffRequest, sheet: SeasonSheet) -> bool:
    edits = sheet.prices.read(request.POST)
    if sheet.prices.errors or not sheet.plan:
        return False
    if edits:
        changed = save_prices(year=sheet.year, plan=sheet.plan, edits=edits, **answers_in(request))
        messages.success(request, f"The prices are saved. {calendar_in_words(changed)}")
    else:
        messages.info(request, "You changed no price, so nothing was saved.")
    return True


def _save_dates(request: StaffRequest, sheet: SeasonSheet) -> bool:
    form = sheet.dates
    if not form.is_valid():
        return False
    edits = form.edits()
    weekend = form.new_weekend()
    if not edits and (weekend is None or not sheet.periods):
        messages.info(request, "You changed no season, so nothing was saved.")
        return True

    def save() -> str:
        changed = save_dates(year=sheet.year, edits=edits, weekend=weekend, **answers_in(request))
        return f"The dates are saved. {calendar_in_words(changed)}"

    tell_outcome(request, once(form, save))
    return True


def _adopt(request: StaffRequest, sheet: SeasonSheet) -> bool:
    if sheet.plan:
        adopt_proposal(year=sheet.year, plan=sheet.plan, user=request.user)
        messages.success(request, f"The grid is saved. {calendar_in_words(0)}")
    return True


def _reset(request: StaffRequest, sheet: SeasonSheet) -> bool:
    keys = request.POST.getlist("departures")
    if keys and sheet.plan:
        changed = reset_departures(year=sheet.year, plan=sheet.plan, keys=keys, user=request.user)
        messages.success(request, calendar_in_words(changed))
    else:
        messages.info(request, "Tick the lines that should go back to the grid's prices.")
    return True


# Each returns whether it is done, or whether its form must be shown again.
_ACTIONS = {"prices": _save_prices, "dates": _save_dates, "adopt": _adopt, "reset": _reset}
