"""One file, or one report by hand: who is in it, downloading it, and taking it back."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from compliance.models.police import PoliceBatch
from compliance.police.reports import file_content, take_back
from compliance.police.unreported import DAYS_TAKEN
from resort_core.business_date import calendar_date
from resort_core.duties import Duty
from resort_core.idempotency import tell_outcome
from resort_core.staff.roles import Right
from resort_core.text import plural
from resort_core.web.downloads import saved_as
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import ids_in


@needs(Right.SEE_DOCUMENTS, Duty.POLICE_FILE)
def batch_page(request: StaffRequest, pk: int) -> HttpResponse:
    batch = get_object_or_404(PoliceBatch, pk=pk)
    if request.method == "POST":
        return _take_back(request, batch)
    reports = list(batch.reports.select_related("stay__room", "occupant", "taken_back_by").order_by("pk"))
    standing = [report for report in reports if not report.taken_back_at]
    first_day = calendar_date(request.hotel) - DAYS_TAKEN
    context = {
        "batch": batch,
        "reports": reports,
        "standing": len(standing),
        "has_file": bool(standing and file_content(batch)),
        "is_too_old": any(report.arrival < first_day for report in standing),
    }
    return render(request, "compliance/police/batch.html", context)


def _take_back(request: StaffRequest, batch: PoliceBatch) -> HttpResponse:
    ids = None if "all" in request.POST else set(ids_in(request.POST.getlist("reports")))
    if ids == set():
        messages.error(request, "Tick the persons to take back.")
        return redirect(batch)
    count = take_back(batch=batch, report_ids=ids, user=request.user)
    done = f"{plural(count, 'person is', 'persons are')} taken back, and must be reported again."
    tell_outcome(request, done if count else None)
    return redirect("police")


@needs(Right.SEE_DOCUMENTS, Duty.POLICE_FILE)
def download(request: StaffRequest, pk: int) -> HttpResponse:
    batch = get_object_or_404(PoliceBatch, pk=pk)
    content = file_content(batch)
    if not content or not batch.reports.filter(taken_back_at=None).exists():
        # Its page says why.
        return redirect(batch)
    name = f"alloggiati-{timezone.localdate(batch.made_at)}-{batch.pk}.txt"
    return HttpResponse(content, "text/plain; charset=utf-8", headers=saved_as(name))
