"""The city tax return, and the list of reasons for exemption."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from billing.reports.page_and_export import exported, table_context
from compliance.city_tax.forms import ReasonsForm, ReturnPeriodForm, default_period
from compliance.city_tax.tax_return import city_tax_return
from reservations.catalogue import catalogue_of
from reservations.city_tax_exemptions import add_usual_reasons
from resort_core.calendar_periods import this_and_last
from resort_core.duties import Duty
from resort_core.forms.fields import show_refusal
from resort_core.forms.periods import asked_period
from resort_core.idempotency import once, tell_outcome
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.table_exports import FORMATS
from resort_core.web.page_access import StaffRequest, needs


@needs(Right.FILE_RETURNS, Duty.CITY_TAX)
def return_page(request: StaffRequest) -> HttpResponse:
    hotel = request.hotel
    form = ReturnPeriodForm(asked_period(request, default_period(hotel.business_date)))
    shows_stays = request.GET.get("show") == "stays"
    context: dict[str, Any] = {
        "form": form,
        "presets": this_and_last(hotel.business_date, "month", "quarter", "year"),
        "shows_stays": shows_stays,
        "has_city_tax": bool(catalogue_of(hotel).city_taxes),
    }
    if form.is_valid():
        first, last = form.days
        tax_return = city_tax_return(hotel, first, last)
        table = tax_return.stays if shows_stays else tax_return.summary
        extension = request.GET.get("format", "")
        if extension in FORMATS:
            name = f"city-tax-{'stays' if shows_stays else 'return'}-{first}-to-{last}"
            return exported(table, name, extension, hotel.currency)
        context |= {"tax_return": tax_return, "shown": table_context(table, hotel.currency)}
    return render(request, "compliance/city_tax/return.html", context)


@needs(Right.MANAGE_PROPERTY, Duty.CITY_TAX)
def reasons_page(request: StaffRequest) -> HttpResponse:
    if "usual" in request.POST:
        if add_usual_reasons():
            messages.success(request, "The usual reasons are added. Check them against your town’s rules.")
        return redirect("city_tax_reasons")
    form = ReasonsForm(request.POST or None)
    if form.is_valid():
        try:
            tell_outcome(request, once(form, lambda: form.save(request.user)))
        except Refusal as refusal:
            show_refusal(form, refusal)
        else:
            return redirect("city_tax_reasons")
    return render(request, "compliance/city_tax/reasons.html", {"form": form})
