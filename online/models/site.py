"""The booking site's settings, pictures and request counts."""

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models

from resort_core.models.single_row import SingleRow


def _between(low: int, high: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class SiteSettings(SingleRow):
    is_open = models.BooleanField("guests can book online", default=False)
    colour = models.CharField(
        max_length=7,
        default="#0f766e",
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Give a colour such as #0f766e.")],
        help_text="It is darkened where text on it would be hard to read.",
    )
    welcome = models.CharField("line of welcome", max_length=200, blank=True)
    terms = models.TextField("terms and conditions", max_length=20_000, blank=True)
    privacy = models.TextField("privacy notice", max_length=20_000, blank=True)
    hold_minutes = models.PositiveSmallIntegerField(
        "minutes that a room is held", default=15, validators=_between(5, 60)
    )
    max_rooms = models.PositiveSmallIntegerField(
        "most rooms in a booking", default=4, validators=_between(1, 8)
    )
    max_nights = models.PositiveSmallIntegerField(
        "most nights in a booking", default=30, validators=_between(1, 90)
    )
    unchecked_percent = models.PositiveSmallIntegerField(
        "percent of the house that unchecked bookings may take",
        default=33,
        validators=_between(1, 100),
        help_text="Holds, and the last day's bookings that are neither paid nor marked as seen.",
    )
    note_days = models.PositiveSmallIntegerField(
        "days before arrival to send the pre-arrival note",
        default=3,
        validators=_between(0, 30),
        help_text="0 for no note.",
    )

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site_setting")]

    def __str__(self) -> str:
        return "Booking site"


class Picture(models.Model):
    """A new one gets a new id, so that browsers can keep each for good."""

    class Role(models.TextChoices):
        LOGO = "logo"
        COVER = "cover", "Cover photo"

    role = models.CharField(max_length=10, choices=Role, unique=True)
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return self.get_role_display()


class Tally(models.Model):
    """How often something was done in one period. It is in the database, so that every web process agrees."""

    key = models.CharField(max_length=80, primary_key=True)
    count = models.PositiveIntegerField()
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
