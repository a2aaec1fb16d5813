"""What is unresolved before the day closes, closing it by hand, and the days that are closed."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from billing.deposits import unpaid_deposits
from billing.models import NightAudit, Shift
from billing.to_invoice_or_refund import folios_to_invoice_or_refund
from reservations.models import Stay
from reservations.overdue_stays import overdue_stays
from resort.workflows import night_audit
from resort.workflows.nightly_schedule import request_due_run
from resort_core.business_date import calendar_date
from resort_core.dates import short
from resort_core.forms.fields import DayField
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import page_of

_ROWS_SHOWN = 100


class CloseDayForm(forms.Form):
    day = DayField()
    accept_early = forms.BooleanField(required=False)


@needs(Right.RUN_NIGHT_AUDIT)
def night_audit_page(request: StaffRequest) -> HttpResponse:
    hotel = request.hotel
    form = CloseDayForm(request.POST or None)
    if form.is_valid():
        try:
            done = night_audit.close_day(user=request.user, **form.cleaned_data)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            request_due_run()
            day = short(form.cleaned_data["day"])
            messages.success(request, f"{day} is closed." if done else f"{day} was closed already.")
        return redirect("night_audit")
    today = hotel.business_date
    context = {
        "overdue": overdue_stays(today)[:_ROWS_SHOWN],
        "overdue_count": overdue_stays(today).count(),
        "to_arrive": Stay.objects.filter(status=Stay.Status.CONFIRMED, arrival=today).count(),
        "to_leave": Stay.objects.filter(status=Stay.Status.IN_HOUSE, departure=today).count(),
        "open_shifts": Shift.objects.filter(closed_at=None).count(),
        "late_deposits": sum(row.due_on < today for row in unpaid_deposits(hotel)),
        "folios_to_invoice_or_refund": folios_to_invoice_or_refund(today).count(),
        "has_begun": today <= calendar_date(hotel),
        "is_early": night_audit.is_early(hotel),
        "is_late": night_audit.is_late(hotel),
        "page": page_of(NightAudit.objects.select_related("user").order_by("-day"), request),
    }
    return render(request, "desk/night_audit/night_audit.html", context)
