"""Account numbers, and the month-end bundle."""

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("compliance", "0003_e_invoices"),
        ("core", "0020_month_end"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="AccountNumber",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("account", models.CharField(max_length=60, unique=True)),
                ("number", models.CharField(max_length=20)),
                ("tax_key", models.CharField(blank=True, max_length=4)),
            ],
        ),
        migrations.CreateModel(
            name="AccountingSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "chart",
                    models.CharField(
                        blank=True,
                        choices=[("skr03", "SKR03"), ("skr04", "SKR04"), ("ekr", "the Einheitskontenrahmen")],
                        max_length=10,
                    ),
                ),
                (
                    "adviser_number",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Beraternummer. Your tax adviser tells you both numbers.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1001),
                            django.core.validators.MaxValueValidator(9999999),
                        ],
                    ),
                ),
                (
                    "client_number",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Mandantennummer.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(99999),
                        ],
                    ),
                ),
                (
                    "first_month",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (1, "January"),
                            (2, "February"),
                            (3, "March"),
                            (4, "April"),
                            (5, "May"),
                            (6, "June"),
                            (7, "July"),
                            (8, "August"),
                            (9, "September"),
                            (10, "October"),
                            (11, "November"),
                            (12, "December"),
                        ],
                        default=1,
                        verbose_name="the fiscal year begins in",
                    ),
                ),
                (
                    "account_length",
                    models.PositiveSmallIntegerField(
                        default=4,
                        help_text="Sachkontenlänge: 4 to 8 digits. A debtor's account has one more.",
                        validators=[
                            django.core.validators.MinValueValidator(4),
                            django.core.validators.MaxValueValidator(8),
                        ],
                    ),
                ),
                (
                    "books_gross",
                    models.BooleanField(
                        default=True,
                        help_text="Untick it to have net amounts and VAT as separate bookings.",
                        verbose_name="DATEV works out the VAT, by automatic accounts or tax keys",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_accounting_setting")
                ],
            },
        ),
        migrations.CreateModel(
            name="MonthExport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("month", models.DateField()),
                ("asked_at", models.DateTimeField()),
                ("made_at", models.DateTimeField(null=True)),
                ("is_provisional", models.BooleanField()),
                ("has_batch", models.BooleanField()),
                ("numbering", models.JSONField()),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="core.job",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="BundleChunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("data", models.BinaryField()),
                (
                    "export",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="compliance.monthexport",
                    ),
                ),
            ],
        ),
    ]
