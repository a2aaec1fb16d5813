"""Cashiers' shifts, and counting the drawer."""

from django import forms
from django.contrib import messages
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from billing.models import Shift
from billing.shifts import ShiftReport, close_shift, may_close, usual_opening_cash
from resort_core.forms.fields import AmountField
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import page_of


class CountForm(forms.Form):
    opening_cash = AmountField(label="Cash at the start", min_value=0)
    counted_cash = AmountField(label="Cash counted now", min_value=0)


@needs(Right.SEE_FOLIOS)
def shift_list(request: StaffRequest) -> HttpResponse:
    open_first = F("closed_at").desc(nulls_first=True)
    page = page_of(Shift.objects.select_related("user").order_by(open_first, "-id"), request)
    context = {"tab": "shifts", "page": page, "reports": ShiftReport.of_many(page)}
    return render(request, "billing/shifts.html", context)


@needs(Right.SEE_FOLIOS)
def shift_page(request: StaffRequest, pk: int) -> HttpResponse:
    shift = get_object_or_404(Shift.objects.select_related("user"), pk=pk)
    form = CountForm(request.POST or None, initial={"opening_cash": usual_opening_cash(shift.user)})
    if form.is_valid():
        try:
            close_shift(shift=shift, user=request.user, **form.cleaned_data)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, "The shift is closed. Your next payment opens another.")
        return redirect("shift", pk)
    context = {
        "shift": shift,
        "report": ShiftReport.of_many([shift])[0],
        "payments": shift.payments.select_related(
            "folio__company", "folio__guest", "folio__reservation__guest", "folio__block"
        ),
        "form": form if may_close(shift, request.user) else None,
    }
    return render(request, "billing/shift.html", context)
