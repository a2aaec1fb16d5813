"""Exporting a month: asking first, the record of it, and the file that waits for its download."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from tempfile import TemporaryFile
from typing import IO

import msgspec
from django.db.models import Q, QuerySet
from django.utils import timezone

from billing.models import Invoice
from compliance.accounting.accounts import name_of
from compliance.accounting.bundle import Bundle
from compliance.accounting.months import Month, months_of_the_books
from compliance.accounting.numbering import Numbering
from compliance.models.accounting import BundleChunk, MonthExport
from reservations import lock
from resort_core.consequence_warnings import ask_first
from resort_core.duties import Duty
from resort_core.models import Job, Property, User
from resort_core.phrases import Phrase, Sentences
from resort_core.refusals import Refusal
from resort_core.workers import jobs
from resort_core.workers.progress import Progress

KEPT_FOR = timedelta(days=2)
# A month with more invoices than this takes longer than a page should.
_INVOICES_AT_ONCE = 50
_CHUNK_BYTES = 1_000_000


def export_month(*, month: Month, user: User | None, accepted: str | None = None) -> MonthExport:
    """Puts the export on record. `write_bundle` or `request_bundle` then makes its file."""
    with lock.locked_hotel() as hotel:
        if not hotel.has(Duty.ACCOUNTANT):
            raise Refusal("no_month_end", "This property does not have the month-end bundle switched on.")
        if month not in months_of_the_books(hotel):
            raise Refusal("month_not_in_books", "The books have nothing for {month}.", month=str(month))
        bundle = Bundle.as_of_now(month, hotel)
        if bundle.has_batch and (lacking := bundle.lacking()):
            raise Refusal("bundle_lacks", "Nothing was exported. {lacking}", lacking=Sentences(lacking))
        ask_first(_warnings(bundle), accepted=accepted)
        return MonthExport.objects.create(
            month=month.first,
            user=user,
            asked_at=timezone.now(),
            is_provisional=bundle.is_provisional,
            has_batch=bundle.has_batch,
            numbering=msgspec.to_builtins(bundle.numbering),
        )


def final_exports() -> QuerySet[MonthExport]:
    """Of closed months: made, or on their way. The latest comes first."""
    counts = Q(made_at__isnull=False) | Q(job__in=jobs.unfinished())
    return MonthExport.objects.filter(counts, is_provisional=False).select_related("user")


def _warnings(bundle: Bundle) -> list[Phrase]:
    earlier = final_exports().filter(month=bundle.month.first).first()
    if not earlier:
        return []
    warnings = [
        Phrase(
            "{month} was exported on {at:%-d %b %Y at %H:%M} by {user}. "
            "If your accountant imports both, the month is booked twice.",
            month=str(bundle.month),
            at=earlier.asked_at.astimezone(bundle.hotel.zone),
            user=earlier.user or Phrase("the command line"),
        )
    ]
    then = msgspec.convert(earlier.numbering, Numbering)
    now = bundle.numbering
    changed = [key for key in bundle.accounts() if then.numbers.get(key) != now.numbers.get(key)]
    if changed:
        names = [f"“{name_of(key, bundle.hotel)}”" for key in changed]
        warnings.append(
            Phrase("The amounts are the same, but these have other numbers: {names}.", names=names)
        )
    if bundle.has_batch and then.books_gross != now.books_gross:
        warnings.append(Phrase("The batch books the VAT in another way than it did then."))
    return warnings


def write_bundle(export: MonthExport, file: IO[bytes], progress: Progress) -> None:
    """Outside any transaction, as it can take minutes. `mark_made` follows once the file is safe."""
    numbering = msgspec.convert(export.numbering, Numbering)
    bundle = Bundle(Month(export.month), Property.current(), numbering, is_provisional=export.is_provisional)
    bundle.write(file, made_at=export.asked_at, user=export.user, progress=progress)


def mark_made(export: MonthExport) -> None:
    export.made_at = timezone.now()
    export.save(update_fields=["made_at"])


def request_bundle(*, month: Month, user: User | None, accepted: str | None = None) -> MonthExport:
    """For a download. A worker makes the file, unless `make_if_small` is there first."""
    with lock.locked_hotel():
        export = export_month(month=month, user=user, accepted=accepted)
        export.job = jobs.request(
            kind=Job.Kind.MONTH_END, key=f"month-end:{export.pk}", reason=Job.Reason.BY_HAND, user=user
        )
        export.save(update_fields=["job"])
    return export


def make_if_small(export: MonthExport) -> None:
    invoices = Invoice.objects.filter(issued_on__range=Month(export.month).days)
    if export.job and invoices.count() <= _INVOICES_AT_ONCE:
        jobs.run(export.job, store_bundle)


def store_bundle(job: Job, progress: Progress) -> None:
    """The job's handler. Small rows keep each write short, and the download out of memory."""
    export = MonthExport.objects.get(job=job)
    # An earlier attempt may have died half-way.
    BundleChunk.objects.filter(export=export).delete()
    with TemporaryFile() as file:
        write_bundle(export, file, progress)
        file.seek(0)
        for data in iter(partial(file.read, _CHUNK_BYTES), b""):
            BundleChunk.objects.create(export=export, data=data)
    mark_made(export)


def stored_bundle(export: MonthExport) -> Iterator[bytes]:
    chunks = BundleChunk.objects.filter(export=export).order_by("id")
    for pk in list(chunks.values_list("pk", flat=True)):
        yield bytes(chunks.get(pk=pk).data)


def forget_old_bundles() -> None:
    old = BundleChunk.objects.filter(export__asked_at__lt=timezone.now() - KEPT_FOR)
    # Each tick calls this, and should not have to wait for the database's one writer.
    if old.exists():
        old.delete()
