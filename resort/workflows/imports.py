"""Imports from the command line, and from a page by way of a worker."""

import uuid
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from billing.imported import follow_import
from inquiries.importer import InquiryImporter
from reservations.importing.importer import ReservationImporter
from resort.core import jobs
from resort.core.errors import ChoiceNeeded
from resort.core.importing import uploads
from resort.core.importing.importer import Importer
from resort.core.importing.report import Report
from resort.core.models import Import, Job, UploadChunk, User
from resort.core.progress import Progress
from resort.core.tables.options import Options
from resort.core.tables.reader import Table, sample_rows
from resort.workflows.night_audit import catch_up
from resort.workflows.nightly import request_run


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
    batch.options, batch.report = asdict(importer.options), asdict(report)
    batch.save(update_fields=["options", "report"])
    if report.added or report.changed:
        request_run(reason="After an import", user=batch.user)
    return report


@transaction.atomic
def request_step(upload: Import, options: Options, *, publish: bool, user: User) -> None:
    """Has a worker check the upload with these options, or import it."""
    upload.refresh_from_db(from_queryset=Import.objects.select_for_update())
    if upload.published_at or (upload.job and not upload.job.is_finished):
        return
    upload.options = asdict(options)
    upload.job = jobs.request(
        kind=Job.Kind.IMPORT,
        key=f"import:{uuid.uuid4()}",
        reason="Import" if publish else "Check",
        user=user,
        upload=upload.pk,
        publish=publish,
    )
    upload.save(update_fields=["options", "job"])


def run_step(job: Job, progress: Progress) -> None:
    upload = Import.objects.get(pk=job.arguments["upload"])
    if not upload.published_at:
        importer = importer_for(upload.kind, Options(**upload.options), progress)
        upload.preview, upload.report = {}, {}
        try:
            table = _read_upload(importer, upload)
            if job.arguments["publish"]:
                load(importer, table, upload)
            else:
                upload.report = asdict(importer.preview(table))
        except ChoiceNeeded as question:
            upload.preview["question"] = {"option": question.option, "choices": question.choices}
            raise
        finally:
            upload.save(update_fields=["preview", "report"])
    if upload.published_at:
        uploads.forget_file(upload)


def listed_imports() -> QuerySet[Import]:
    """Those that were imported, and uploads that still can be."""
    has_file = Exists(UploadChunk.objects.filter(upload=OuterRef("pk")))
    return (
        Import.objects.filter(Q(published_at__isnull=False) | has_file, kind__in=Import.Kind.values)
        .select_related("user", "job")
        .order_by("-id")
    )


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
