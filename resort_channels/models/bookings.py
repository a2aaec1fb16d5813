"""Portals' bookings: every revision as it came, the stays that stand for its rooms, and what needs a look."""

from typing import TypedDict

from django.db import models
from django.db.models import Q
from django.urls import reverse

from reservations.models import Reservation, Stay
from resort_channels.models.channels import Channel
from resort_core.dates import Span
from resort_core.personal_data import Holds, PersonalCharField, PersonalJSONField
from resort_core.stored_facts import FactField, in_words

LONGEST_KEY = 100


class PortalBooking(models.Model):
    class State(models.TextChoices):
        # Its latest revision is stored, and has not been tried yet.
        DUE = "due"
        # It cannot be booked, or not all of it, until somebody helps.
        WAITING = "waiting"
        DONE = "done"
        DISMISSED = "dismissed"

    channel = models.ForeignKey(Channel, models.PROTECT, related_name="bookings")
    # The channel's id for it.
    key = models.CharField(max_length=LONGEST_KEY)
    state = models.CharField(max_length=10, choices=State, default=State.DUE)
    # Why it waits.
    failure = FactField(null=True)
    needs_look = models.BooleanField(default=True)
    reservation = models.ForeignKey(Reservation, models.PROTECT, null=True, related_name="+")
    # The revision that the reservation last followed. A later one changes only what differs from it.
    followed = models.ForeignKey("PortalRevision", models.SET_NULL, null=True, related_name="+")
    # The ids of the room types that staff chose for rooms without a mapping.
    chosen_types = models.JSONField(default=dict)

    # What the revision that stands says, for lists and searches.
    portal = PersonalCharField(max_length=60, holds=Holds.LABEL)
    code = models.CharField(max_length=LONGEST_KEY, blank=True)
    guest_name = PersonalCharField(max_length=200, blank=True, holds=Holds.CONTACT)
    email = PersonalCharField(max_length=254, blank=True, holds=Holds.CONTACT)
    arrival = models.DateField(null=True)
    departure = models.DateField(null=True)
    is_cancelled = models.BooleanField(default=False)
    portal_collects = models.BooleanField(default=False)
    received_at = models.DateTimeField(db_index=True)

    # After that day it loses its names and contact details. None: it has, and later revisions bring none.
    named_until = models.DateField(null=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["channel", "key"], name="booking_once_per_channel")]
        indexes = [models.Index(fields=["state"], condition=Q(needs_look=True), name="bookings_to_look_at")]

    def __str__(self) -> str:
        return f"{self.portal} {self.code or self.key}"

    def get_absolute_url(self) -> str:
        return reverse("portal_booking", args=[self.pk])

    @property
    def dates(self) -> Span | None:
        return Span(self.arrival, self.departure) if self.arrival and self.departure else None

    @property
    def is_open(self) -> bool:
        return self.state in (self.State.DUE, self.State.WAITING)

    @property
    def is_anonymous(self) -> bool:
        return self.named_until is None

    @property
    def error(self) -> str:
        return in_words(self.failure)


class _Named(TypedDict):
    name: str


class _RoomTexts(TypedDict):
    taxes: list[_Named]
    services: list[_Named]


class _TermsTexts(TypedDict):
    """The free text of a `Revision` without its people."""

    rooms: list[_RoomTexts]
    services: list[_Named]
    unreadable: str


class PortalRevision(models.Model):
    """`resort_channels.bookings.stored_revisions` writes and reads its two JSON columns."""

    booking = models.ForeignKey(PortalBooking, models.CASCADE, related_name="revisions")
    key = models.CharField(max_length=LONGEST_KEY)
    status = models.CharField(max_length=10)
    revised_at = models.DateTimeField(null=True)
    received_at = models.DateTimeField()
    # The digits of a code may pass for a card number, so only the free text is masked, before it gets here.
    terms = PersonalJSONField(holds=Holds.LABEL, free_text=_TermsTexts, is_key=True)
    people = PersonalJSONField(default=dict, holds=Holds.CONTACT)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["booking", "key", "status"], name="revision_once_per_booking")
        ]
        indexes = [models.Index(fields=["key"], name="revisions_by_key")]

    def __str__(self) -> str:
        return self.key


class PortalRoom(models.Model):
    """The stay that stands for one of a booking's rooms."""

    booking = models.ForeignKey(PortalBooking, models.CASCADE, related_name="rooms")
    stay = models.ForeignKey(Stay, models.PROTECT, related_name="+")
    # The `SoldRoom` that it last followed. None: the stay was here before the booking came.
    sold = PersonalJSONField(null=True, holds=Holds.LABEL, free_text=_RoomTexts, is_key=True)
    # The portal has cancelled it, or another stay has taken its place.
    is_dropped = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.stay)


class PortalRemark(models.Model):
    """Something about a booking that staff must know, such as an oversale."""

    booking = models.ForeignKey(PortalBooking, models.CASCADE, related_name="remarks")
    data = FactField()
    at = models.DateTimeField()
    is_seen = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return in_words(self.data)
