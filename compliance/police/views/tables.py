"""Loading and searching the police's code tables."""

import tempfile
from pathlib import Path

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from compliance.models.police import PoliceTable
from compliance.police.codes import search_codes, search_towns
from compliance.police.table_files import MAX_BYTES, load_tables
from resort_core.duties import Duty
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.text import plural
from resort_core.web.page_access import StaffRequest, needs
from resort_core.web.request_values import page_of, text_in


@needs(Right.SEE_DOCUMENTS, Duty.POLICE_FILE, Duty.ROSS1000, max_bytes=MAX_BYTES)
def tables_page(request: StaffRequest) -> HttpResponse:
    if request.method == "POST":
        if not request.user.may(Right.MANAGE_PROPERTY):
            raise PermissionDenied
        _load(request)
        return redirect("police_tables")
    loaded = PoliceTable.objects.select_related("user").annotate(rows=Count("codes")).in_bulk()
    text = text_in(request, "find")
    context = {
        "tables": [(kind.label, loaded.get(kind)) for kind in PoliceTable.Kind],
        "text": text,
        "page": page_of(search_codes(text).select_related("table"), request),
        "max_bytes": MAX_BYTES,
    }
    return render(request, "compliance/police/tables.html", context)


def _load(request: StaffRequest) -> None:
    uploads = request.FILES.getlist("files")
    if not uploads:
        messages.error(request, "Choose the files first.")
        return
    with tempfile.TemporaryDirectory() as folder:
        files = []
        for place, upload in enumerate(uploads):
            path = Path(folder) / str(place)
            path.write_bytes(upload.read())
            files.append((upload.name or "", path))
        try:
            tables = load_tables(files=files, user=request.user)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return
    loaded = [f"{kind.label}, {plural(len(rows), 'row')}" for kind, rows in tables.items()]
    messages.success(request, f"Loaded: {'; '.join(loaded)}.")


@needs(Right.SEE_RESERVATIONS, Duty.POLICE_FILE, Duty.ROSS1000)
def towns(request: StaffRequest) -> HttpResponse:
    """For static/compliance/town-search.js."""
    found = search_towns(text_in(request, "q"), with_ended="current" not in request.GET)
    return JsonResponse({"towns": found})
