"""Imports from the command line, and from a page by way of a worker."""

import uuid
from dataclasses import asdict
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from billing.imported_bills import follow_import
from inquiries.importer import InquiryImporter
from reservations.imports.importer import ReservationImporter
from resort.workflows.import_undo import undo_import
from resort.workflows.night_audit import catch_up
from resort.workflows.nightly_schedule import request_run
from resort_core import jobs
from resort_core.imports import uploads
from resort_core.imports.importer import Importer
from resort_core.imports.report import Report
from resort_core.models import Import, Job, UploadChunk, User
from resort_core.progress import Progress
from resort_core.refusals import ChoiceNeeded
from resort_core.tables.column_guesses import ColumnsInDoubt
from resort_core.tables.options import Options
from resort_core.tables.reader import Table, sample_rows


class BilledImporter(ReservationImporter):
    def after_changes(self) -> None:
        follow_import()


IMPORTERS: dict[str, type[Importer[Any]]] = {
    Import.Kind.RESERVATIONS: BilledImporter,
    Import.Kind.INQUIRIES: InquiryImporter,
}
_VALUES_SHOWN = 40


def importer_for(kind: str, options: Options, progress: Progress) -> Importer[Any]:
    # Whether a stay is past or to come depends on it, and the workers may be off.
    catch_up()
    return IMPORTERS[kind](options, progress)


def load(importer: Importer[Any], table: Table[Any], batch: Import) -> Report:
    report = importer.load(table, batch)
    batch.options = asdict(importer.options)
    batch.report = asdict(report)
    batch.save(update_fields=["options", "report"])
    if report.added or report.changed:
        request_run(reason="After an import", user=batch.user)
    return report


def upload_file(*, kind: str, file: UploadedFile[bytes], user: User) -> Import:
    upload = uploads.store(kind=kind, file=file, user=user, layouts=IMPORTERS[kind].layouts)
    request_step(upload, Options(), publish=False, user=user)
    return upload


@transaction.atomic
def request_step(upload: Import, options: Options, *, publish: bool, user: User) -> None:
    """Has a worker check the upload with these options, or import it."""
    upload.refresh_from_db(from_queryset=Import.objects.select_for_update())
    if upload.is_waiting and not upload.is_busy:
        upload.options = asdict(options)
        _request_job(upload, "Import" if publish else "Check", user, publish=publish)


@transaction.atomic
def request_undo(upload: Import, *, user: User) -> None:
    upload.refresh_from_db(from_queryset=Import.objects.select_for_update())
    if upload.published_at and not upload.is_busy:
        _request_job(upload, "Undo", user, undo=True)


def run_step(job: Job, progress: Progress) -> None:
    upload = Import.objects.get(pk=job.arguments["upload"])
    if job.arguments.get("undo"):
        undo_import(batch=upload, user=job.requested_by, progress=progress, may_be_done=True)
        return
    if upload.is_waiting:
        importer = importer_for(upload.kind, Options(**upload.options), progress)
        upload.preview = {}
        upload.report = {}
        try:
            table = _read_upload(importer, upload)
            if job.arguments["publish"]:
                load(importer, table, upload)
            else:
                upload.report = asdict(importer.preview(table))
        except ChoiceNeeded as question:
            suggested = question.suggested if isinstance(question, ColumnsInDoubt) else {}
            asked = {"option": question.option, "choices": question.choices, "suggested": suggested}
            upload.preview["question"] = asked
            raise
        finally:
            upload.save(update_fields=["preview", "report"])
    if upload.published_at:
        uploads.forget_file(upload)


def listed_imports() -> QuerySet[Import]:
    """Those that were imported, undone or not, and uploads that still can be."""
    was_imported = Q(published_at__isnull=False) | Q(undone_at__isnull=False)
    has_file = Exists(UploadChunk.objects.filter(upload=OuterRef("pk")))
    return (
        Import.objects.filter(was_imported | has_file, kind__in=Import.Kind.values)
        .select_related("user", "job")
        .order_by("-id")
    )


def _request_job(upload: Import, reason: str, user: User, **arguments: bool) -> None:
    key = f"import:{uuid.uuid4()}"
    upload.job = jobs.request(
        kind=Job.Kind.IMPORT, key=key, reason=reason, user=user, upload=upload.pk, **arguments
    )
    upload.save(update_fields=["options", "job"])


def _read_upload(importer: Importer[Any], upload: Import) -> Table[Any]:
    """Fills in the preview as far as the file can be read, so that the user can mend the rest."""
    with uploads.local_copy(upload) as path:
        header = importer.open(path)
        upload.preview |= {
            "layout": importer.layouts.index(header.layout),
            "headings": header.headings,
            "positions": header.positions,
            "rows": sample_rows(header, 5),
        }
        table = importer.read(header)
    # Unknown values first. A list of pairs, because PostgreSQL reorders an object's keys.
    upload.preview["values"] = {
        column: sorted(values.items(), key=lambda pair: pair[1] is not None)[:_VALUES_SHOWN]
        for column, values in table.vocabulary.items()
    }
    return table
