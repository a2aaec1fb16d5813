"""The workers' signs of life, which the health check reads."""

from django.db import models


class Pulse(models.Model):
    """When a worker of that queue was last seen at work."""

    queue = models.CharField(max_length=20, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.queue
