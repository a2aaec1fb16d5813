"""The page on which the assumption, the bounds and automatic mode are set."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from forecasting.recommendations.forms import SettingsForm
from forecasting.recommendations.schedule import request_recommendations
from forecasting.recommendations.settings import priced_plan, save_settings
from reservations.catalogue import catalogue_of
from resort_core import audit
from resort_core.consequence_warnings import Question
from resort_core.forms.fields import show_refusal
from resort_core.refusals import Refusal, Stale
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.stale_forms import reload_stale_form, seen_in

_CHANGES_SHOWN = 10


@needs(Right.CHANGE_RATES)
def settings_page(request: StaffRequest) -> HttpResponse:
    catalogue = catalogue_of(request.hotel)
    form = SettingsForm(request.POST or None, types=catalogue.sellable_types)
    question = None
    if form.is_valid():
        try:
            return _save(request, form)
        except Stale as stale:
            return reload_stale_form(request, stale)
        except Question as asked:
            question = asked
        except Refusal as refusal:
            show_refusal(form, refusal)
    context = {
        "form": form,
        "question": question,
        "plan": priced_plan(catalogue),
        "version": audit.version(form.instance),
        "trail": audit.trail(form.instance)[:_CHANGES_SHOWN],
    }
    return render(request, "forecasting/recommendations/settings.html", context)


def _save(request: StaffRequest, form: SettingsForm) -> HttpResponse:
    has_changed = save_settings(
        values=form.values(),
        amounts=form.amounts(),
        user=request.user,
        seen=seen_in(request),
        accepted=request.POST.get("accepted", ""),
    )
    if has_changed:
        request_recommendations(user=request.user)
        messages.success(request, "The settings are saved, and the list is being made anew.")
    else:
        messages.info(request, "Nothing was changed.")
    return redirect("recommendations")
