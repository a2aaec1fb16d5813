"""The Import page: uploading a file, reviewing it, and undoing its import."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from resort.desk.forms.imports import ReviewForm, UploadForm
from resort.workflows import import_undo, imports
from resort_core.imports import uploads
from resort_core.imports.report import Report
from resort_core.models import Import
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.tables.size_limits import MAX_FILE_BYTES
from resort_core.web.page_access import MAX_FORM_BYTES, StaffRequest, needs
from resort_core.web.request_values import page_of


@needs(Right.IMPORT_FILES, max_bytes=MAX_FILE_BYTES + MAX_FORM_BYTES // 2)
def import_list(request: StaffRequest) -> HttpResponse:
    form = UploadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            upload = imports.upload_file(**form.cleaned_data, user=request.user)
        except Refusal as refusal:
            form.add_error("file", str(refusal))
        else:
            return redirect("import", upload.pk)
    page = page_of(imports.listed_imports(), request)
    return render(request, "desk/imports/list.html", {"form": form, "page": page})


@needs(Right.IMPORT_FILES)
def import_page(request: StaffRequest, pk: int) -> HttpResponse:
    upload = get_object_or_404(imports.listed_imports(), pk=pk)
    form = ReviewForm(request.POST or None, upload) if upload.is_waiting and not upload.is_busy else None
    if form and "discard" in request.POST:
        uploads.forget_file(upload)
        messages.success(request, f"{upload} is discarded.")
        return redirect("imports")
    if form and form.is_valid():
        # Whoever changes how the file is read gets to see the result before it is imported.
        publish = "publish" in request.POST and not form.changes_the_reading
        imports.request_step(upload, form.options(), publish=publish, user=request.user)
        return redirect("import", upload.pk)
    report = Report.from_json(upload.report) if upload.report else None
    return render(request, "desk/imports/import.html", {"upload": upload, "form": form, "report": report})


@needs(Right.IMPORT_FILES)
def undo_page(request: StaffRequest, pk: int) -> HttpResponse:
    upload = get_object_or_404(imports.listed_imports(), pk=pk)
    if not upload.published_at or upload.is_busy:
        return redirect("import", upload.pk)
    nouns = "inquiry,inquiries" if upload.kind == Import.Kind.INQUIRIES else "reservation"
    try:
        plan = import_undo.preview_undo(upload)
    except Refusal as refusal:
        return render(request, "desk/imports/undo.html", {"upload": upload, "refusal": refusal})
    if request.method == "POST":
        imports.request_undo(upload, user=request.user)
        return redirect("import", upload.pk)
    return render(request, "desk/imports/undo.html", {"upload": upload, "plan": plan, "nouns": nouns})
