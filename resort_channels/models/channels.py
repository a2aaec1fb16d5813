"""A channel, and which room types and rate plans it sells under which codes."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from reservations.models import Board, RatePlan, RoomType
from reservations.models.fields import percent_field
from resort_core.personal_data import Holds, PersonalCharField
from resort_core.refusals import Refusal
from resort_core.stored_facts import FactField, in_words
from resort_core.stored_phrases import stored_phrase
from resort_core.text import one_line

MOST_DAYS_AHEAD = 730


class Channel(models.Model):
    """A portal or a channel manager that is told what is for sale, and hands over bookings."""

    class Protocol(models.TextChoices):
        CHANNEX = "channex", "Channex"
        ALPINEBITS = "alpinebits", "AlpineBits"
        # Only the demo makes one.
        SIMULATED = "simulated", "Simulated portal"

    class State(models.TextChoices):
        NOT_LIVE = "not_live", "Not live"
        LIVE = "live"
        # Nothing is sent, and bookings still come in.
        PAUSED = "paused"
        # Everything is closed on the portal, and changes of its bookings still come in.
        CLOSED = "closed", "Selling ended"

    name = PersonalCharField(max_length=60, unique=True, holds=Holds.LABEL)
    protocol = models.CharField(max_length=12, choices=Protocol)
    state = models.CharField(max_length=10, choices=State, default=State.NOT_LIVE)
    # Otherwise no request or booking is fetched or accepted, and it cannot be live.
    is_active = models.BooleanField("in use", default=True)
    # Empty for an AlpineBits portal that only pushes. Nothing can be sent to that.
    url = models.URLField("address", max_length=500, blank=True)
    hotel_code = models.CharField(max_length=40)
    username = models.CharField(max_length=100, blank=True)
    # The password or API key, as `resort_core.encrypted_secrets` stores it.
    secret = models.TextField(blank=True)
    # What the adapter learnt in its handshake. Empty until there has been one.
    agreed = models.JSONField(default=dict)
    # The login with which an AlpineBits portal pushes. Its password was made here, and is kept as a hash.
    push_username = models.CharField(max_length=100, blank=True)
    push_hash = models.CharField(max_length=200, blank=True)

    markup = percent_field("markup, in percent", lowest=-50, default=0)
    rounds_each_guest = models.BooleanField("round each guest's price to the cent", default=False)
    days_ahead = models.PositiveSmallIntegerField(
        "days on sale", default=500, validators=[MinValueValidator(30), MaxValueValidator(MOST_DAYS_AHEAD)]
    )
    # Raised by every change of the above or of a mapping, so that the worker looks again.
    setup_stamp = models.PositiveIntegerField(default=0)

    # When it was last asked for bookings or sent some, and what went wrong in asking.
    contacted_at = models.DateTimeField(null=True)
    failure = FactField(null=True)
    failing_since = models.DateTimeField(null=True)
    # What was wrong with its last push. A good poll says nothing about that.
    push_failure = FactField(null=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def error(self) -> str:
        """For one line, whatever the other side said."""
        return one_line(in_words(self.failure or self.push_failure))[:300]

    @property
    def accepts_pushes(self) -> bool:
        return bool(self.push_hash)

    def note_contact(self, trouble: Refusal | None) -> None:
        self.contacted_at = timezone.now()
        self.failure = stored_phrase(trouble) if trouble else None
        self.failing_since = (self.failing_since or self.contacted_at) if trouble else None
        self.save(update_fields=["contacted_at", "failure", "failing_since"])

    def note_push(self, trouble: Refusal | None) -> None:
        self.contacted_at = timezone.now()
        self.push_failure = stored_phrase(trouble) if trouble else None
        self.save(update_fields=["contacted_at", "push_failure"])


class RoomMapping(models.Model):
    channel = models.ForeignKey(Channel, models.CASCADE, related_name="room_mappings")
    room_type = models.ForeignKey(RoomType, models.PROTECT, related_name="+")
    code = models.CharField(max_length=64)
    held_back = models.PositiveSmallIntegerField(
        "rooms held back", default=0, validators=[MaxValueValidator(200)]
    )
    # Deleting from the set-up names this in its place.
    part_of = "channel"

    class Meta:
        ordering = ["room_type_id"]
        constraints = [
            models.UniqueConstraint(fields=["channel", "room_type"], name="type_once_per_channel"),
            models.UniqueConstraint(fields=["channel", "code"], name="room_code_once_per_channel"),
        ]

    def __str__(self) -> str:
        return self.code


class RateMapping(models.Model):
    """One rate plan for one room type. In AlpineBits, all types of a plan have the same code."""

    room = models.ForeignKey(RoomMapping, models.CASCADE, related_name="rates")
    plan = models.ForeignKey(RatePlan, models.PROTECT, related_name="+")
    # Without one, it is sold with the plan's own board.
    board = models.ForeignKey(Board, models.PROTECT, null=True, blank=True, related_name="+")
    code = models.CharField(max_length=64)
    part_of = "room__channel"

    class Meta:
        ordering = ["plan_id", "id"]
        constraints = [models.UniqueConstraint(fields=["room", "code"], name="rate_code_once_per_room")]

    def __str__(self) -> str:
        return self.code
