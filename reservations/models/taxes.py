"""Kinds and categories of charges, and their tax rates and city tax, each valid from a date."""

from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from reservations.models.fields import NOT_NEGATIVE, percent_field
from resort_core.money_field import MoneyField
from resort_core.personal_data import Holds, PersonalCharField
from resort_core.text import plain_number


class ChargeKind(models.TextChoices):
    LODGING = "lodging"
    BOARD = "board", "Board and food"
    DRINKS = "drinks"
    SPA = "spa"
    OTHER = "other"


def kind_or_category(kind: str, category_id: int | None) -> str:
    """The key by which tax rates, reports and accounts go. A category takes the place of the kind."""
    return f"category:{category_id}" if category_id else kind


class ChargeCategory(models.Model):
    """A kind of charge that the hotel has named itself. Whatever has one is of the kind `OTHER`."""

    name = PersonalCharField(
        max_length=60, unique=True, holds=Holds.LABEL, help_text="As bills and invoices name it."
    )
    is_active = models.BooleanField("on sale", default=True)
    # Stays and offers keep copies of an extra, which name the category without a foreign key.
    was_on_extra = models.BooleanField(default=False)

    class Meta:
        ordering = ["name"]
        verbose_name_plural = "charge categories"

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        return kind_or_category(ChargeKind.OTHER, self.pk)

    @property
    def rates_text(self) -> str:
        rates = TaxRate.objects.filter(category=self)
        texts = [f"{plain_number(rate.percent)}% from {rate.valid_from:%-d %b %Y}" for rate in rates]
        return ", ".join(texts) or "None yet"


class KindOrCategory(models.Model):
    """What has a kind of charge, or one of the hotel's categories in its place."""

    kind: Any
    category = models.ForeignKey(
        ChargeCategory, models.PROTECT, null=True, blank=True, db_index=False, related_name="+"
    )

    class Meta:
        abstract = True

    @property
    def taxed_as(self) -> str:
        return kind_or_category(self.kind, self.category_id)

    @property
    def kind_name(self) -> str:
        return str(self.category or self.get_kind_display())  # type: ignore[attr-defined]


class TaxRate(KindOrCategory):
    kind = models.CharField("kind of charge", max_length=10, choices=ChargeKind)
    percent = percent_field()
    is_included = models.BooleanField("included in your prices; otherwise it is added", default=True)
    valid_from = models.DateField(help_text="It holds for nights from this date until a later rate begins.")

    class Meta:
        ordering = [F("category").asc(nulls_first=True), "kind", "valid_from"]
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "valid_from"], condition=Q(category=None), name="one_rate_per_kind_and_day"
            ),
            models.UniqueConstraint(fields=["category", "valid_from"], name="one_rate_per_category_and_day"),
        ]

    def __str__(self) -> str:
        return f"Tax on {self.category or self.get_kind_display().lower()} from {self.valid_from}"


class CityTax(models.Model):
    valid_from = models.DateField(unique=True, help_text="To end the tax, add one of 0 from that date.")
    amount = MoneyField("amount per person and night", default=0, validators=NOT_NEGATIVE)
    percent = percent_field("or percent of net lodging", default=0)
    exempt_under = models.PositiveSmallIntegerField("exempt under the age of", default=0)
    max_nights = models.PositiveSmallIntegerField("most nights charged", default=0, help_text="0 for no cap.")
    is_taxed = models.BooleanField(
        "part of the taxed price",
        default=False,
        help_text="Tick it if you owe the tax yourself, as with many German bed taxes. Guests then pay "
        "the lodging’s tax rate on top of it. Otherwise it is passed through to the town, without VAT.",
    )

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


class CityTaxExemption(models.Model):
    """One of the hotel's reasons for which a person pays no city tax. Returns name it, so none is deleted."""

    name = PersonalCharField("reason", max_length=80, unique=True, holds=Holds.LABEL)
    is_active = models.BooleanField("can be chosen", default=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class TaxChange(models.Model):
    """Work that is due: a change of tax that has not reached all booked stays yet."""

    # Nights before it were closed when the tax changed.
    business_date = models.DateField()
    at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Change of tax on {self.business_date}"
