from django.db import models
from django.utils import timezone

from resort.core.models import Importable
from resort.core.money import MoneyField


class Inquiry(Importable):
    """A request for quotation."""

    # The system that the reference comes from; empty for the property's own.
    origin = models.CharField(max_length=100, blank=True)
    reference = models.CharField(max_length=100)
    # Makes a form that is sent twice count once.
    form_key = models.UUIDField(null=True, unique=True)
    received_at = models.DateTimeField(db_index=True)
    guest = models.CharField(max_length=200, blank=True)
    email = models.CharField(max_length=254, blank=True)
    phone = models.CharField(max_length=50, blank=True)
    # Ties one person's requests together; see `guest_key`.
    guest_key = models.CharField(max_length=254, blank=True, db_index=True)
    arrival = models.DateField(null=True)
    departure = models.DateField(null=True)
    adults = models.PositiveSmallIntegerField(null=True)
    children_ages = models.JSONField(default=list)
    country = models.CharField(max_length=2, blank=True)
    language = models.CharField(max_length=2, blank=True)
    source = models.CharField(max_length=100, blank=True)
    message = models.TextField(blank=True)

    answered_at = models.DateTimeField(null=True)
    booked_at = models.DateTimeField(null=True)
    lost_at = models.DateTimeField(null=True)
    # From then on, imports leave the inquiry alone.
    staff_changed_at = models.DateTimeField(null=True)

    chance = models.FloatField(null=True)
    value = MoneyField(null=True)
    scored_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["reference", "origin"], name="reference_once_per_origin")
        ]

    def __str__(self) -> str:
        return self.guest or self.email or self.phone or self.reference

    @property
    def length(self) -> int | None:
        return (self.departure - self.arrival).days if self.arrival and self.departure else None

    @property
    def state(self) -> str:
        if self.booked_at or self.lost_at:
            return "booked" if self.booked_at else "lost"
        return "answered" if self.answered_at else "unanswered"


class ScoringModel(models.Model):
    trained_at = models.DateTimeField(default=timezone.now)
    basis = models.TextField()
    # In skops format, which cannot carry code as a pickle can.
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.basis
