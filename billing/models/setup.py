"""The seller's details on invoices, and their series."""

from django.core.validators import RegexValidator
from django.db import models

from resort_core.models.single_row import SingleRow
from resort_core.money_field import MoneyField

_SERIES = [RegexValidator(r"\A[A-Z][A-Z0-9]*\Z", "Use capital letters and digits, beginning with a letter.")]


class BillingSettings(SingleRow):
    class Language(models.TextChoices):
        ENGLISH = "en"
        GERMAN = "de"
        ITALIAN = "it"

    class TaxRegime(models.TextChoices):
        """Those of FatturaPA that a hotel can have."""

        ORDINARY = "RF01", "Ordinario (RF01)"
        MINIMAL = "RF02", "Contribuenti minimi (RF02)"
        FARMING = "RF04", "Agricoltura e attività connesse (RF04)"
        FARM_HOLIDAYS = "RF12", "Agriturismo (RF12)"
        OTHER = "RF18", "Altro (RF18)"
        FLAT_RATE = "RF19", "Forfettario (RF19)"

    class Shareholders(models.TextChoices):
        ONE = "SU", "One (socio unico)"
        SEVERAL = "SM", "Several"

    legal_name = models.CharField(max_length=200, help_text="The business that issues the invoices.")
    tax_number = models.CharField(max_length=50, blank=True)
    tax_code = models.CharField(max_length=50, blank=True, default="")
    address = models.TextField(max_length=500)
    tax_regime = models.CharField(max_length=4, choices=TaxRegime, default=TaxRegime.ORDINARY)
    rea = models.CharField(
        "REA number", max_length=23, blank=True, default="", help_text="With its province, such as BZ-123456."
    )
    share_capital = MoneyField(null=True, blank=True)
    shareholders = models.CharField(
        max_length=2, choices=Shareholders, blank=True, default="", help_text="Only of an S.r.l. or an S.p.A."
    )
    is_in_liquidation = models.BooleanField("the company is in liquidation", default=False)
    email = models.EmailField("e-mail", blank=True)
    phone = models.CharField(max_length=50, blank=True)
    bank_details = models.TextField(
        max_length=500, blank=True, help_text="Printed where something is left to pay."
    )
    iban = models.CharField("IBAN", max_length=34, blank=True, default="")
    bic = models.CharField("BIC", max_length=11, blank=True, default="")
    footer = models.TextField(max_length=500, blank=True, help_text="Such as the company register's entry.")
    invoice_series = models.CharField(
        max_length=10, default="INV", validators=_SERIES, help_text="Each series counts from 1 every year."
    )
    credit_series = models.CharField(
        "credit note series", max_length=10, default="CN", validators=_SERIES, help_text="It may be the same."
    )
    language = models.CharField(
        max_length=2,
        choices=Language,
        default=Language.ENGLISH,
        help_text="For payers whose own is not known.",
    )
    fees_are_taxed = models.BooleanField(
        "cancellation and no-show fees include the tax on lodging",
        default=True,
        help_text="Untick it where they count as damages.",
    )
    advances_are_taxed = models.BooleanField(
        "a deposit is taxed when it is received",
        default=False,
        help_text="Each one then gets an invoice, which the final invoice deducts. "
        "Untick it for earnest money, such as Italy's caparra, which gets a receipt.",
    )

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_billing_setting")]

    def __str__(self) -> str:
        return "Invoice settings"
