import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import resort_core.money_field


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0019_exact_commission"),
    ]

    operations = [
        migrations.AddField(
            model_name="board",
            name="credit",
            field=resort_core.money_field.MoneyField(
                blank=True,
                help_text="The most that a guest who dines out gets back. Empty for the whole difference in price.",
                null=True,
                validators=[django.core.validators.MinValueValidator(0)],
                verbose_name="credit for a night without it, per adult",
            ),
        ),
        migrations.AddField(
            model_name="cancellationpolicy",
            name="steps",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="childband",
            name="amount",
            field=resort_core.money_field.MoneyField(
                blank=True,
                help_text="For lodging and the plan's included board. Further board still costs the percentage.",
                null=True,
                validators=[django.core.validators.MinValueValidator(0)],
                verbose_name="or this fixed amount a night",
            ),
        ),
        migrations.AddField(
            model_name="ratechange",
            name="source",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "Entered"),
                    ("accepted", "Recommendation accepted"),
                    ("automatic", "Automatic mode"),
                    ("undone", "Recommendation undone"),
                ],
                default="",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="rateday",
            name="list_min_stay",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="rateday",
            name="list_price",
            field=resort_core.money_field.MoneyField(null=True),
        ),
        migrations.AddField(
            model_name="season",
            name="weekend",
            field=models.CharField(blank=True, default="45", max_length=7),
        ),
        migrations.AddField(
            model_name="season",
            name="year",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="stay",
            name="lesser_boards",
            field=models.JSONField(null=True),
        ),
        migrations.AlterField(
            model_name="ratechangeline",
            name="field",
            field=models.CharField(
                choices=[
                    ("price", "Price"),
                    ("min_stay", "Minimum stay"),
                    ("max_stay", "Maximum stay"),
                    ("closed_to_arrival", "No arrival"),
                    ("closed_to_departure", "No departure"),
                    ("stop_sell", "Stop-sell"),
                    ("list_price", "List price"),
                    ("list_min_stay", "List minimum stay"),
                    ("closed", "Closed"),
                    ("overbooking_limit", "Overbooking limit"),
                    ("plan_on_sale", "On sale"),
                    ("plan_online", "Offered on the booking site"),
                    ("parent", "Derived from"),
                    ("adjust_percent", "Difference in percent"),
                    ("adjust_amount", "Difference as an amount"),
                    ("per_person", "Priced per person"),
                    ("included_board", "Included board"),
                    ("single_supplement", "Single supplement"),
                    ("included_guests", "Guests included"),
                    ("extra_guest", "Each further adult"),
                    ("day_use_percent", "Day use, in percent"),
                    ("child_percent", "Child price in percent, up to age"),
                    ("child_amount", "Child price as an amount, up to age"),
                    ("board_credit", "Credit for a night without board"),
                    ("board_price", "Price of board"),
                    ("board_on_sale", "Board on sale"),
                    ("extra_price", "Price of extra"),
                    ("extra_basis", "Basis of extra"),
                    ("extra_on_sale", "Extra on sale"),
                    ("code_percent", "Percent off with code"),
                    ("code_amount", "Amount off with code"),
                    ("code_first_night", "First night of code"),
                    ("code_last_night", "Last night of code"),
                    ("code_book_by", "Last day to book with code"),
                    ("code_min_stay", "Minimum stay of code"),
                    ("code_on_sale", "Code on sale"),
                    ("special_kind", "Kind of special"),
                    ("special_nights", "Nights stayed with special"),
                    ("special_paid_nights", "Nights paid with special"),
                    ("special_percent", "Percent of special"),
                    ("special_min_stay", "Minimum stay of special"),
                    ("special_max_stay", "Maximum stay of special"),
                    ("special_days_ahead", "Days before arrival of special"),
                    ("special_book_by", "Last day to book special"),
                    ("special_first_night", "First night of special"),
                    ("special_last_night", "Last night of special"),
                    ("special_on_sale", "Special on sale"),
                ],
                max_length=30,
            ),
        ),
        migrations.CreateModel(
            name="Special",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(help_text="Guests read it.", max_length=60)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("free_nights", "Free nights, such as 7 for 6"),
                            ("early_booking", "Early booking"),
                            ("last_minute", "Last minute"),
                            ("long_stay", "Long stay"),
                            ("short_stay", "Surcharge for short stays"),
                        ],
                        default="free_nights",
                        max_length=15,
                    ),
                ),
                (
                    "nights",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(365),
                        ],
                        verbose_name="nights stayed",
                    ),
                ),
                (
                    "paid_nights",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(365),
                        ],
                        verbose_name="nights paid",
                    ),
                ),
                (
                    "percent",
                    models.DecimalField(
                        blank=True,
                        decimal_places=3,
                        max_digits=6,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="percent of lodging and board",
                    ),
                ),
                (
                    "min_stay",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(365),
                        ],
                        verbose_name="for stays of at least this many nights",
                    ),
                ),
                (
                    "max_stay",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(365),
                        ],
                        verbose_name="for stays of up to this many nights",
                    ),
                ),
                (
                    "days_ahead",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="At least so many for early booking, and at most so many for last minute.",
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(730)],
                        verbose_name="booked this many days before arrival",
                    ),
                ),
                (
                    "book_by",
                    models.DateField(
                        blank=True,
                        help_text="Give the days, a date, or both.",
                        null=True,
                        verbose_name="booked by",
                    ),
                ),
                ("first_night", models.DateField(blank=True, help_text="Empty for no limit.", null=True)),
                ("last_night", models.DateField(blank=True, help_text="Empty for no limit.", null=True)),
                ("plans", models.JSONField(blank=True, default=list)),
                ("room_types", models.JSONField(blank=True, default=list)),
                ("is_active", models.BooleanField(default=True, verbose_name="on sale")),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("last_night__gte", models.F("first_night"))),
                        name="special_runs_forward",
                        violation_error_message="The last night is before the first.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ChildPrice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("season", models.CharField(max_length=60)),
                ("year", models.PositiveSmallIntegerField()),
                (
                    "percent",
                    models.DecimalField(
                        decimal_places=3,
                        max_digits=6,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "amount",
                    resort_core.money_field.MoneyField(
                        null=True, validators=[django.core.validators.MinValueValidator(0)]
                    ),
                ),
                (
                    "band",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reservations.childband",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("band", "season", "year"), name="one_child_price_per_season"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("amount__isnull", False), ("percent", None)),
                            models.Q(("amount", None), ("percent__isnull", False)),
                            _connector="OR",
                        ),
                        name="child_price_one_way",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="SeasonPrice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("price", resort_core.money_field.MoneyField()),
                ("weekend_price", resort_core.money_field.MoneyField(null=True)),
                (
                    "plan",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reservations.rateplan",
                    ),
                ),
                (
                    "room_type",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reservations.roomtype",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reservations.season",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("season", "plan", "room_type"), name="one_price_per_season"
                    )
                ],
            },
        ),
    ]
