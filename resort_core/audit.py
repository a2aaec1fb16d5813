from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from operator import or_

from django.db import models
from django.db.models import Q
from django.utils import timezone

from resort_core.events import AuditEvent, Written, stored
from resort_core.models import AuditEntry, User
from resort_core.refusals import Stale


class ChangedSince(Stale):
    """`entries` are the changes that the form did not see, the oldest first."""

    def __init__(self, entries: Sequence[AuditEntry]) -> None:
        changes = " ".join(f"{entry.user or 'The system'} at {summary(entry)}" for entry in entries)
        super().__init__(f"Nothing was saved, because this changed in the meantime. {changes}")
        self.entries = entries


def summary(entry: AuditEntry) -> str:
    return f"{timezone.localtime(entry.at):%H:%M}: {entry.text.rstrip('.')}."


def transitional(event: AuditEvent | str) -> AuditEvent:  # TRANSITION
    if isinstance(event, str):
        text, _, reason = event.partition(" Reason: ")
        return Written(text, reason=reason)
    return event


def entry(subject: models.Model, event: AuditEvent | str, *, user: User | None) -> AuditEntry:
    """Not saved yet."""
    data = stored(transitional(event))
    return AuditEntry(user=user, subject_type=subject._meta.label_lower, subject_id=subject.pk, data=data)


def record(subject: models.Model, event: AuditEvent | str, *, user: User | None) -> AuditEntry:
    recorded = entry(subject, event, user=user)
    recorded.at = timezone.now()
    recorded.save()
    return recorded


def one_of(prefix: str, records: Sequence[models.Model]) -> Q:
    """For a table that points at any record by `<prefix>_type` and `<prefix>_id`."""
    ids = defaultdict(list)
    for record in records:
        ids[record._meta.label_lower].append(record.pk)
    return reduce(
        or_, (Q(**{f"{prefix}_type": label, f"{prefix}_id__in": ids[label]}) for label in ids), Q(pk__in=[])
    )


def trail(*subjects: models.Model) -> models.QuerySet[AuditEntry]:
    return AuditEntry.objects.filter(one_of("subject", subjects)).select_related("user").order_by("-id")


def version(*subjects: models.Model) -> int:
    """The id of the last entry. A form sends it back as `seen`."""
    return trail(*subjects).values_list("id", flat=True).first() or 0


def refuse_if_changed(*subjects: models.Model, seen: int | None) -> None:
    if seen is not None and (entries := list(trail(*subjects).filter(pk__gt=seen)[:5])):
        raise ChangedSince(entries[::-1])
