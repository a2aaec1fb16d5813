"""Portals' calendars, and the nights that they block."""

import secrets

from django.db import models
from django.db.models import Exists, OuterRef

from reservations.models.rooms import Room, RoomType
from reservations.models.stays import Night, Stay
from resort_core.personal_data import Holds, PersonalCharField
from resort_core.stored_facts import FactField, in_words


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class Feed(models.Model):
    """One listing on one portal: the calendar that is read from it, and the one that it reads."""

    portal = PersonalCharField(max_length=60, holds=Holds.LABEL)
    room_type = models.ForeignKey(RoomType, models.PROTECT, related_name="+")
    room = models.ForeignKey(Room, models.PROTECT, null=True, blank=True, related_name="+")
    url = models.CharField(max_length=1000, blank=True)
    listing = PersonalCharField(max_length=60, blank=True, holds=Holds.LABEL)
    only_reserved = models.BooleanField(default=False)
    secret = models.CharField(max_length=40, unique=True, default=new_secret)

    polled_at = models.DateTimeField(null=True)
    read_at = models.DateTimeField(null=True)
    # Why the last poll was not taken.
    failure = FactField(null=True)
    # The last poll found nothing where there had been blocks, and was not believed.
    was_empty = models.BooleanField(default=False)
    # The first night beyond the portal's booking window, if its calendar shows that as closed.
    horizon = models.DateField(null=True)
    # When the portal last read Resort's calendar, to the hour, and the nights that it knows to be taken.
    exported_at = models.DateTimeField(null=True)
    exported_nights = models.JSONField(default=list)

    class Meta:
        ordering = ["portal", "room_type", "room"]

    def __str__(self) -> str:
        return f"{self.portal}, {f'room {self.room}' if self.room_id else self.room_type}"

    @property
    def error(self) -> str:
        return in_words(self.failure)


class BlockedNights(models.QuerySet["BlockedNight"]):
    def unbooked(self) -> "BlockedNights":
        """Those that take a room themselves, as no stay stands for them."""
        return self.without_stay().filter(doubt="")

    def without_stay(self) -> "BlockedNights":
        return self.exclude(_has_stay())

    def booked(self) -> "BlockedNights":
        return self.filter(_has_stay())


def _has_stay() -> Exists:
    return Exists(Night.with_staged.filter(stay=OuterRef("stay"), date=OuterRef("date"), released_on=None))


class BlockedNight(models.Model):
    """A night that a portal's calendar shows as taken. It is not on the books."""

    class Doubt(models.TextChoices):
        """Why it takes no room, unless staff say that it is a guest's."""

        ECHO = "echo", "It repeats Resort's calendar"
        HORIZON = "horizon", "It has joined the time beyond the booking window"

    feed = models.ForeignKey(Feed, models.CASCADE, related_name="nights")
    date = models.DateField(db_index=True)
    # The day on which its event ends, which tells neighbouring events apart.
    until = models.DateField()
    # The portal's booking number, where its calendar gives one.
    code = models.CharField(max_length=20, blank=True)
    stay = models.ForeignKey(Stay, models.SET_NULL, null=True, related_name="+")
    # It has left the portal's calendar, but its stay stands. Another guest may have blocked the night since.
    is_gone = models.BooleanField(default=False)
    doubt = models.CharField(max_length=10, choices=Doubt, blank=True, default="")
    # Its stay had no room, and got this calendar's.
    gave_room = models.BooleanField(default=False)
    # Staff have said that it is not this stay's, however well they fit.
    not_stay = models.ForeignKey(Stay, models.SET_NULL, null=True, related_name="+")

    objects = BlockedNights.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["feed", "date"], condition=models.Q(is_gone=False), name="night_blocked_once_per_feed"
            )
        ]

    def __str__(self) -> str:
        return f"{self.feed} on {self.date}"
