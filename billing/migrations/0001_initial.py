import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import resort_core.money_field


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("reservations", "0002_billing"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="BillingSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "legal_name",
                    models.CharField(help_text="The business that issues the invoices.", max_length=200),
                ),
                ("tax_number", models.CharField(blank=True, max_length=50)),
                ("address", models.TextField(max_length=500)),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="e-mail")),
                ("phone", models.CharField(blank=True, max_length=50)),
                (
                    "bank_details",
                    models.TextField(
                        blank=True, help_text="Printed where something is left to pay.", max_length=500
                    ),
                ),
                (
                    "footer",
                    models.TextField(
                        blank=True, help_text="Such as the company register's entry.", max_length=500
                    ),
                ),
                (
                    "invoice_series",
                    models.CharField(
                        default="INV",
                        help_text="Each series counts from 1 every year.",
                        max_length=10,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Z][A-Z0-9]*\\Z",
                                "Use capital letters and digits, beginning with a letter.",
                            )
                        ],
                    ),
                ),
                (
                    "credit_series",
                    models.CharField(
                        default="CN",
                        help_text="It may be the same.",
                        max_length=10,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Z][A-Z0-9]*\\Z",
                                "Use capital letters and digits, beginning with a letter.",
                            )
                        ],
                        verbose_name="credit note series",
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        choices=[("en", "English"), ("de", "German"), ("it", "Italian")],
                        default="en",
                        help_text="For payers whose own is not known.",
                        max_length=2,
                    ),
                ),
                (
                    "fees_are_taxed",
                    models.BooleanField(
                        default=True,
                        help_text="Untick it where they count as damages.",
                        verbose_name="cancellation and no-show fees include the tax on lodging",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_billing_setting")
                ],
            },
        ),
        migrations.CreateModel(
            name="Folio",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("is_anonymous", models.BooleanField(default=False)),
                ("parts", models.JSONField(default=list)),
                ("balance", resort_core.money_field.MoneyField(default=0)),
                ("receivable", resort_core.money_field.MoneyField(default=0)),
                ("uninvoiced", resort_core.money_field.MoneyField(default=0)),
                (
                    "block",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.block",
                    ),
                ),
                (
                    "company",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.company",
                    ),
                ),
                (
                    "guest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.guest",
                    ),
                ),
                (
                    "reservation",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.reservation",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(db_index=True)),
                ("account", models.CharField(max_length=40)),
                ("amount", resort_core.money_field.MoneyField()),
                (
                    "folio",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="billing.folio"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DepositRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due_on", models.DateField()),
                ("amount", resort_core.money_field.MoneyField()),
                (
                    "folio",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="deposit_requests",
                        to="billing.folio",
                    ),
                ),
            ],
            options={
                "ordering": ["due_on", "id"],
            },
        ),
        migrations.CreateModel(
            name="Invoice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("series", models.CharField(max_length=10)),
                ("year", models.PositiveSmallIntegerField()),
                ("sequence", models.PositiveIntegerField()),
                ("number", models.CharField(max_length=30, unique=True)),
                ("issued_on", models.DateField(db_index=True)),
                ("due_on", models.DateField()),
                ("total", resort_core.money_field.MoneyField()),
                ("buyer", models.CharField(max_length=200)),
                ("search_name", models.TextField()),
                ("content", models.JSONField()),
                ("issued_at", models.DateTimeField()),
                (
                    "credits",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="credit_notes",
                        to="billing.invoice",
                    ),
                ),
                (
                    "folio",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="invoices",
                        to="billing.folio",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="InvoiceCounter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("series", models.CharField(max_length=10)),
                ("year", models.PositiveSmallIntegerField()),
                ("last", models.PositiveIntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("series", "year"), name="one_counter_per_series_and_year")
                ],
            },
        ),
        migrations.CreateModel(
            name="InvoiceTax",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "percent",
                    models.DecimalField(
                        decimal_places=3,
                        max_digits=6,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                ("is_included", models.BooleanField()),
                ("base", resort_core.money_field.MoneyField()),
                ("amount", resort_core.money_field.MoneyField()),
                (
                    "invoice",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="taxes",
                        to="billing.invoice",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="NightAudit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(unique=True)),
                ("at", models.DateTimeField()),
                ("rooms_in_house", models.PositiveIntegerField()),
                ("posted", resort_core.money_field.MoneyField()),
                ("not_arrived", models.PositiveIntegerField()),
                ("not_departed", models.PositiveIntegerField()),
                ("sizes", models.JSONField()),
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
        ),
        migrations.CreateModel(
            name="Posting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("amount", resort_core.money_field.MoneyField()),
                (
                    "tax_percent",
                    models.DecimalField(
                        decimal_places=3,
                        default=0,
                        max_digits=6,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                ("tax_included", models.BooleanField(default=True)),
                ("date", models.DateField()),
                (
                    "item",
                    models.CharField(
                        choices=[
                            ("lodging", "Lodging"),
                            ("day_use", "Day use"),
                            ("board", "Board"),
                            ("extra", "Extra"),
                            ("city_tax", "City tax"),
                            ("cancellation", "Cancellation fee"),
                            ("no_show", "No-show fee"),
                            ("early_departure", "Early-departure fee"),
                            ("by_hand", "Posted by hand"),
                        ],
                        max_length=20,
                    ),
                ),
                ("extra", models.PositiveIntegerField(default=0)),
                ("guests", models.PositiveSmallIntegerField(default=0)),
                ("is_withdrawn", models.BooleanField(default=False)),
                (
                    "stay",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="reservations.stay"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Line",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("amount", resort_core.money_field.MoneyField()),
                (
                    "tax_percent",
                    models.DecimalField(
                        decimal_places=3,
                        default=0,
                        max_digits=6,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                ("tax_included", models.BooleanField(default=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("lodging", "Lodging"),
                            ("room_fees", "No-show and early-departure fees"),
                            ("board", "Board"),
                            ("restaurant", "Restaurant"),
                            ("drinks", "Drinks"),
                            ("spa", "Spa"),
                            ("other", "Other"),
                            ("cancellation", "Cancellation fees"),
                            ("city_tax", "City tax"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "item",
                    models.CharField(
                        choices=[
                            ("lodging", "Lodging"),
                            ("day_use", "Day use"),
                            ("board", "Board"),
                            ("extra", "Extra"),
                            ("city_tax", "City tax"),
                            ("cancellation", "Cancellation fee"),
                            ("no_show", "No-show fee"),
                            ("early_departure", "Early-departure fee"),
                            ("by_hand", "Posted by hand"),
                        ],
                        max_length=20,
                    ),
                ),
                ("text", models.CharField(blank=True, max_length=200)),
                ("date", models.DateField(db_index=True)),
                ("quantity", models.PositiveSmallIntegerField(default=1)),
                ("net", resort_core.money_field.MoneyField(default=0)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("posted_on", models.DateField(db_index=True)),
                ("posted_at", models.DateTimeField()),
                (
                    "folio",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="lines", to="billing.folio"
                    ),
                ),
                (
                    "invoice",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="lines",
                        to="billing.invoice",
                    ),
                ),
                (
                    "reduces",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="allowances",
                        to="billing.line",
                    ),
                ),
                (
                    "reverses",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reversal",
                        to="billing.line",
                    ),
                ),
                (
                    "room_type",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.roomtype",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="billing.line",
                    ),
                ),
                (
                    "stay",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.stay",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "posting",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="lines",
                        to="billing.posting",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Shift",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("opened_at", models.DateTimeField()),
                ("closed_at", models.DateTimeField(null=True)),
                ("opening_cash", resort_core.money_field.MoneyField(null=True)),
                ("counted_cash", resort_core.money_field.MoneyField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Payment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("cash", "Cash"),
                            ("card", "Card terminal"),
                            ("transfer", "Bank transfer"),
                            ("carried_over", "Carried over from the old system"),
                            ("written_off", "Written off"),
                        ],
                        max_length=20,
                    ),
                ),
                ("amount", resort_core.money_field.MoneyField()),
                ("is_move", models.BooleanField(default=False)),
                ("note", models.CharField(blank=True, max_length=200)),
                ("posted_on", models.DateField(db_index=True)),
                ("posted_at", models.DateTimeField()),
                (
                    "folio",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="payments",
                        to="billing.folio",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="billing.payment",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "shift",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="payments",
                        to="billing.shift",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddIndex(
            model_name="folio",
            index=models.Index(
                condition=models.Q(("balance", 0), _negated=True), fields=["balance"], name="unsettled_folios"
            ),
        ),
        migrations.AddIndex(
            model_name="folio",
            index=models.Index(
                condition=models.Q(("uninvoiced", 0), _negated=True),
                fields=["uninvoiced"],
                name="uninvoiced_folios",
            ),
        ),
        migrations.AddConstraint(
            model_name="folio",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("block__isnull", False), ("reservation", None)),
                    models.Q(("block", None), ("reservation__isnull", False)),
                    _connector="OR",
                ),
                name="folio_has_one_owner",
            ),
        ),
        migrations.AddConstraint(
            model_name="folio",
            constraint=models.UniqueConstraint(
                fields=("reservation", "number"), name="folio_number_per_reservation"
            ),
        ),
        migrations.AddConstraint(
            model_name="folio",
            constraint=models.UniqueConstraint(fields=("block", "number"), name="folio_number_per_block"),
        ),
        migrations.AddConstraint(
            model_name="invoice",
            constraint=models.UniqueConstraint(
                fields=("series", "year", "sequence"), name="number_used_once"
            ),
        ),
        migrations.AddIndex(
            model_name="posting",
            index=models.Index(fields=["date"], name="postings_by_date"),
        ),
        migrations.AddConstraint(
            model_name="posting",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_withdrawn", False)),
                fields=("stay", "date", "item", "extra"),
                name="posted_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="shift",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None)), fields=("user",), name="one_open_shift"
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("amount__gt", 0), models.Q(("amount__lt", 0), ("source__isnull", False)), _connector="OR"
                ),
                name="refund_has_payment",
            ),
        ),
    ]
