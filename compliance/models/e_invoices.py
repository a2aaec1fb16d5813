"""What is added to an invoice for its e-invoice, the FatturaPA files that were made, and their settings."""

from django.conf import settings
from django.db import models

from billing.models import Invoice
from resort_core.models.single_row import SingleRow
from resort_core.personal_data import Holds, PersonalJSONField, PersonalTextField


class EInvoiceDetails(models.Model):
    """A party as it was completed after issue, for the XML alone. Rows are only ever added."""

    invoice = models.ForeignKey(Invoice, models.PROTECT, related_name="+")
    # Each a whole `InvoiceParty`, or null if this row leaves it as it was.
    buyer = PersonalJSONField(null=True, holds=Holds.RECORD)
    seller = PersonalJSONField(null=True, holds=Holds.RECORD)
    at = models.DateTimeField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, db_index=False, related_name="+"
    )

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "e-invoice details"

    def __str__(self) -> str:
        return "The recipient's details" if self.buyer else "The hotel's details"


class FatturaPaFile(models.Model):
    """Kept as it was made. An invoice's last one stands, and its earlier ones were refused or not sent."""

    invoice = models.ForeignKey(Invoice, models.PROTECT, related_name="+")
    name = models.CharField(max_length=30, unique=True)
    # It is made of texts that were masked already, and must stay exact.
    xml = PersonalTextField(holds=Holds.RECORD, is_key=True)
    at = models.DateTimeField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, db_index=False, related_name="+"
    )

    class Meta:
        ordering = ["id"]
        verbose_name = "FatturaPA file"

    def __str__(self) -> str:
        return self.name


class FatturaPaCounter(SingleRow):
    """The last number that a file's name was made of."""

    last = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_fatturapa_counter")]

    def __str__(self) -> str:
        return str(self.last)


class FatturaPaSettings(SingleRow):
    """How amounts without VAT are declared."""

    class Nature(models.TextChoices):
        EXCLUDED = "N1", "N1, excluded by article 15"
        NOT_SUBJECT = "N2.2", "N2.2, not subject to VAT"
        EXEMPT = "N4", "N4, exempt"

    city_tax_nature = models.CharField(
        "city tax that is passed through", max_length=4, choices=Nature, default=Nature.EXCLUDED
    )
    damages_nature = models.CharField(
        "untaxed cancellation and no-show fees", max_length=4, choices=Nature, default=Nature.EXCLUDED
    )
    other_nature = models.CharField(
        "other charges at 0%", max_length=4, choices=Nature, default=Nature.NOT_SUBJECT
    )
    declares_stamp_duty = models.BooleanField(
        "declare the stamp duty of €2 where more than €77.47 is without VAT",
        default=True,
        help_text="The hotel pays it to the tax agency. The invoice's total stays as it is.",
    )
    city_tax_counts_for_stamp_duty = models.BooleanField(
        "city tax counts toward those €77.47",
        default=False,
        help_text="The hoteliers' federation holds that it does not. Ask your tax adviser.",
    )

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_fatturapa_setting")]

    def __str__(self) -> str:
        return "FatturaPA settings"
