"""The workers' signs of life, which the health check reads."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

_SILENT_FOR = timedelta(minutes=3)


class Pulse(models.Model):
    """When a worker of that queue was last seen at work."""

    queue = models.CharField(max_length=20, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.queue

    @property
    def is_recent(self) -> bool:
        return timezone.now() - self.at <= _SILENT_FOR
