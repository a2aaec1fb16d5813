"""Follow-ups and shift handover notes."""

from datetime import date, timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from reservations.models import Note
from resort_core.models import User

_SHOWN_AHEAD = timedelta(days=1)


def open_notes() -> QuerySet[Note]:
    notes = Note.objects.filter(done_at=None).select_related(
        "author", "reservation__guest", "guest", "company"
    )
    return notes.order_by(F("due_on").asc(nulls_first=True), "-id")


def notes_for_the_desk(today: date) -> QuerySet[Note]:
    """Handover notes until somebody ticks them off, and follow-ups from the day before they are due."""
    return open_notes().filter(Q(due_on=None) | Q(due_on__lte=today + _SHOWN_AHEAD))


def tick_off(note: Note, *, user: User) -> None:
    Note.objects.filter(pk=note.pk, done_at=None).update(done_at=timezone.now(), done_by=user)
