from django.conf import settings
from django.db import models

from billing.models.folios import Folio
from resort.core.money import MoneyField


class Entry(models.Model):
    """One side of a journal entry. Debits are positive."""

    day = models.DateField(db_index=True)
    folio = models.ForeignKey(Folio, models.PROTECT, related_name="+")
    # A key from `billing.accounts`.
    account = models.CharField(max_length=40)
    amount = MoneyField()

    def __str__(self) -> str:
        return self.account


class NightAudit(models.Model):
    """A business date that has been closed."""

    day = models.DateField(unique=True)
    at = models.DateTimeField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    rooms_in_house = models.PositiveIntegerField()
    posted = MoneyField()
    not_arrived = models.PositiveIntegerField()
    not_departed = models.PositiveIntegerField()
    # Pairs of a room type's id and its rooms, so that building more leaves past occupancy alone.
    sizes = models.JSONField()

    def __str__(self) -> str:
        return f"Night audit of {self.day}"
