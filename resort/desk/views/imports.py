from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from resort.core.access import MAX_FORM_BYTES, StaffRequest, needs
from resort.core.errors import Refusal
from resort.core.importing import uploads
from resort.core.importing.report import Report
from resort.core.paging import page_of
from resort.core.roles import Right
from resort.core.tables.files import MAX_FILE_BYTES
from resort.core.tables.options import Options
from resort.desk.import_forms import ReviewForm, UploadForm
from resort.workflows import imports


@needs(Right.IMPORT_FILES, max_bytes=MAX_FILE_BYTES + MAX_FORM_BYTES // 2)
def import_list(request: StaffRequest) -> HttpResponse:
    form = UploadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            upload = uploads.store(**form.cleaned_data, user=request.user)
        except Refusal as refusal:
            form.add_error("file", str(refusal))
        else:
            imports.request_step(upload, Options(), publish=False, user=request.user)
            return redirect("import", upload.pk)
    page = page_of(imports.listed_imports(), request)
    return render(request, "imports/list.html", {"form": form, "page": page})


@needs(Right.IMPORT_FILES)
def import_page(request: StaffRequest, pk: int) -> HttpResponse:
    upload = get_object_or_404(imports.listed_imports(), pk=pk)
    is_busy = upload.job is not None and not upload.job.is_finished
    form = None if upload.published_at or is_busy else ReviewForm(request.POST or None, upload)
    if form and "discard" in request.POST:
        uploads.forget_file(upload)
        messages.success(request, f"{upload} is discarded.")
        return redirect("imports")
    if form and form.is_valid():
        # Whoever changes how the file is read gets to see the result before it is imported.
        publish = "publish" in request.POST and set(form.changed_data) <= {"skip_bad_rows"}
        imports.request_step(upload, form.options(), publish=publish, user=request.user)
        return redirect("import", upload.pk)
    report = Report.from_json(upload.report) if upload.report else None
    return render(
        request, "imports/import.html", {"upload": upload, "is_busy": is_busy, "form": form, "report": report}
    )
