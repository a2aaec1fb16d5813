"""Importing inquiries from a file, and undoing that."""

from contextlib import AbstractContextManager
from dataclasses import fields, replace
from typing import Any

from django.utils import timezone

from inquiries.import_columns import LAYOUTS, InquiryRow
from inquiries.import_findings import InquiriesByOutcome, InquiryCount, InquiryWorkedOn, MomentInTheFuture
from inquiries.models import Inquiry
from reservations import lock as locking
from reservations.audit_events.imports import ChangedByImport
from resort_core.bulk_writes import IDS_AT_ONCE, batches
from resort_core.imports import revisions
from resort_core.imports.importer import Importer, leave_out_overtaken, refuse_other_source
from resort_core.imports.report import Report
from resort_core.imports.revisions import Overwrite
from resort_core.imports.staged_edits import StagedEdits
from resort_core.imports.staging import BATCH_ROWS, publishing, refresh_statistics
from resort_core.imports.undo import Undo
from resort_core.models import Import, Property
from resort_core.phrases import Phrase
from resort_core.tables.bad_rows import BadCell
from resort_core.tables.reader import Table

_FIELDS = [field.name for field in fields(InquiryRow) if field.name != "number"]
_STORED = [*_FIELDS, "guest_key"]


class InquiryImporter(Importer[InquiryRow]):
    layouts = LAYOUTS

    def plan(self, table: Table[InquiryRow]) -> Report:
        self.origin = self.source_of(table)
        self.new: list[InquiryRow] = []
        # Each with the stored values.
        self.changes: dict[int, tuple[InquiryRow, dict[str, Any]]] = {}
        self.edits = StagedEdits(Inquiry)
        report = Report(notices=table.notices)
        unrelated = 0
        table.rows = [row for row in table.rows if _is_past(row, table)]
        # What the file has no column for keeps its stored value.
        kept = [name for name in _FIELDS if name not in table.header.positions]
        for index, rows in enumerate(batches(table.rows, IDS_AT_ONCE)):
            self.progress("Comparing with the stored inquiries", index * IDS_AT_ONCE / len(table.rows))
            found = Inquiry.objects.filter(origin=self.origin, reference__in=[row.reference for row in rows])
            by_reference = {inquiry.reference: inquiry for inquiry in found}
            for row in rows:
                stored = by_reference.get(row.reference)
                if stored is None:
                    self.new.append(row)
                    continue
                row = replace(row, **_values(stored, kept))
                differences = [name for name in _FIELDS if getattr(row, name) != getattr(stored, name)]
                unrelated += _is_another_inquiry(differences)
                if not differences:
                    report.unchanged += 1
                elif stored.staff_changed_at:
                    report.conflicts.add(InquiryWorkedOn(row.number, row.reference, differences))
                else:
                    self.changes[stored.pk] = row, _values(stored, _STORED)
        refuse_other_source(matched=len(table.rows) - len(self.new), unrelated=unrelated, source=self.origin)
        report.added = len(self.new)
        report.changed = len(self.changes)
        answered = sum(row.answered_at is not None for row in table.rows)
        booked = sum(row.booked_at is not None for row in table.rows)
        report.summary = [InquiriesByOutcome(InquiryCount(len(table.rows)), answered, booked)]
        return report

    def write(self, batch: Import, report: Report) -> None:
        for index, rows in enumerate(batches(self.new, BATCH_ROWS)):
            self.progress("Storing the inquiries", index * BATCH_ROWS / len(self.new))
            Inquiry.objects.bulk_create(
                Inquiry(batch=batch, origin=self.origin, **self._new_values(row)) for row in rows
            )
        if len(self.new) > BATCH_ROWS // 10:
            refresh_statistics()
        with self.edits.staged():
            for ids in batches(sorted(self.changes), IDS_AT_ONCE):
                revisions.record(batch, Inquiry, [self._stage_change(pk) for pk in ids])
            self.edits.seal()
            self.progress("Publishing", 0)
            with self.edits.applied(locking.locked_hotel(), batch.user) as overtaken, publishing(batch):
                leave_out_overtaken({pk: self.changes[pk][0] for pk in overtaken}, batch, report)

    def _new_values(self, row: InquiryRow) -> dict[str, Any]:
        return _values(row, _FIELDS) | {"guest_key": row.guest_key_in(self.hotel.country)}

    def _stage_change(self, pk: int) -> Overwrite:
        row, stored = self.changes[pk]
        if stored["answered_at"]:
            self.edits.dormant.add(pk)
        overwrite = Overwrite(pk)
        overwrite.change(self.edits, Inquiry, pk, stored, self._new_values(row))
        self.edits.update(pk, Inquiry, pk, {"scored_at": None})
        self.edits.log(pk, ChangedByImport())
        return overwrite


class InquiryUndo(Undo):
    model = Inquiry
    plural_name = Phrase("inquiries")
    counted = InquiryCount

    def lock(self) -> AbstractContextManager[Property]:
        return locking.locked_hotel()

    def plan(self, overwrites: list[Overwrite]) -> list[Overwrite]:
        stored = Inquiry.objects.filter(pk__in=[overwrite.owner for overwrite in overwrites])
        untouched = set(stored.filter(staff_changed_at=None).values_list("pk", flat=True))
        self.edits.dormant.update(stored.exclude(answered_at=None).values_list("pk", flat=True))
        for pk in untouched:
            self.edits.update(pk, Inquiry, pk, {"scored_at": None})
        return [overwrite for overwrite in overwrites if overwrite.owner in untouched]

    def in_use(self) -> set[int]:
        worked_on = self.own(Inquiry).exclude(staff_changed_at=None).values_list("pk", flat=True)
        return self.pointed_at(Inquiry).union(worked_on)

    def let_go(self, in_use: set[int]) -> None:
        self.keep(Inquiry, in_use)
        self.untie(Inquiry)
        self.own(Inquiry).exclude(repeats=None).update(repeats=None)


def _values(source: InquiryRow | Inquiry, names: list[str]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def _is_another_inquiry(differences: list[str]) -> bool:
    return "received_at" in differences and ("arrival" in differences or "guest" in differences)


def _is_past(row: InquiryRow, table: Table[InquiryRow]) -> bool:
    for name in ("received_at", "answered_at", "booked_at"):
        moment = getattr(row, name)
        if moment and moment > timezone.now():
            table.reject(row.number, BadCell(name, MomentInTheFuture()))
            return False
    return True
