"""What a period's ROSS1000 file would hold, the button that makes it, and its download."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from compliance.guest_statistics.report import unknown_days
from compliance.guest_statistics.ross1000.files import checked_draft, file_content, make_file, next_period
from compliance.guest_statistics.stays_to_check import stay_list
from compliance.models.guest_statistics import Ross1000File, StatisticsSettings
from compliance.models.police import PoliceTable
from compliance.police.codes import missing_tables
from resort_core.calendar_periods import period_before, recent_months
from resort_core.duties import Duty
from resort_core.forms.periods import PeriodForm, asked_period
from resort_core.idempotency import KeyField, SentBefore, once, tell_outcome
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.web.downloads import saved_as
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import page_of

_MONTHS_OFFERED = 4


class FileForm(PeriodForm):
    key = KeyField()
    leave_out = forms.IntegerField(required=False)


@needs(Right.FILE_RETURNS, Duty.ROSS1000)
def file_page(request: StaffRequest) -> HttpResponse:
    if request.method == "POST":
        return _make_file(request)
    hotel = request.hotel
    form = PeriodForm(asked_period(request, next_period(hotel)))
    # This month is not over.
    last_month, _ = period_before(hotel.business_date)
    context: dict[str, Any] = {
        "form": form,
        "presets": recent_months(last_month, _MONTHS_OFFERED),
        "lacks_code": not StatisticsSettings.current().code,
        "missing_tables": missing_tables(),
        "has_sample_tables": PoliceTable.objects.filter(is_sample=True).exists(),
        "page": page_of(Ross1000File.objects.select_related("user").order_by("-pk"), request),
    }
    if not (context["lacks_code"] or context["missing_tables"]) and form.is_valid():
        try:
            context |= _preview(request, *form.days)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "compliance/guest_statistics/ross1000.html", context)


def _preview(request: StaffRequest, first: date, last: date) -> dict[str, Any]:
    draft = checked_draft(request.hotel, first, last)
    made = Ross1000File.objects.filter(first=first, last=last).last()
    return {
        "draft": draft,
        "warnings": unknown_days(request.hotel, first),
        "stays": stay_list(draft.remarks),
        "made": made,
        "is_up_to_date": made and made.digest == draft.digest,
    }


def _make_file(request: StaffRequest) -> HttpResponse:
    form = FileForm(request.POST)
    if not form.is_valid():
        messages.error(request, "No file was made. Choose its period.")
        return redirect("ross1000")
    first, last = form.days
    leave_out = form.cleaned_data["leave_out"] or 0
    try:
        made = once(form, lambda: make_file(first=first, last=last, leave_out=leave_out, user=request.user))
        tell_outcome(
            request, "The file is made. Download it, and upload it to your portal." if made else None
        )
    except SentBefore:
        messages.error(request, "No file was made: that page was used before. Here it is as it stands.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return _to_period(first, last)


@needs(Right.FILE_RETURNS, Duty.ROSS1000)
def download(request: StaffRequest, pk: int) -> HttpResponse:
    file = get_object_or_404(Ross1000File, pk=pk)
    content = file_content(request.hotel, file)
    if content is None:
        messages.warning(request, "That file is out of date: something in it has changed since it was made.")
        return _to_period(file.first, file.last)
    return HttpResponse(content, "application/xml; charset=utf-8", headers=saved_as(str(file)))


def _to_period(first: date, last: date) -> HttpResponse:
    return redirect(reverse("ross1000", query={"first": str(first), "last": str(last)}))
