from django.db import models
from django.utils import timezone

from resort_core.models import User
from resort_core.personal_data import Holds, PersonalCharField


class Token(models.Model):
    """It acts as its user, with that user's role. Only its hash is stored."""

    name = PersonalCharField(max_length=100, holds=Holds.LABEL)
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class Receipt(models.Model):
    """What a request with an idempotency key led to. It holds nothing about a guest."""

    user = models.ForeignKey(User, models.PROTECT, db_index=False, related_name="+")
    key = models.CharField(max_length=200)
    fingerprint = models.CharField(max_length=64)
    record_id = models.BigIntegerField(null=True)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="key_once_per_user")]

    def __str__(self) -> str:
        return self.key
