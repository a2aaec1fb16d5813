"""The nightly job's runs, and asking for one by hand."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from resort.workflows.nightly_schedule import request_run
from resort_core.models import Job
from resort_core.staff.roles import Right
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import page_of


@needs(Right.RUN_NIGHTLY)
def nightly_page(request: StaffRequest) -> HttpResponse:
    if request.method == "POST":
        request_run(reason=Job.Reason.BY_HAND, user=request.user)
        return redirect("nightly")
    runs = Job.objects.filter(kind=Job.Kind.NIGHTLY).select_related("requested_by").order_by("-id")
    return render(request, "desk/nightly_job.html", {"page": page_of(runs, request)})
