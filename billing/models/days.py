"""What is written down day by day: the journal, the night audits, and closed days' figures."""

from django.conf import settings
from django.db import models

from billing.models.folios import Folio
from reservations.models import Company, RoomType, Stay
from reservations.models.fields import COMMISSION_PLACES, percent_field
from resort_core.models import Import
from resort_core.money_field import MoneyField
from resort_core.personal_data import Holds, PersonalCharField


class Entry(models.Model):
    """One side of a journal entry. Debits are positive."""

    day = models.DateField(db_index=True)
    folio = models.ForeignKey(Folio, models.PROTECT, related_name="+")
    # A key from `billing.journal_accounts`.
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
    # Pairs of a room type's id and its open rooms, so that the set-up cannot change past occupancy.
    sizes = models.JSONField()

    def __str__(self) -> str:
        return f"Night audit of {self.day}"


class Statistic(models.Model):
    """What a closed day counted for one night of a stay. A correction is another row, on a later day."""

    day = models.DateField(db_index=True)
    # Empty for a charge to a whole group.
    stay = models.ForeignKey(Stay, models.CASCADE, null=True, related_name="+")
    night = models.DateField()
    room_type = models.ForeignKey(RoomType, models.PROTECT, null=True, db_index=False, related_name="+")
    segment = PersonalCharField(max_length=100, blank=True, holds=Holds.LABEL)
    channel = PersonalCharField(max_length=100, blank=True, holds=Holds.LABEL)
    country = models.CharField(max_length=2, blank=True)

    sold = models.IntegerField(default=0)
    complimentary = models.IntegerField(default=0)
    room_revenue = MoneyField(default=0)
    # In persons: those who came, those who slept, and those of them who paid city tax.
    arrivals = models.IntegerField(default=0)
    guests = models.IntegerField(default=0)
    taxed = models.IntegerField(default=0)
    # The same guests, by their row in the city tax return. Empty for a night that was posted without.
    city_tax_rows = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Night of {self.night}, counted on {self.day}"


class Commission(models.Model):
    """What a closed day counted towards a stay's commission. A correction is another row, on a later day."""

    day = models.DateField(db_index=True)
    stay = models.ForeignKey(Stay, models.CASCADE, related_name="+")
    departure = models.DateField()
    broker = models.ForeignKey(Company, models.PROTECT, related_name="+")
    percent = percent_field(places=COMMISSION_PLACES)
    is_on_net = models.BooleanField()
    base = MoneyField()

    def __str__(self) -> str:
        return f"Commission counted on {self.day}"


class HistorySetup(models.Model):
    """The set-up by which imported history is read, so that next year's prices leave it alone."""

    after = models.OneToOneField(Import, models.CASCADE, related_name="+")
    # See `billing.reports.imported_history_setup`.
    values = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Set-up after import {self.after_id}"
