from django.conf import settings
from django.db import models
from django.utils import timezone

from resort.core.personal import Holds, PersonalBinaryField, PersonalCharField, PersonalTextField


class Mail(models.Model):
    """A message in the outbox. It is written in the transaction that it tells of, and sent later."""

    to = PersonalCharField(max_length=254, db_index=True, holds=Holds.CONTACT)
    subject = PersonalCharField(max_length=300)
    body = PersonalTextField()
    message_id = models.CharField(max_length=300, blank=True, db_index=True)
    # The Message-ID of the mail that it answers.
    answers = models.CharField(max_length=300, blank=True)
    file_name = PersonalCharField(max_length=100, blank=True)
    file = PersonalBinaryField(default=b"")
    # The record that it is about, as in the audit trail.
    about_type = models.CharField(max_length=60)
    about_id = models.BigIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    queued_at = models.DateTimeField(default=timezone.now)
    # Empty once it is sent or given up.
    next_attempt_at = models.DateTimeField(null=True, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    sent_at = models.DateTimeField(null=True)
    error = PersonalCharField(max_length=300, blank=True)

    class Meta:
        indexes = [models.Index(fields=["about_type", "about_id"], name="mail_by_record")]

    def __str__(self) -> str:
        return self.subject

    @property
    def state(self) -> str:
        return "sent" if self.sent_at else "waiting" if self.next_attempt_at else "failed"
