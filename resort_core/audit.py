"""The audit trail: who did what to a record. Its last entry is also the record's version."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db import models
from django.db.models import Q
from django.utils import timezone

from resort_core.audit_event_base import AuditEvent
from resort_core.models import AuditEntry, User
from resort_core.phrases import Fact, Phrase, Sentences
from resort_core.refusals import Stale
from resort_core.stored_facts import stored

_CHANGES_SHOWN = 5


class EntrySummary(Fact):
    at: datetime
    event: AuditEvent

    def phrase(self) -> Phrase:
        what = str(self.event).rstrip(".")
        return Phrase("{time:%H:%M}: {what}.", time=timezone.localtime(self.at), what=what)


class ChangedSince(Stale):
    """`entries` are the changes that the form did not see, the oldest first."""

    def __init__(self, entries: Sequence[AuditEntry]) -> None:
        super().__init__(
            "changed_since",
            "Nothing was saved, because this changed in the meantime. {changes}",
            changes=Sentences(map(_who_and_what, entries)),
        )
        self.entries = entries


def _who_and_what(entry: AuditEntry) -> Phrase:
    change = EntrySummary(entry.at, entry.event)
    if entry.user:
        return Phrase("{user} at {change}", user=entry.user, change=change)
    return Phrase("The system at {change}", change=change)


def entry(subject: models.Model, event: AuditEvent, *, user: User | None) -> AuditEntry:
    """Not saved yet."""
    data = stored(event)
    return AuditEntry(user=user, subject_type=subject._meta.label_lower, subject_id=subject.pk, data=data)


def record(subject: models.Model, event: AuditEvent, *, user: User | None) -> AuditEntry:
    recorded = entry(subject, event, user=user)
    recorded.at = timezone.now()
    recorded.save()
    return recorded


def pointing_at(prefix: str, records: Sequence[models.Model]) -> Q:
    """For a table that points at any record by `<prefix>_type` and `<prefix>_id`."""
    ids_by_label = defaultdict(list)
    for record in records:
        ids_by_label[record._meta.label_lower].append(record.pk)
    # An empty Q would match every row.
    condition = Q(pk__in=[])
    for label, ids in ids_by_label.items():
        condition |= Q(**{f"{prefix}_type": label, f"{prefix}_id__in": ids})
    return condition


def trail(*subjects: models.Model) -> models.QuerySet[AuditEntry]:
    return AuditEntry.objects.filter(pointing_at("subject", subjects)).select_related("user").order_by("-id")


def version(*subjects: models.Model) -> int:
    """The id of the last entry. A form sends it back as `seen`."""
    return trail(*subjects).values_list("id", flat=True).first() or 0


def refuse_if_changed(
    *subjects: models.Model, seen: int | None, kinds: Sequence[type[AuditEvent]] = ()
) -> None:
    """With `kinds`, other events do not outdate the form."""
    if seen is None:
        return
    since = trail(*subjects).filter(pk__gt=seen)
    if kinds:
        since = since.filter(data__kind__in=[each.kind() for each in kinds])
    newest_first = list(since[:_CHANGES_SHOWN])
    if newest_first:
        raise ChangedSince(newest_first[::-1])
