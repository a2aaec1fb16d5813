"""Imports from the command line, and from a page by way of a worker."""

import uuid
from collections.abc import Sequence
from typing import Any

import msgspec
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from billing.imported_bills import update_imported_bills
from inquiries.importer import InquiryImporter
from reservations.imports.importer import ReservationImporter
from reservations.imports.stay_row import StayRow
from reservations.models import Feed
from resort.workflows.import_undo import undo_import
from resort.workflows.night_audit import close_overdue_days
from resort.workflows.nightly_schedule import follow_import
from resort_channels.export_listings import Listings
from resort_channels.ical.listed_rooms import assign_listed_rooms
from resort_channels.ical.stay_links import link_to_stays
from resort_core.imports import uploads
from resort_core.imports.importer import Importer
from resort_core.imports.preview import OpenQuestion, Preview
from resort_core.imports.report import Report
from resort_core.models import Import, Job, UploadChunk, User
from resort_core.refusals import ChoiceNeeded
from resort_core.tables.column_guesses import ColumnsInDoubt
from resort_core.tables.options import Options
from resort_core.tables.reader import Table, sample_rows
from resort_core.workers import jobs
from resort_core.workers.progress import Progress


class ImporterWithPortalsAndBills(ReservationImporter):
    def place_listings(self, rows: Sequence[StayRow]) -> set[str]:
        self._listings = Listings(self.hotel, rows)
        for row in rows:
            self._listings.place(row)
        return self._listings.portals

    def save_listings(self) -> None:
        self._listings.save_learnt()

    def link_blocks(self) -> None:
        link_to_stays(self.hotel, list(Feed.objects.all()))

    def after_changes(self) -> None:
        assign_listed_rooms(self.hotel)
        update_imported_bills()


IMPORTERS: dict[str, type[Importer[Any]]] = {
    Import.Kind.RESERVATIONS: ImporterWithPortalsAndBills,
    Import.Kind.INQUIRIES: InquiryImporter,
}
_ROWS_SHOWN = 5
_VALUES_SHOWN = 40


def importer_for(kind: str, options: Options, progress: Progress) -> Importer[Any]:
    # Whether a stay is past or to come depends on it, and the workers may be off.
    close_overdue_days()
    return IMPORTERS[kind](options, progress)


def load(importer: Importer[Any], table: Table[Any], batch: Import) -> Report:
    report = importer.load(table, batch)
    batch.options = msgspec.to_builtins(importer.options)
    batch.report = report.as_json()
    batch.save(update_fields=["options", "report"])
    if report.added or report.changed:
        follow_import(batch, reason=Job.Reason.AFTER_IMPORT, user=batch.user)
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
        upload.options = msgspec.to_builtins(options)
        _request_job(upload, user, publish=publish)


@transaction.atomic
def request_undo(upload: Import, *, user: User) -> None:
    upload.refresh_from_db(from_queryset=Import.objects.select_for_update())
    if upload.published_at and not upload.is_busy:
        _request_job(upload, user, undo=True)


def run_step(job: Job, progress: Progress) -> None:
    upload = Import.objects.get(pk=job.arguments["upload"])
    if job.arguments.get("undo"):
        undo_import(batch=upload, user=job.requested_by, progress=progress, may_be_done=True)
        return
    if upload.is_waiting:
        _check_or_import(upload, progress, publish=job.arguments["publish"])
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


def _request_job(upload: Import, user: User, **arguments: bool) -> None:
    key = f"import:{uuid.uuid4()}"
    upload.job = jobs.request(
        kind=Job.Kind.IMPORT, key=key, reason=Job.Reason.BY_HAND, user=user, upload=upload.pk, **arguments
    )
    upload.save(update_fields=["options", "job"])


def _check_or_import(upload: Import, progress: Progress, *, publish: bool) -> None:
    importer = importer_for(upload.kind, msgspec.convert(upload.options, Options), progress)
    preview = Preview()
    upload.report = {}
    try:
        table = _read_upload(importer, upload, preview)
        if publish:
            load(importer, table, upload)
        else:
            upload.report = importer.preview(table).as_json()
    except ChoiceNeeded as question:
        suggested = question.suggested if isinstance(question, ColumnsInDoubt) else {}
        preview.question = OpenQuestion(question.option, question.choices, suggested)
        raise
    finally:
        upload.preview = msgspec.to_builtins(preview)
        upload.save(update_fields=["preview", "report"])


def _read_upload(importer: Importer[Any], upload: Import, preview: Preview) -> Table[Any]:
    """Fills in the preview as far as the file can be read, so that the user can mend the rest."""
    with uploads.local_copy(upload) as path:
        header = importer.open(path)
        preview.layout = importer.layouts.index(header.layout)
        preview.headings = header.headings
        preview.positions = header.positions
        preview.rows = sample_rows(header, _ROWS_SHOWN)
        table = importer.read(header)
    for column, values in table.vocabulary.items():
        unknown_first = sorted(values.items(), key=lambda pair: pair[1] is not None)
        preview.values[column] = unknown_first[:_VALUES_SHOWN]
    return table
