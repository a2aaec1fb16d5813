"""Offers that apply by themselves. A stay keeps a copy of those that it was promised."""

from datetime import date

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q

from reservations.models.fields import percent_field
from reservations.models.policies import MAX_DAYS
from resort_core.personal_data import Holds, PersonalCharField

_NIGHTS = [MinValueValidator(1), MaxValueValidator(365)]


class Special(models.Model):
    class Kind(models.TextChoices):
        FREE_NIGHTS = "free_nights", "Free nights, such as 7 for 6"
        EARLY_BOOKING = "early_booking", "Early booking"
        LAST_MINUTE = "last_minute", "Last minute"
        LONG_STAY = "long_stay", "Long stay"
        SHORT_STAY = "short_stay", "Surcharge for short stays"

    # Not unique, because the same special comes back season after season.
    name = PersonalCharField(max_length=60, holds=Holds.LABEL, help_text="Guests read it.")
    kind = models.CharField(max_length=15, choices=Kind, default=Kind.FREE_NIGHTS)
    # Which of the next seven a special has depends on its kind. See `reservations.setup.specials`.
    nights = models.PositiveSmallIntegerField("nights stayed", null=True, blank=True, validators=_NIGHTS)
    paid_nights = models.PositiveSmallIntegerField("nights paid", null=True, blank=True, validators=_NIGHTS)
    percent = percent_field("percent of lodging and board", null=True, blank=True)
    min_stay = models.PositiveSmallIntegerField(
        "for stays of at least this many nights", null=True, blank=True, validators=_NIGHTS
    )
    max_stay = models.PositiveSmallIntegerField(
        "for stays of up to this many nights", null=True, blank=True, validators=_NIGHTS
    )
    days_ahead = models.PositiveSmallIntegerField(
        "booked this many days before arrival",
        null=True,
        blank=True,
        validators=[MaxValueValidator(MAX_DAYS)],
        help_text="At least so many for early booking, and at most so many for last minute.",
    )
    book_by = models.DateField(
        "booked by", null=True, blank=True, help_text="Give the days, a date, or both."
    )
    first_night = models.DateField(null=True, blank=True, help_text="Empty for no limit.")
    last_night = models.DateField(null=True, blank=True, help_text="Empty for no limit.")
    # Ids, or empty for all. As relations, deleting the only one chosen would widen the special to all.
    plans = models.JSONField(default=list, blank=True)
    room_types = models.JSONField(default=list, blank=True)
    is_active = models.BooleanField("on sale", default=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(last_night__gte=F("first_night")),
                name="special_runs_forward",
                violation_error_message="The last night is before the first.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def covers(self, night: date) -> bool:
        return self.overlaps(night, night)

    def overlaps(self, first: date, last: date) -> bool:
        return (self.first_night or date.min) <= last and first <= (self.last_night or date.max)
