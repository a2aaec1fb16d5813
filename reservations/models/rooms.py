"""Room types, rooms, and rooms that are out of order."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q

from reservations.models.fields import Period
from resort_core.models import Importable
from resort_core.personal_data import Holds, PersonalCharField, PersonalTextField

MAX_PARTY = 50
_PARTY = [MinValueValidator(1), MaxValueValidator(MAX_PARTY)]


class RoomType(Importable):
    code = models.CharField(max_length=60)
    name = PersonalCharField(max_length=60, holds=Holds.LABEL)
    description = PersonalTextField(max_length=2000, blank=True, holds=Holds.LABEL)
    max_guests = models.PositiveSmallIntegerField("most guests", default=4, validators=_PARTY)
    max_adults = models.PositiveSmallIntegerField("most adults", default=4, validators=_PARTY)
    overbooking_limit = models.PositiveSmallIntegerField(
        default=0,
        validators=[MaxValueValidator(100)],
        help_text="Rooms that may be sold beyond those there are.",
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(max_adults__lte=F("max_guests")),
                name="adults_are_guests",
                violation_error_message="There cannot be more adults than guests.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def usual_adults(self) -> int:
        """How many to assume where nobody has said."""
        return min(self.max_adults, 2)


class Photo(models.Model):
    room_type = models.ForeignKey(RoomType, models.CASCADE, related_name="photos")
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"Photo of {self.room_type}"


class Room(models.Model):
    class State(models.TextChoices):
        DIRTY = "dirty"
        CLEAN = "clean"
        INSPECTED = "inspected"

    number = models.CharField(max_length=20, unique=True)
    room_type = models.ForeignKey(RoomType, models.PROTECT, related_name="rooms")
    position = models.PositiveIntegerField(default=0)
    # A room that guests have stayed in is never deleted, only taken out of the hotel.
    is_retired = models.BooleanField(default=False)
    # As last marked, on that business date. A room that was slept in since is dirty all the same.
    state = models.CharField(max_length=10, choices=State, default=State.CLEAN)
    state_on = models.DateField(null=True)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.number


class Outage(Period):
    """A room that is out of order."""

    room = models.ForeignKey(Room, models.PROTECT, related_name="outages")
    reason = PersonalCharField(max_length=200)

    def __str__(self) -> str:
        return f"Room {self.room}: {self.reason}"
