import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import resort_core.money_field


class Migration(migrations.Migration):
    dependencies = [
        ("billing", "0007_payment_causes_and_buyers"),
        ("reservations", "0018_legal_duties"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="billingsettings",
            name="advances_are_taxed",
            field=models.BooleanField(
                default=False,
                help_text="Each one then gets an invoice, which the final invoice deducts. Untick it for earnest money, such as Italy's caparra, which gets a receipt.",
                verbose_name="a deposit is taxed when it is received",
            ),
        ),
        migrations.AddField(
            model_name="billingsettings",
            name="bic",
            field=models.CharField(blank=True, default="", max_length=11, verbose_name="BIC"),
        ),
        migrations.AddField(
            model_name="billingsettings",
            name="iban",
            field=models.CharField(blank=True, default="", max_length=34, verbose_name="IBAN"),
        ),
        migrations.AddField(
            model_name="billingsettings",
            name="is_in_liquidation",
            field=models.BooleanField(default=False, verbose_name="the company is in liquidation"),
        ),
        migrations.AddField(
            model_name="billingsettings",
            name="rea",
            field=models.CharField(
                blank=True,
                default="",
                help_text="With its province, such as BZ-123456.",
                max_length=23,
                verbose_name="REA number",
            ),
        ),
        migrations.AddField(
            model_name="billingsettings",
            name="share_capital",
            field=resort_core.money_field.MoneyField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="billingsettings",
            name="shareholders",
            field=models.CharField(
                blank=True,
                choices=[("SU", "One (socio unico)"), ("SM", "Several")],
                default="",
                help_text="Only of an S.r.l. or an S.p.A.",
                max_length=2,
            ),
        ),
        migrations.AddField(
            model_name="billingsettings",
            name="tax_code",
            field=models.CharField(blank=True, default="", max_length=50),
        ),
        migrations.AddField(
            model_name="billingsettings",
            name="tax_regime",
            field=models.CharField(
                choices=[
                    ("RF01", "Ordinario (RF01)"),
                    ("RF02", "Contribuenti minimi (RF02)"),
                    ("RF04", "Agricoltura e attività connesse (RF04)"),
                    ("RF12", "Agriturismo (RF12)"),
                    ("RF18", "Altro (RF18)"),
                    ("RF19", "Forfettario (RF19)"),
                ],
                default="RF01",
                max_length=4,
            ),
        ),
        migrations.AddField(
            model_name="invoice",
            name="is_advance",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="invoice",
            name="particulars",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="line",
            name="category",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="reservations.chargecategory",
            ),
        ),
        migrations.AddField(
            model_name="line",
            name="exemption",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="reservations.citytaxexemption",
            ),
        ),
        migrations.AddField(
            model_name="payment",
            name="till_receipt",
            field=models.CharField(blank=True, default="", max_length=40),
        ),
        migrations.AddField(
            model_name="payment",
            name="till_receipt_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="posting",
            name="city_tax_count",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="statistic",
            name="city_tax_rows",
            field=models.JSONField(null=True),
        ),
        migrations.CreateModel(
            name="AdvanceShare",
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
                ("amount", resort_core.money_field.MoneyField()),
                (
                    "advance",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="billing.invoice"
                    ),
                ),
                (
                    "invoice",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="advance_shares",
                        to="billing.invoice",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="BankStatement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_day", models.DateField()),
                ("last_day", models.DateField()),
                ("options", models.JSONField(default=dict)),
                ("imported_at", models.DateTimeField()),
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
        ),
        migrations.CreateModel(
            name="BankTransfer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("account", models.CharField(blank=True, max_length=34)),
                ("bank_reference", models.CharField(blank=True, max_length=100)),
                ("booked_on", models.DateField(null=True)),
                ("value_on", models.DateField(db_index=True)),
                ("amount", resort_core.money_field.MoneyField()),
                ("currency", models.CharField(max_length=3)),
                ("batch_total", resort_core.money_field.MoneyField(null=True)),
                ("payer", models.CharField(blank=True, max_length=140)),
                ("iban", models.CharField(blank=True, db_index=True, max_length=34, verbose_name="IBAN")),
                ("text", models.CharField(blank=True, max_length=2000)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("booked", "Booked"),
                            ("linked", "Linked"),
                            ("ignored", "Ignored"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "cause",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("unchecked", "It has not been checked yet."),
                            ("no_reference", "It names no reservation or invoice."),
                            ("other_amount", "The amount is not what is due on the bill that it names."),
                            ("nothing_due", "Nothing is left to pay on the bill that it names."),
                            ("several_bills", "It could be for more than one bill."),
                            ("maybe_typed_in", "It may have been typed in as a payment already."),
                            ("maybe_repeated", "An earlier statement has a transfer of this day and amount."),
                            ("other_currency", "It is in another currency."),
                            ("reversal", "The bank has reversed an earlier payment."),
                            ("future", "Its value date has not come yet."),
                            ("taken_back", "Its match was taken back."),
                            ("ignored_payer", "This payer is always ignored."),
                            ("reversed", "The transfer and its reversal cancel out."),
                            ("itemised", "A later statement lists this batch's transfers singly."),
                        ],
                        default="unchecked",
                        max_length=20,
                    ),
                ),
                ("ignores_payer", models.BooleanField(default=False)),
                ("settled_at", models.DateTimeField(null=True)),
                (
                    "earlier",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="billing.banktransfer",
                    ),
                ),
                (
                    "settled_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "statement",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="transfers",
                        to="billing.bankstatement",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="BankMatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "payment",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bank_match",
                        to="billing.payment",
                    ),
                ),
                (
                    "transfer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="matches",
                        to="billing.banktransfer",
                    ),
                ),
            ],
        ),
    ]
