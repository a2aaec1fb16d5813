"""A webhook, what it is sent, and how far the worker has read."""

from django.db import models
from django.urls import reverse
from urllib3.util import parse_url

from resort.api.webhooks.event_types import TEST, EventType
from resort_core.personal_data import Holds, PersonalCharField
from resort_core.stored_facts import FactField, in_words

LONGEST_ADDRESS = 1000


class Webhook(models.Model):
    """An address that is told of the events that it has chosen."""

    class Pause(models.TextChoices):
        BY_HAND = "by_hand", "It was paused"
        GONE = "gone", "Its receiver answered that it wants no more events (410)"
        RESTORED = "restored", "A backup was restored"

    name = PersonalCharField(max_length=100, holds=Holds.LABEL)
    url = models.CharField(max_length=LONGEST_ADDRESS)
    events = models.JSONField()
    # Both are encrypted. The former one signs too, for a while after it was replaced.
    secret = models.TextField()
    former_secret = models.TextField(blank=True)
    former_secret_until = models.DateTimeField(null=True)
    paused_because = models.CharField(max_length=10, choices=Pause, blank=True)
    # The worker's: see `retries`.
    waits_until = models.DateTimeField(null=True)
    tries_later_events = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("webhook", args=[self.pk])

    @property
    def host(self) -> str:
        return parse_url(self.url).netloc or ""

    @property
    def is_paused(self) -> bool:
        return bool(self.paused_because)


class Delivery(models.Model):
    """One event for one webhook."""

    class State(models.TextChoices):
        WAITING = "waiting"
        DELIVERED = "delivered"
        FAILED = "failed", "Given up"

    webhook = models.ForeignKey(Webhook, models.CASCADE, db_index=False, related_name="deliveries")
    event_id = models.CharField(max_length=40)
    event_type = models.CharField(max_length=40)
    # The JSON, exactly as every attempt sends it.
    body = models.TextField()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    queued_at = models.DateTimeField(db_index=True)
    attempts = models.PositiveIntegerField(default=0)
    attempted_at = models.DateTimeField(null=True)
    failure = FactField(null=True)
    # The receiver takes later events and not this one, which therefore has a schedule of its own.
    set_aside_until = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["webhook", "state", "id"], name="deliveries_in_order")]

    def __str__(self) -> str:
        return "Test" if self.is_test else EventType(self.event_type).label

    @property
    def is_test(self) -> bool:
        return self.event_type == TEST

    @property
    def error(self) -> str:
        return in_words(self.failure)


class Bookmark(models.Model):
    """How far one table has been read for events: see `unread_rows`."""

    table = models.CharField(max_length=60, primary_key=True)
    last_id = models.BigIntegerField()
    # Ids below `last_id` that had no row: the first and last of each run, and until when to look for them.
    gaps = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"{self.table} up to {self.last_id}"
