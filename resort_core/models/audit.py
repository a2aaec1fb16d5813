"""The table behind `resort_core.audit`."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from resort_core.audit_event_base import AuditEvent, event_in
from resort_core.stored_facts import FactField


class AuditEntry(models.Model):
    at = models.DateTimeField(default=timezone.now, db_index=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    subject_type = models.CharField(max_length=60)
    subject_id = models.BigIntegerField()
    data = FactField()

    class Meta:
        indexes = [models.Index(fields=["subject_type", "subject_id"], name="audit_by_subject")]

    def __str__(self) -> str:
        return self.text

    @property
    def event(self) -> AuditEvent:
        return event_in(self.data)

    @property
    def text(self) -> str:
        """In the reader's language."""
        return str(self.event)
