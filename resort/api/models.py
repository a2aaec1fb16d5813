"""The tokens with which programs reach the API. The webhooks' tables are in their own package."""

from django.db import models
from django.utils import timezone

from resort.api.webhooks.models import Bookmark, Delivery, Webhook
from resort_core.models import User
from resort_core.personal_data import Holds, PersonalCharField

__all__ = ["Bookmark", "Delivery", "Token", "Webhook"]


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
