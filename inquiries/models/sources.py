"""The mailbox from which requests come."""

from django.db import models

from resort_core.stored_facts import FactField, in_words
from resort_core.text import one_line


class Mailbox(models.Model):
    """How far a mailbox has been read. Nothing in it is marked, moved or deleted."""

    # When it was last asked, and what then went wrong.
    contacted_at = models.DateTimeField(null=True)
    failure = FactField(null=True)
    name = models.CharField(max_length=400, unique=True)
    uid_validity = models.BigIntegerField(default=0)
    last_uid = models.BigIntegerField(default=0)
    read_on = models.DateField()
    # Unread mail from before the first week, until staff say whether to take it.
    older_unread = models.PositiveIntegerField(default=0)
    takes_older = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def error(self) -> str:
        """For a line above the queue, whatever the other side said."""
        return one_line(in_words(self.failure))[:300]
