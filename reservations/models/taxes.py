"""Tax rates and city tax, each valid from a date."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from reservations.models.fields import NOT_NEGATIVE, percent_field
from resort_core.money_field import MoneyField


class ChargeKind(models.TextChoices):
    LODGING = "lodging"
    BOARD = "board", "Board and food"
    DRINKS = "drinks"
    SPA = "spa"
    OTHER = "other"


class TaxRate(models.Model):
    kind = models.CharField("kind of charge", max_length=10, choices=ChargeKind)
    percent = percent_field()
    is_included = models.BooleanField("included in your prices; otherwise it is added", default=True)
    valid_from = models.DateField(help_text="It holds for nights from this date until a later rate begins.")

    class Meta:
        ordering = ["kind", "valid_from"]
        constraints = [
            models.UniqueConstraint(fields=["kind", "valid_from"], name="one_tax_rate_per_kind_and_day")
        ]

    def __str__(self) -> str:
        return f"Tax on {self.get_kind_display().lower()} from {self.valid_from}"


class CityTax(models.Model):
    valid_from = models.DateField(unique=True, help_text="To end the tax, add one of 0 from that date.")
    amount = MoneyField("amount per person and night", default=0, validators=NOT_NEGATIVE)
    percent = percent_field("or percent of net lodging", default=0)
    exempt_under = models.PositiveSmallIntegerField("exempt under the age of", default=0)
    max_nights = models.PositiveSmallIntegerField("most nights charged", default=0, help_text="0 for no cap.")

    class Meta:
        ordering = ["valid_from"]
        constraints = [
            models.CheckConstraint(
                condition=Q(amount=0) | Q(percent=0),
                name="city_tax_one_way",
                violation_error_message="Give an amount or a percentage, not both.",
            ),
            models.CheckConstraint(
                condition=Q(exempt_under__lte=18),
                name="city_tax_exempts_children",
                violation_error_message="Only children's ages are known, so the age is 18 at most.",
            ),
        ]

    def __str__(self) -> str:
        return f"City tax from {self.valid_from}"


class TaxChange(models.Model):
    """Work that is due: a change of tax that has not reached all booked stays yet."""

    # Nights before it were closed when the tax changed.
    business_date = models.DateField()
    at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Change of tax on {self.business_date}"
