"""The page on which managers upload series and enter events."""

import tempfile
from pathlib import Path

from django.contrib import messages
from django.forms import modelform_factory
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from forecasting.models import Event, Series
from forecasting.series.actions import store_series
from forecasting.series.forms import EventForm, UploadForm
from forecasting.series.reading import read_series
from resort.core import audit
from resort.core.access import StaffRequest, needs
from resort.core.errors import ChoiceNeeded, Refusal
from resort.core.exports import FORMATS, download
from resort.core.forms import show_refusal
from resort.core.roles import Right
from resort.core.tables.options import Options
from resort.core.text import plural

_SeriesForm = modelform_factory(
    Series, fields=["name", "kind", "is_known_ahead"], labels={"is_known_ahead": "Its values are known ahead"}
)


@needs(Right.STUDY_SERIES)
def data_page(request: StaffRequest) -> HttpResponse:
    upload = UploadForm(request.POST, request.FILES) if "upload" in request.POST else UploadForm()
    event = EventForm(request.POST if "add_event" in request.POST else None, prefix="event")
    if event.is_valid():
        audit.record(event.save(), "Entered", user=request.user)
        return redirect("series_data")
    if upload.is_valid() and (stored := _upload(request, upload)):
        messages.success(request, f"{plural(len(stored), 'series', 'series')} stored.")
        return redirect("series_data")
    context = {
        "upload": upload,
        "event": event,
        "series": Series.objects.defer("values").order_by("name"),
        "events": Event.objects.order_by("-first"),
    }
    return render(request, "forecasting/data.html", context)


def _upload(request: StaffRequest, form: UploadForm) -> list[Series]:
    given = form.cleaned_data
    with tempfile.NamedTemporaryFile() as file:
        file.write(given["file"].read())
        file.flush()
        try:
            found = read_series(Path(file.name), Options(**{name: given[name] for name in form.reading}))
            chosen = {name: given[name] for name in ("kind", "is_known_ahead", "replaces")}
            return store_series(found, user=request.user, **chosen)
        except ChoiceNeeded as question:
            show_refusal(form, Refusal(str(question), field=question.option))
        except Refusal as refusal:
            show_refusal(form, refusal)
    return []


@needs(Right.STUDY_SERIES)
def edit_page(request: StaffRequest, pk: int, is_event: bool) -> HttpResponse:
    record = get_object_or_404(Event, pk=pk) if is_event else get_object_or_404(Series, pk=pk)
    if isinstance(record, Series) and request.GET.get("format") in FORMATS:
        rows = ((record.name, *point) for point in sorted(record.values.items()))
        return download("series", request.GET["format"], ["series", "date", "value"], rows)
    if "delete" in request.POST:
        audit.record(record, f"Deleted {record}", user=request.user)
        record.delete()
        return redirect("series_data")
    data = request.POST or None
    form = (
        EventForm(data, instance=record) if isinstance(record, Event) else _SeriesForm(data, instance=record)
    )
    if form.is_valid():
        audit.record(form.save(), "Changed", user=request.user)
        return redirect("series_data")
    return render(request, "forecasting/edit.html", {"record": record, "form": form, "is_event": is_event})
