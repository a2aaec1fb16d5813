"""Who is to be reported, and the buttons that report them."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from compliance.models.police import PoliceBatch, PoliceReport, PoliceSettings
from compliance.police.codes import missing_tables
from compliance.police.line_up import LineUp
from compliance.police.reports import make_file, mark_reported, set_start
from resort_core.dates import short
from resort_core.duties import Duty
from resort_core.forms.fields import DayField
from resort_core.idempotency import KeyForm, SentBefore, once, record_id_for, tell_outcome
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.text import plural
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import ids_in, page_of, text_in


class StartForm(forms.Form):
    starts_on = DayField(label="List arrivals from")


@needs(Right.SEE_DOCUMENTS, Duty.POLICE_FILE)
def police_page(request: StaffRequest) -> HttpResponse:
    missing = missing_tables()
    line_up = LineUp(request.hotel, looks_up_codes=not missing)
    settings = PoliceSettings.objects.first()
    name = text_in(request, "name")
    batches = PoliceBatch.objects.select_related("user").order_by("-pk")
    if name:
        has_words = [Q(name__icontains=word) for word in name.split()]
        batches = batches.filter(pk__in=PoliceReport.objects.filter(*has_words).values("batch"))
    page = page_of(batches, request)
    counted = PoliceReport.objects.filter(batch__in=[batch.pk for batch in page]).values("batch")
    counts = {
        row["batch"]: row for row in counted.annotate(all=Count("*"), taken_back=Count("taken_back_at"))
    }
    context = {
        "missing_tables": missing,
        "ready": line_up.ready_rows,
        "ready_count": len(line_up.ready),
        "incomplete": line_up.incomplete_rows,
        "too_old": line_up.too_old_rows,
        "name": name,
        "page": page,
        "batches": [(batch, counts.get(batch.pk)) for batch in page],
        "settings": settings,
        "start_form": StartForm(initial={"starts_on": settings and settings.starts_on}),
    }
    return render(request, "compliance/police/police.html", context)


@needs(Right.SEE_DOCUMENTS, Duty.POLICE_FILE)
@require_POST
def report(request: StaffRequest) -> HttpResponse:
    # Each is a `RoomRow.choice`.
    ticked = [value.partition(":") for value in request.POST.getlist("rooms")]
    ids = set(ids_in(people for people, _, _ in ticked))
    stays = set(ids_in(stay for _, _, stay in ticked))
    user = request.user
    if "by_hand" in request.POST:
        return _report_once(
            request, lambda: mark_reported(occupant_ids=ids, not_entered_in=stays, user=user), ids
        )
    return _report_once(request, lambda: make_file(occupant_ids=ids, user=user), ids)


def _report_once(request: StaffRequest, action: Callable[[], PoliceBatch], ids: set[int]) -> HttpResponse:
    form = KeyForm(request.POST)
    if not form.is_valid():
        return redirect("police")
    try:
        batch = once(form, action)
    except SentBefore:
        messages.error(request, "Nothing new was saved: that list was used before. Here it is as it stands.")
        return redirect("police")
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("police")
    if not batch:
        tell_outcome(request, None)
        return redirect("police_batch", record_id_for(form.cleaned_data["key"]))
    count = batch.reports.count()
    if batch.is_by_hand:
        messages.success(request, f"{plural(count, 'person is', 'persons are')} marked as reported by hand.")
        return redirect("police")
    if count < len(ids):
        messages.warning(request, f"The file is full. Make another for the other {len(ids) - count}.")
    return redirect(batch)


@needs(Right.MANAGE_PROPERTY, Duty.POLICE_FILE)
@require_POST
def start(request: StaffRequest) -> HttpResponse:
    form = StartForm(request.POST)
    if form.is_valid():
        starts_on = form.cleaned_data["starts_on"]
        set_start(starts_on=starts_on, user=request.user)
        messages.success(request, f"Arrivals are listed from {short(starts_on)}.")
    else:
        messages.error(request, str(form.errors["starts_on"][0]))
    return redirect("police")
