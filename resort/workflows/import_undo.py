"""Undoing an import, with what the portals, billing and the inquiries have made of it."""

from django.db.models import QuerySet

from billing.bills_of_undone_imports import undo_imported_bills
from billing.imported_bills import update_imported_bills
from inquiries.importer import InquiryUndo
from inquiries.models import Inquiry
from reservations.audit_events.imports import EmptiedByUndoneImport, ReservationGoneWithImport
from reservations.imports.booking_in_two_files import UNDONE_SOURCE
from reservations.imports.undo import ReservationUndo
from reservations.models import Feed, Reservation, Stay
from resort.workflows.night_audit import close_overdue_days
from resort.workflows.nightly_schedule import follow_import
from resort_channels.ical.stay_links import link_to_stays
from resort_core import audit
from resort_core.bulk_writes import IDS_AT_ONCE, batches
from resort_core.imports.report import Report
from resort_core.imports.staging import one_at_a_time
from resort_core.imports.undo import Undo
from resort_core.models import Import, Job, Property, User
from resort_core.workers.progress import Progress, no_progress


class UndoWithPortalsAndBills(ReservationUndo):
    def release(self, leaving: QuerySet[Reservation]) -> set[int]:
        linked = Inquiry.objects.filter(reservation__in=leaving)
        for inquiry in linked:
            audit.record(inquiry, ReservationGoneWithImport(), user=self.user)
        # A mail about a booking that is gone still needs its answer.
        linked.filter(kind=Inquiry.Kind.STAY).update(kind=Inquiry.Kind.REQUEST)
        linked.update(reservation=None, booked_at=None)
        in_the_journal = undo_imported_bills(leaving)
        for ids in batches(sorted(in_the_journal), IDS_AT_ONCE):
            self._empty(Reservation.objects.filter(pk__in=ids))
        return in_the_journal

    def link_blocks(self) -> None:
        link_to_stays(Property.current(), list(Feed.objects.all()))

    def after_hiding(self, restored: set[int]) -> None:
        super().after_hiding(restored)
        update_imported_bills()

    def _empty(self, reservations: QuerySet[Reservation]) -> None:
        """Under a source of their own, so that their references are free for the right file."""
        stays = Stay.objects.filter(reservation__in=reservations)
        stays.update(status=Stay.Status.CANCELLED, cancelled_on=None, room=None, needs_room_because=None)
        for reservation in reservations:
            audit.record(reservation, EmptiedByUndoneImport(), user=self.user)
        reservations.update(
            source=f"{UNDONE_SOURCE} {self.batch.pk}", guest=None, deposit_paid=0, portal_code=""
        )


_UNDOERS: dict[str, type[Undo]] = {
    Import.Kind.RESERVATIONS: UndoWithPortalsAndBills,
    Import.Kind.INQUIRIES: InquiryUndo,
}


def preview_undo(batch: Import) -> Report:
    """`added` are those that would go, and `changed` those that would be put back."""
    return _UNDOERS[batch.kind](batch, None).preview()


def undo_import(
    *, batch: Import, user: User | None, progress: Progress = no_progress, may_be_done: bool = False
) -> Report:
    """With `may_be_done`, it finishes what a worker that died has left."""
    close_overdue_days()
    if batch.undone_at and may_be_done:
        with one_at_a_time():
            report = Report.from_json(batch.report)
    else:
        report = _UNDOERS[batch.kind](batch, user, progress).run()
        Import.objects.filter(pk=batch.pk).update(report=report.as_json())
    follow_import(batch, reason=Job.Reason.AFTER_UNDO, user=user)
    return report
