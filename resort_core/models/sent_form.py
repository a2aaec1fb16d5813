from django.db import models


class SentForm(models.Model):
    """A form that has been acted on. Written in the action's transaction, it makes a repeat harmless."""

    key = models.UUIDField(primary_key=True)

    def __str__(self) -> str:
        return str(self.key)
