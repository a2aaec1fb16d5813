"""The registration forms that were printed or signed, and their settings."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse

from reservations.models import Occupant, Stay
from resort_core.models import Property
from resort_core.personal_data import Holds, PersonalJSONField, PersonalTextField


class RegistrationSettings(models.Model):
    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    allows_tablet = models.BooleanField(
        "guests may sign on a tablet",
        help_text="Austria accepts a signature pad. Germany's law asks for a handwritten signature and does "
        "not name a tablet among the other ways, so ask your registration office first.",
    )
    keep_years = models.PositiveSmallIntegerField(
        "years to keep a form after the departure",
        validators=[MinValueValidator(1), MaxValueValidator(30)],
        help_text="Seven in Austria, one in Germany. A change applies to forms that are signed from then on.",
    )
    first_number = models.PositiveIntegerField(
        "lowest number for a new form",
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(999_999_999)],
        help_text="To go on from your old forms, or to begin a range that your municipality gave you.",
    )
    hotel_number = models.CharField(
        "your number at the municipality",
        max_length=30,
        blank=True,
        help_text="The Kennzahl, if you have one. It is printed on each form.",
    )
    # Whoever arrived earlier signed before Resort had these forms.
    starts_on = models.DateField(null=True, editable=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_registration_setting")]

    def __str__(self) -> str:
        return "Registration form settings"

    @classmethod
    def current(cls, hotel: Property) -> "RegistrationSettings":
        if hotel.country == "AT":
            return cls.objects.first() or cls(allows_tablet=True, keep_years=7)
        return cls.objects.first() or cls(allows_tablet=False, keep_years=1)


class OwnForm(models.Model):
    """An occupant who is no family of the others, and so signs for themselves."""

    occupant = models.OneToOneField(Occupant, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.occupant)


class RegistrationForm(models.Model):
    """It gets its number when it is first printed or signed. One that is never signed keeps only that."""

    number = models.PositiveIntegerField(unique=True)
    stay = models.ForeignKey(Stay, models.PROTECT, related_name="+")
    # Empty on a form that was printed to be filled in by hand.
    signer = models.ForeignKey(Occupant, models.SET_NULL, null=True, related_name="+")
    # Whether it is the signer's further form, beside the one of the room.
    is_further = models.BooleanField(default=False)
    # How many of the room's people it stands for. One who is removed leaves no place for another.
    persons = models.PositiveSmallIntegerField()
    arrival = models.DateField(db_index=True)
    # A `Sheet`, as it was last printed and then as it was signed. Only the second outlasts an erasure.
    printed = PersonalJSONField(null=True, holds=Holds.CONTACT, is_key=True)
    signed = PersonalJSONField(null=True, holds=Holds.RECORD, is_key=True)
    # The pen's strokes. Empty if the signature is on paper.
    signature = PersonalJSONField(null=True, holds=Holds.RECORD, free_text=None)
    search_names = PersonalTextField(blank=True, holds=Holds.RECORD)
    signed_at = models.DateTimeField(null=True)
    # The period runs from the departure, which may still move. `kept_until` is by the one last seen.
    keep_years = models.PositiveSmallIntegerField()
    kept_until = models.DateField(db_index=True)

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["stay"], condition=Q(printed__isnull=False), name="printed_forms")]

    def __str__(self) -> str:
        return f"Form {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("registration_form_pdf", args=[self.number])
