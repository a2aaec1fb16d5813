"""The Italian police's code tables, and the record of who was reported to Alloggiati Web."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from reservations.models import IdentityDocument, Occupant, Stay
from resort_core.personal_data import Holds, PersonalCharField


class PoliceTable(models.Model):
    """One of the portal's tables, as it was last loaded."""

    class Kind(models.TextChoices):
        TOWNS = "towns", "Towns (comuni)"
        STATES = "states", "States (stati)"
        DOCUMENTS = "documents", "Documents (documenti)"
        GUEST_TYPES = "guest_types", "Guest types (tipo alloggiato)"

    kind = models.CharField(max_length=12, choices=Kind, primary_key=True)
    loaded_at = models.DateTimeField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    # The demo's invented rows.
    is_sample = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.get_kind_display()


class PoliceCode(models.Model):
    table = models.ForeignKey(PoliceTable, models.CASCADE, db_index=False, related_name="codes")
    code = models.CharField(max_length=9)
    name = models.CharField(max_length=100)
    # The name's letters alone, for looking it up.
    key = models.CharField(max_length=100)
    province = models.CharField(max_length=2, blank=True)
    # The last day of a town or state that was merged, renamed or moved to another province.
    ended_on = models.DateField(null=True)

    class Meta:
        indexes = [models.Index(fields=["table", "key"], name="police_codes_by_key")]

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        """A town as an occupant's details hold it: "Andria (BT)"."""
        name = self.name.title()
        return f"{name} ({self.province})" if self.table_id == PoliceTable.Kind.TOWNS else name


class PoliceSettings(models.Model):
    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    # Whoever arrived earlier was reported in some other way.
    starts_on = models.DateField()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_police_settings")]

    def __str__(self) -> str:
        return "Police settings"


class GuestType(models.TextChoices):
    """The police's codes, which ROSS1000 uses too."""

    SINGLE = "16", "Single guest"
    FAMILY_HEAD = "17", "Head of family"
    GROUP_HEAD = "18", "Head of group"
    FAMILY_MEMBER = "19", "Family member"
    GROUP_MEMBER = "20", "Group member"

    @property
    def is_member(self) -> bool:
        return self in (GuestType.FAMILY_MEMBER, GuestType.GROUP_MEMBER)


class PoliceBatch(models.Model):
    """Those who were reported together: a file, or people whom a clerk typed into the portal."""

    made_at = models.DateTimeField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    is_by_hand = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Report {self.pk}, by hand" if self.is_by_hand else f"File {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("police_batch", args=[self.pk])


class PoliceReport(models.Model):
    """That one person was reported for some days. It outlives their document and their erasure."""

    batch = models.ForeignKey(PoliceBatch, models.PROTECT, related_name="reports")
    stay = models.ForeignKey(Stay, models.CASCADE, related_name="+")
    occupant = models.ForeignKey(Occupant, models.SET_NULL, null=True, related_name="+")
    name = PersonalCharField(max_length=201, blank=True, holds=Holds.CONTACT)
    # Empty if they were reported by hand.
    guest_type = models.CharField(max_length=2, choices=GuestType, blank=True)
    arrival = models.DateField()
    # The first day that the report does not cover.
    until = models.DateField()
    taken_back_at = models.DateTimeField(null=True)
    taken_back_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["occupant", "arrival"], condition=Q(taken_back_at=None), name="reported_once"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def days(self) -> int:
        return (self.until - self.arrival).days


class PoliceLine(models.Model):
    """A report's line in its file. It goes when the person, or the document that led their party, goes."""

    report = models.OneToOneField(PoliceReport, models.CASCADE, related_name="line")
    occupant = models.ForeignKey(Occupant, models.CASCADE, related_name="+")
    document = models.ForeignKey(IdentityDocument, models.CASCADE, related_name="+")
    # Its codes stand side by side, and may pass for a card number.
    text = PersonalCharField(max_length=168, holds=Holds.CONTACT, is_key=True)

    def __str__(self) -> str:
        return f"Line of report {self.report_id}"
