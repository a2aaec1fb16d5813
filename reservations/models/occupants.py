"""Each person in a room, and their identity document."""

from datetime import date

from django.db import models

from reservations.models.profiles import Guest
from reservations.models.stays import Stay
from reservations.models.taxes import CityTaxExemption
from resort_core.personal_data import Holds, PersonalCharField


class Occupant(models.Model):
    """One person of a stay, as they were then. Any detail may still be missing."""

    class Sex(models.TextChoices):
        FEMALE = "F", "Female"
        MALE = "M", "Male"
        OTHER = "X", "Other"

    stay = models.ForeignKey(Stay, models.CASCADE, related_name="occupants")
    position = models.PositiveSmallIntegerField(default=0)
    # Their own profile, if they have one.
    guest = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="+")
    surname = PersonalCharField(max_length=100, blank=True, holds=Holds.CONTACT)
    given_names = PersonalCharField(max_length=100, blank=True, holds=Holds.CONTACT)
    sex = models.CharField(max_length=1, choices=Sex, blank=True)
    born_on = models.DateField(null=True)
    birth_country = models.CharField(max_length=2, blank=True)
    # An Italian town may have its province after it, as in "Andria (BT)". So may the other places here.
    birth_place = PersonalCharField(max_length=100, blank=True, holds=Holds.CONTACT)
    citizenship = models.CharField(max_length=2, blank=True)

    # Where they live.
    street = PersonalCharField(max_length=500, blank=True, holds=Holds.CONTACT)
    postcode = PersonalCharField(max_length=12, blank=True, holds=Holds.CONTACT)
    town = PersonalCharField(max_length=100, blank=True, holds=Holds.CONTACT)
    country = models.CharField(max_length=2, blank=True)
    # What the statistics count them under within that country: a province or a state. Erasure keeps it.
    region = models.CharField(max_length=10, blank=True)

    # Empty where they come and go with the stay.
    own_arrival = models.DateField(null=True)
    own_departure = models.DateField(null=True)

    # Why they pay no city tax, where staff have exempted them.
    exemption = models.ForeignKey(
        CityTaxExemption, models.PROTECT, null=True, db_index=False, related_name="+"
    )
    # When their document's retention period ended. From then on, it is not missing.
    document_deleted_on = models.DateField(null=True)

    class Meta:
        # The first one leads the party.
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return f"{self.given_names} {self.surname}".strip()

    @property
    def arrival(self) -> date:
        """Within the stay, whose dates may have changed since."""
        return min(max(self.own_arrival or self.stay.arrival, self.stay.arrival), self.stay.departure)

    @property
    def departure(self) -> date:
        return max(min(self.own_departure or self.stay.departure, self.stay.departure), self.arrival)


class IdentityDocument(models.Model):
    """Apart from the person, because it has its own right and is deleted after its retention period."""

    class Kind(models.TextChoices):
        IDENTITY_CARD = "identity_card", "Identity card"
        PASSPORT = "passport"
        DRIVING_LICENCE = "driving_licence", "Driving licence"
        OTHER = "other"

    occupant = models.OneToOneField(Occupant, models.CASCADE, related_name="document")
    kind = models.CharField(max_length=20, choices=Kind, blank=True)
    # The Italian police's code, for a kind that is none of the three.
    police_kind = models.CharField(max_length=5, blank=True)
    # Some countries' numbers would pass for a payment card's, and must not be masked.
    number = PersonalCharField(max_length=30, blank=True, holds=Holds.CONTACT, is_key=True)
    issuing_country = models.CharField(max_length=2, blank=True)
    # The town or the authority.
    issued_in = PersonalCharField(max_length=100, blank=True, holds=Holds.CONTACT)
    issued_on = models.DateField(null=True)
    # Stored while Resort kept documents for good, so only a period that a manager has saved deletes it.
    predates_retention = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.get_kind_display()
