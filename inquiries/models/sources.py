"""The mailbox and the portals from which requests come."""

from django.db import models

from resort_core.personal_data import Holds, PersonalCharField
from resort_core.stored_facts import FactField, in_words
from resort_core.text import one_line


class Source(models.Model):
    # When it was last asked, or last sent something, and what then went wrong.
    contacted_at = models.DateTimeField(null=True)
    failure = FactField(null=True)

    class Meta:
        abstract = True

    @property
    def error(self) -> str:
        """For a line above the queue, whatever the other side said."""
        return one_line(in_words(self.failure))[:300]


class Mailbox(Source):
    """How far a mailbox has been read. Nothing in it is marked, moved or deleted."""

    name = models.CharField(max_length=400, unique=True)
    uid_validity = models.BigIntegerField(default=0)
    last_uid = models.BigIntegerField(default=0)
    read_on = models.DateField()
    # Unread mail from before the first week, until staff say whether to take it.
    older_unread = models.PositiveIntegerField(default=0)
    takes_older = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Portal(Source):
    """A partner that hands over requests by AlpineBits."""

    name = PersonalCharField(
        max_length=60, unique=True, help_text="It becomes the requests' source.", holds=Holds.LABEL
    )
    hotel_code = models.CharField(max_length=16, help_text="Your property's code at the portal.")
    url = models.URLField(
        "address to poll",
        max_length=500,
        blank=True,
        help_text="Empty if the portal sends its requests here.",
    )
    username = models.CharField(max_length=100)
    # For polling, the portal's own. For a push, a hash of the one that was made here.
    secret = models.CharField(max_length=200)
    # Agreed by the handshake.
    version = models.CharField(max_length=10, blank=True)
    is_active = models.BooleanField("in use", default=True)

    def __str__(self) -> str:
        return self.name
