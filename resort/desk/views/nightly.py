from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import HttpResponseClientRefresh

from resort.core.access import StaffRequest, needs
from resort.core.models import Job
from resort.core.paging import page_of
from resort.core.roles import Right
from resort.workflows.nightly import request_run


@needs(Right.RUN_NIGHTLY)
def nightly_page(request: StaffRequest) -> HttpResponse:
    if request.method == "POST":
        request_run(reason="By hand", user=request.user)
        return redirect("nightly")
    runs = Job.objects.filter(kind=Job.Kind.NIGHTLY).select_related("requested_by").order_by("-id")
    return render(request, "jobs/nightly.html", {"page": page_of(runs, request)})


@needs(Right.SEE_FORECAST)
def job_progress(request: StaffRequest, pk: int) -> HttpResponse:
    """Polled by a page that waits for a job. It reloads that page once the job has finished."""
    job = get_object_or_404(Job, pk=pk)
    return (
        HttpResponseClientRefresh()
        if job.is_finished
        else render(request, "jobs/progress.html", {"job": job})
    )
