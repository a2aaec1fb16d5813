"""The page on which managers upload series and enter events."""

from typing import Any

from django.contrib import messages
from django.forms import BaseModelForm, modelform_factory
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from forecasting.models import Event, Series, SeriesUpload
from forecasting.series import event_and_series_edits
from forecasting.series.forms import ANSWERS, EventForm, UploadForm
from forecasting.series.storage import Stored
from forecasting.series.studies import studies_using
from forecasting.series.uploads import load_upload, waiting_upload
from resort_core.forms.fields import show_refusal
from resort_core.idempotency import once, tell_outcome
from resort_core.refusals import ChoiceNeeded, Refusal
from resort_core.staff.roles import Right
from resort_core.table_exports import FORMATS, download
from resort_core.text import plural
from resort_core.web.page_access import StaffRequest, needs

_SeriesForm = modelform_factory(
    Series, fields=["name", "kind", "is_known_ahead"], labels={"is_known_ahead": "Its values are known ahead"}
)
_OUTCOMES = {"added": "stored", "replaced": "replaced", "unchanged": "had the same figures already"}
_NAMES_SHOWN = 6


@needs(Right.STUDY_SERIES)
def data_page(request: StaffRequest) -> HttpResponse:
    upload = UploadForm(request.POST, request.FILES) if "upload" in request.POST else UploadForm()
    event = EventForm(request.POST if "add_event" in request.POST else None, prefix="event")
    if event.is_valid() and _add_event(request, event):
        return redirect("series_data")
    if upload.is_valid() and (response := _upload(request, upload)):
        return response
    context = {
        "upload": upload,
        "event": event,
        "series": Series.objects.defer("values").order_by("name"),
        "events": Event.objects.order_by("-first"),
    }
    return render(request, "forecasting/series/series_and_events.html", context)


def _add_event(request: StaffRequest, form: EventForm) -> bool:
    def add() -> str:
        event_and_series_edits.save(form.instance, user=request.user)
        return f"“{form.instance}” is entered."

    try:
        tell_outcome(request, once(form, add))
    except Refusal as refusal:
        show_refusal(form, refusal)
    return not form.errors


def _upload(request: StaffRequest, form: UploadForm) -> HttpResponse | None:
    """None if the form shows why the file is refused."""
    file = form.cleaned_data["file"]
    try:
        if file:
            upload = SeriesUpload(file_name=file.name[:255], content=file.read(), user=request.user)
        else:
            upload = waiting_upload(form.cleaned_data["waiting"], request.user)
        if request.POST["upload"] == "cancel" and upload.pk:
            upload.delete()
            messages.info(request, "The upload is cancelled. Nothing was stored.")
        else:
            _report(request, *load_upload(upload, form.answers()))
    except ChoiceNeeded as question:
        return _ask(request, form, upload, question)
    except Refusal as refusal:
        show_refusal(form, refusal)
        return None
    return redirect("series_data")


def _ask(
    request: StaffRequest, form: UploadForm, upload: SeriesUpload, question: ChoiceNeeded
) -> HttpResponse:
    asked_anew = ("file", "waiting", question.option)
    context = {
        "upload": upload,
        "question": question,
        "choices": ANSWERS.get(question.option) or {choice: choice for choice in question.choices},
        "answered": [field for field in form if field.name not in asked_anew and field.value()],
    }
    return render(request, "forecasting/series/upload_question.html", context)


def _report(request: StaffRequest, stored: list[Stored], notes: list[str]) -> None:
    for outcome, words in _OUTCOMES.items():
        found = [each.series for each in stored if each.outcome == outcome]
        listed = [f"“{series}” ({plural(len(series.values), 'value')})" for series in found[:_NAMES_SHOWN]]
        if len(found) > _NAMES_SHOWN:
            listed.append("and more")
        if found:
            level = messages.INFO if outcome == "unchanged" else messages.SUCCESS
            text = f"{plural(len(found), 'series', 'series')} {words}: {', '.join(listed)}."
            messages.add_message(request, level, text)
    for note in notes:
        messages.info(request, note)


@needs(Right.STUDY_SERIES)
def edit_page(request: StaffRequest, pk: int, is_event: bool) -> HttpResponse:
    record = get_object_or_404(Event, pk=pk) if is_event else get_object_or_404(Series, pk=pk)
    if isinstance(record, Series) and request.GET.get("format") in FORMATS:
        rows = ((record.name, *point) for point in sorted(record.values.items()))
        return download("series", request.GET["format"], ["series", "date", "value"], rows)
    if "delete" in request.POST:
        event_and_series_edits.delete(record, user=request.user)
        messages.success(request, f"“{record}” is deleted.")
        return redirect("series_data")
    context = {"record": record, "is_event": is_event, "studies": studies_using(record)}
    data = request.POST or None
    form: BaseModelForm[Any]
    if isinstance(record, Event):
        form = EventForm(data, instance=record)
    else:
        form = _SeriesForm(data, instance=record)
    if form.is_valid():
        event_and_series_edits.save(record, user=request.user)
        return redirect("series_data")
    return render(request, "forecasting/series/series_or_event.html", context | {"form": form})
