import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import resort_core.money_field


class Migration(migrations.Migration):
    dependencies = [
        ("billing", "0009_charge_categories"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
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
