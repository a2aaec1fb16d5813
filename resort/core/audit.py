from django.db import models

from resort.core.models import AuditEntry, User


def entry(subject: models.Model, text: str, *, user: User | None) -> AuditEntry:
    return AuditEntry(user=user, subject_type=subject._meta.label_lower, subject_id=subject.pk, text=text)


def record(subject: models.Model, text: str, *, user: User | None) -> AuditEntry:
    recorded = entry(subject, text, user=user)
    recorded.save()
    return recorded


def trail(subject: models.Model) -> models.QuerySet[AuditEntry]:
    entries = AuditEntry.objects.filter(subject_type=subject._meta.label_lower, subject_id=subject.pk)
    return entries.select_related("user").order_by("-id")
