"""Cancellation and deposit policies. A stay keeps a copy of them, as `Terms`."""

from decimal import Decimal

from django.core.validators import MaxValueValidator
from django.db import models

from reservations.models.fields import percent_field
from resort_core.personal_data import Holds, PersonalCharField
from resort_core.text import plain_number

MAX_DAYS = 730
_DAYS = [MaxValueValidator(MAX_DAYS)]


class CancellationPolicy(models.Model):
    name = PersonalCharField(max_length=60, unique=True, holds=Holds.LABEL)
    free_days = models.PositiveSmallIntegerField(
        "free until this many days before arrival",
        null=True,
        blank=True,
        validators=_DAYS,
        help_text="Empty if it is never free.",
    )
    # The lower fees that come before `fee_percent`: each the days before arrival until which it holds,
    # and its percentage as text.
    steps = models.JSONField(default=list, blank=True)
    fee_percent = percent_field("fee, in percent of the stay", default=100)
    fee_nights = models.PositiveSmallIntegerField(
        "counting only this many nights", default=0, validators=_DAYS, help_text="0 for the whole stay."
    )
    early_percent = percent_field(
        "fee for leaving early, in percent of the nights given up",
        null=True,
        blank=True,
        help_text="Empty if they cost what cancelling them would. 0 for no fee.",
    )

    def __str__(self) -> str:
        return self.name

    @property
    def fees_text(self) -> str:
        lower = [f"{percent}% until {days} days" for days, percent in self.steps]
        return ", then ".join([*lower, f"{plain_number(Decimal(self.fee_percent))}%"])


class DepositPolicy(models.Model):
    name = PersonalCharField(max_length=60, unique=True, holds=Holds.LABEL)
    percent = percent_field("percent of the total", default=30)
    due_days = models.PositiveSmallIntegerField(
        "due this many days after booking", default=7, validators=_DAYS
    )
    needs_card = models.BooleanField(
        "online, only by card", default=False, help_text="Otherwise guests may choose a bank transfer."
    )

    def __str__(self) -> str:
        return self.name
