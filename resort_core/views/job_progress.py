"""How far a long job has come."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django_htmx.http import HttpResponseClientRefresh

from resort_core.models import Job
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.workers import jobs


@needs(Right.SEE_RESERVATIONS)
def job_progress(request: StaffRequest, pk: int) -> HttpResponse:
    """Polled by a page that waits for a job. It reloads that page once the job has finished."""
    job = get_object_or_404(Job, pk=pk)
    if not request.user.may(Right.KEEP_BOOKS if job.kind == Job.Kind.MONTH_END else Right.SEE_FORECAST):
        raise PermissionDenied
    if job.is_finished:
        return HttpResponseClientRefresh()
    return render(request, "core/job_progress.html", {"job": job, "has_no_worker": jobs.has_no_worker(job)})
