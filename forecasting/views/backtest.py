"""The backtest of the hotel's own history, and asking for one."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from forecasting.backtest import schedule
from forecasting.backtest.findings import Findings
from forecasting.views.base import respond
from resort_core.models import Job
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.table_exports import FORMATS, download
from resort_core.web.page_access import StaffRequest, needs
from resort_core.workers import jobs


@needs(Right.SEE_FORECAST)
def backtest_page(request: StaffRequest) -> HttpResponse:
    today = request.hotel.business_date
    job = schedule.last_job()
    running = job if job and not job.is_finished else None
    result = schedule.last_result() or (schedule.first_figures(running) if running else None)
    if request.htmx:
        # The page asks this while it waits for its first figures.
        return HttpResponseClientRefresh() if result else HttpResponse(status=HTTPStatus.NO_CONTENT)
    findings = Findings(result) if result else None
    extension = request.GET.get("format", "")
    if findings and request.GET.get("table") == "predictions" and extension in FORMATS:
        return download(f"backtest-predictions-{today}", extension, *findings.every_prediction())
    is_current = result and not result.is_outdated
    return respond(
        request,
        "forecasting/backtest.html",
        {"backtest": findings.table()} if findings else {},
        job=job,
        running=running,
        has_no_worker=job and jobs.has_no_worker(job),
        obstacle=None if running or is_current else schedule.why_not_possible(request.hotel),
        result=result,
        findings=findings,
    )


@needs(Right.STUDY_SERIES)
@require_POST
def start_backtest(request: StaffRequest) -> HttpResponse:
    try:
        schedule.request_backtest(reason=Job.Reason.BY_HAND, user=request.user)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("backtest")
