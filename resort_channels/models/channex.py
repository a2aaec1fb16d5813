"""How far a Channex channel's bookings have been read, and its webhook."""

from django.db import models

from resort_channels.models.channels import Channel
from resort_core.stored_facts import FactField


class ChannexFeed(models.Model):
    channel = models.OneToOneField(Channel, models.CASCADE, related_name="channex_feed")
    # A digest of the address and the property that the rest holds for.
    source = models.CharField(max_length=64, blank=True)
    # Every revision that Channex had by then is stored. None until the existing bookings have been taken.
    read_through = models.DateTimeField(null=True)
    polled_at = models.DateTimeField(null=True)
    # The webhook has been called since the last poll began.
    is_woken = models.BooleanField(default=False)

    # Channex's id for the webhook, and a digest of what it was last told of it.
    webhook_id = models.CharField(max_length=64, blank=True)
    webhook_digest = models.CharField(max_length=64, blank=True)
    webhook_failed_at = models.DateTimeField(null=True)
    # The last trouble with a portal of which the webhook was told.
    notice = FactField(null=True)
    noticed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.channel)
