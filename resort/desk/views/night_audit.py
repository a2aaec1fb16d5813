from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from billing.deposits import unpaid_deposits
from billing.models import NightAudit, Shift
from billing.receivables import loose_ends
from reservations import lists
from reservations.models import Stay
from resort.core.access import StaffRequest, needs
from resort.core.business_date import calendar_date
from resort.core.days import short
from resort.core.errors import Refusal
from resort.core.forms import DayField
from resort.core.paging import page_of
from resort.core.roles import Right
from resort.workflows import night_audit
from resort.workflows.nightly import request_due_run

_ROWS_SHOWN = 100


class CloseDayForm(forms.Form):
    day = DayField()
    accept_early = forms.BooleanField(required=False)


@needs(Right.RUN_NIGHT_AUDIT)
def night_audit_page(request: StaffRequest) -> HttpResponse:
    house, form = request.house, CloseDayForm(request.POST or None)
    if form.is_valid():
        try:
            done = night_audit.close_day(user=request.user, **form.cleaned_data)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            request_due_run()
            messages.success(
                request, f"{short(form.cleaned_data['day'])} {'is closed' if done else 'was closed already'}."
            )
        return redirect("night_audit")
    today = house.business_date
    context = {
        "overdue": lists.overdue(today)[:_ROWS_SHOWN],
        "overdue_count": lists.overdue(today).count(),
        "to_arrive": Stay.objects.filter(status=Stay.Status.CONFIRMED, arrival=today).count(),
        "to_leave": Stay.objects.filter(status=Stay.Status.IN_HOUSE, departure=today).count(),
        "open_shifts": Shift.objects.filter(closed_at=None).count(),
        "late_deposits": sum(row.due_on < today for row in unpaid_deposits(house)),
        "loose_ends": loose_ends(today).count(),
        "has_begun": today <= calendar_date(house),
        "is_early": night_audit.is_early(house),
        "is_late": night_audit.is_late(house),
        "page": page_of(NightAudit.objects.select_related("user").order_by("-day"), request),
    }
    return render(request, "billing/night_audit.html", context)
