"""The accountant's settings and account numbers, and which months were exported."""

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.dates import MONTHS

from resort_core.models import Job
from resort_core.models.single_row import SingleRow
from resort_core.personal_data import PersonalBinaryField


class ChartOfAccounts(models.TextChoices):
    SKR03 = "skr03", "SKR03"
    SKR04 = "skr04", "SKR04"
    EKR = "ekr", "the Einheitskontenrahmen"


class AccountingSettings(SingleRow):
    chart = models.CharField(max_length=10, choices=ChartOfAccounts, blank=True)
    adviser_number = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1001), MaxValueValidator(9_999_999)],
        help_text="Beraternummer. Your tax adviser tells you both numbers.",
    )
    client_number = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(99_999)],
        help_text="Mandantennummer.",
    )
    first_month = models.PositiveSmallIntegerField("the fiscal year begins in", choices=MONTHS, default=1)
    account_length = models.PositiveSmallIntegerField(
        default=4,
        validators=[MinValueValidator(4), MaxValueValidator(8)],
        help_text="Sachkontenlänge: 4 to 8 digits. A debtor's account has one more.",
    )
    books_gross = models.BooleanField(
        "DATEV works out the VAT, by automatic accounts or tax keys",
        default=True,
        help_text="Untick it to have net amounts and VAT as separate bookings.",
    )

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_accounting_setting")]

    def __str__(self) -> str:
        return "Account numbers"


class AccountNumber(models.Model):
    # A key from `compliance.accounting.accounts`.
    account = models.CharField(max_length=60, unique=True)
    number = models.CharField(max_length=20)
    # DATEV's BU-Schlüssel.
    tax_key = models.CharField(max_length=4, blank=True)

    def __str__(self) -> str:
        return self.number


class MonthExport(models.Model):
    """That somebody asked for a month's bundle. It counts as exported once it is made."""

    # Its first day.
    month = models.DateField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    asked_at = models.DateTimeField()
    made_at = models.DateTimeField(null=True)
    # The month was not closed yet.
    is_provisional = models.BooleanField()
    has_batch = models.BooleanField()
    # The `Numbering` that it was made with.
    numbering = models.JSONField()
    # The command line needs none.
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Bundle for {self.month:%B %Y}"

    @property
    def file_name(self) -> str:
        return f"month-end-{self.month:%Y-%m}{'-provisional' if self.is_provisional else ''}.zip"


class BundleChunk(models.Model):
    """Part of a bundle that waits for its download. It names guests: it is kept briefly, and in no backup."""

    export = models.ForeignKey(MonthExport, models.CASCADE, related_name="+")
    data = PersonalBinaryField()

    def __str__(self) -> str:
        return f"Part of export {self.export_id}"
