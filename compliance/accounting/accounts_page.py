"""The page of account numbers."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from compliance.accounting.charts import CHARTS_BY_COUNTRY
from compliance.accounting.forms import AccountsForm
from compliance.accounting.numbering import WrongNumbers, save_accounts, start_from_chart
from resort_core import audit
from resort_core.consequence_warnings import Question
from resort_core.duties import Duty
from resort_core.forms.fields import show_refusal
from resort_core.refusals import Stale
from resort_core.staff.roles import Right
from resort_core.text import plural
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.stale_forms import reload_stale_form, seen_in


@needs(Right.KEEP_BOOKS, Duty.ACCOUNTANT)
def accounts_page(request: StaffRequest) -> HttpResponse:
    charts = CHARTS_BY_COUNTRY.get(request.hotel.country, ())
    chart = next((chart for chart in charts if chart == request.POST.get("chart")), None)
    is_saving = request.method == "POST" and "chart" not in request.POST
    form = AccountsForm(request.POST if is_saving else None, request.hotel)
    question = None
    try:
        if chart:
            filled = start_from_chart(
                chart=chart, user=request.user, accepted=request.POST.get("accepted", "")
            )
            told = f"{plural(filled, 'number')} came from {chart.label}. Have your tax adviser check them."
            messages.success(request, told if filled else f"No further number comes from {chart.label}.")
            return redirect("accounts")
        if form.is_valid():
            save_accounts(**form.answers(), user=request.user, seen=seen_in(request))
            followed = " Numbers that you left as they were have the new length."
            messages.success(
                request, f"Saved.{followed}" if "account_length" in form.changed_data else "Saved."
            )
            return redirect("accounts")
    except Question as asked:
        question = asked
    except Stale as stale:
        return reload_stale_form(request, stale)
    except WrongNumbers as wrong:
        for mistake in wrong.mistakes:
            show_refusal(form, mistake)
    context = {
        "form": form,
        "charts": charts,
        "chosen_chart": chart,
        "question": question,
        "without_number": sum(not form[account].initial for account in form.accounts),
        "version": audit.version(form.instance),
        "trail": audit.trail(form.instance),
    }
    return render(request, "compliance/accounting/accounts.html", context)
