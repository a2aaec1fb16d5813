"""Follow-ups and handover notes."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from reservations.models.profiles import Company, Guest
from reservations.models.stays import Reservation
from resort_core.personal_data import PersonalTextField


class Note(models.Model):
    """A follow-up if it has a date; otherwise a handover note for the next shift."""

    text = PersonalTextField(max_length=2000)
    due_on = models.DateField(null=True, blank=True)
    reservation = models.ForeignKey(
        Reservation, models.PROTECT, null=True, blank=True, related_name="follow_ups"
    )
    guest = models.ForeignKey(Guest, models.PROTECT, null=True, blank=True, related_name="follow_ups")
    company = models.ForeignKey(Company, models.PROTECT, null=True, blank=True, related_name="follow_ups")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    done_at = models.DateTimeField(null=True, db_index=True)
    done_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.text
