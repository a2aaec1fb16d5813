"""What each channel has confirmed, and the log of what was sent to it."""

from datetime import date

from django.db import models

from resort_channels.models.channels import Channel
from resort_channels.sending.grid import Grid, Topic, unpacked
from resort_core.stored_facts import FactField, in_words


class TopicState(models.Model):
    """One topic of a channel that has gone live. Only the holder of its sending lock writes the grid."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="topics")
    topic = models.CharField(max_length=12, choices=Topic)
    # As `grid.packed` gives it. A cell is unknown from just before it is sent until it is confirmed.
    confirmed = models.JSONField(default=list)
    has_rejections = models.BooleanField(default=False)
    retry_rejected_at = models.DateTimeField(null=True)
    # Why something cannot be expressed, a line for each reason.
    refusals = FactField(null=True)

    # Where the hotel stood at the last run. While that holds, nothing is worked out again.
    stamp = models.CharField(max_length=100, blank=True)
    # Unless this time comes first: an option runs out, a wait is over, or the comparison is due.
    look_again_at = models.DateTimeField(null=True)
    # The cells that the portal does not have yet, and since when there have been any.
    backlog = models.PositiveIntegerField(default=0)
    behind_since = models.DateTimeField(null=True)

    # The calls that failed in a row, why the last did, and how long to keep away.
    failures = models.PositiveIntegerField(default=0)
    failure = FactField(null=True)
    retry_at = models.DateTimeField(null=True)
    # When the last minute's calls were made, in seconds since 1970.
    calls = models.JSONField(default=list)

    # Everything is to be sent again if more resends were asked for than are done. Staff write only the first.
    resends_asked = models.PositiveIntegerField(default=0)
    resends_done = models.PositiveIntegerField(default=0)
    sent_in_full_at = models.DateTimeField(null=True)
    # When the next full comparison is due. Never, for a topic that the portal does not take.
    compare_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["channel", "topic"], name="topic_once_per_channel")]

    def __str__(self) -> str:
        return f"{self.channel}: {self.topic}"

    @property
    def error(self) -> str:
        return in_words(self.failure)

    @property
    def refusal_lines(self) -> list[str]:
        return in_words(self.refusals).splitlines()


class RejectedCells(models.Model):
    """What a portal would not take, for one reason. It is sent again when it changes, or after a wait."""

    state = models.ForeignKey(TopicState, models.CASCADE, related_name="rejections")
    cells = models.JSONField()
    reason = FactField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return in_words(self.reason)

    @property
    def grid(self) -> Grid:
        return unpacked(self.cells, date.min)


class DoubtedNights(models.Model):
    """A portal may have moved its own count on these nights, so ours is sent again."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="doubts")
    room_code = models.CharField(max_length=64)
    arrival = models.DateField()
    departure = models.DateField()

    def __str__(self) -> str:
        return f"{self.channel}: {self.room_code}"


class Exchange(models.Model):
    """One call to a channel."""

    class Outcome(models.TextChoices):
        TAKEN = "taken"
        REJECTED = "rejected", "Rejected in part or whole"
        FAILED = "failed"
        COMPARED = "compared"

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="exchanges")
    at = models.DateTimeField(db_index=True)
    topic = models.CharField(max_length=12, choices=Topic)
    outcome = models.CharField(max_length=10, choices=Outcome)
    # How many were sent. Of a comparison, how many the portal had otherwise than it had confirmed.
    cells = models.PositiveIntegerField(default=0)
    first_night = models.DateField(null=True)
    last_night = models.DateField(null=True)
    # The portal's own name for the call, such as Channex's task id.
    receipt = models.CharField(max_length=100, blank=True)
    said = FactField(null=True)

    def __str__(self) -> str:
        return f"{self.channel}: {self.topic}"

    @property
    def remark(self) -> str:
        return in_words(self.said)
