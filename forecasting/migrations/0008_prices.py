from decimal import Decimal

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import resort_core.money_field


class Migration(migrations.Migration):
    dependencies = [
        ("forecasting", "0007_value_keep"),
        ("reservations", "0020_prices"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="LockedNight",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("night", models.DateField(unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="RecommendationRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("business_date", models.DateField()),
                ("plan_id", models.BigIntegerField(null=True)),
                ("loss_percent", models.FloatField()),
                ("is_learnt", models.BooleanField(default=False)),
                ("changes", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="forecastrun",
            name="overbooking",
            field=models.JSONField(null=True),
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("business_date", models.DateField()),
                ("is_dismissal", models.BooleanField(default=False)),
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
            name="Recommendation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("night", models.DateField(db_index=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[("price", "Price"), ("min_stay", "Minimum stay")],
                        default="price",
                        max_length=10,
                    ),
                ),
                ("price_now", resort_core.money_field.MoneyField(null=True)),
                ("price", resort_core.money_field.MoneyField(null=True)),
                ("min_stay_now", models.PositiveSmallIntegerField(null=True)),
                ("min_stay", models.PositiveSmallIntegerField(null=True)),
                ("gain", resort_core.money_field.MoneyField()),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("filling", "filling"),
                            ("slow", "slow"),
                            ("back_to_list", "back_to_list"),
                            ("blocks_longer_stays", "blocks_longer_stays"),
                            ("room_for_short_stays", "room_for_short_stays"),
                        ],
                        max_length=30,
                    ),
                ),
                ("free", models.IntegerField()),
                ("demand", models.FloatField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("accepted", "Accepted"),
                            ("dismissed", "Dismissed"),
                            ("undone", "Undone"),
                            ("lapsed", "Lapsed"),
                        ],
                        db_index=True,
                        default="open",
                        max_length=10,
                    ),
                ),
                ("written", models.JSONField(default=list)),
                ("turned_down_on", models.DateField(null=True)),
                (
                    "decision",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="recommendations",
                        to="forecasting.decision",
                    ),
                ),
                (
                    "room_type",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reservations.roomtype",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="recommendations",
                        to="forecasting.recommendationrun",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RecommendationSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "loss_percent",
                    models.PositiveSmallIntegerField(
                        default=15,
                        help_text="Your assumption. Take fewer if your guests come back whatever it costs, and more if they compare.",
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(50),
                        ],
                        verbose_name="of 100 bookings, a price 10% higher would lose",
                    ),
                ),
                (
                    "room_cost",
                    resort_core.money_field.MoneyField(
                        default=0,
                        help_text="What you save when it stays empty: cleaning, laundry, and the meals in the price.",
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="cost of an occupied room, a night",
                    ),
                ),
                (
                    "floor_percent",
                    models.PositiveSmallIntegerField(
                        default=80,
                        help_text="With 100, no price goes below your list.",
                        validators=[
                            django.core.validators.MinValueValidator(30),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="floor, in percent of the list price",
                    ),
                ),
                (
                    "ceiling_percent",
                    models.PositiveSmallIntegerField(
                        default=130,
                        help_text="With 100, no price goes above your list.",
                        validators=[
                            django.core.validators.MinValueValidator(100),
                            django.core.validators.MaxValueValidator(300),
                        ],
                        verbose_name="ceiling, in percent of the list price",
                    ),
                ),
                (
                    "step_percent",
                    models.PositiveSmallIntegerField(
                        default=10,
                        help_text="The most that one recommendation moves a price.",
                        validators=[
                            django.core.validators.MinValueValidator(3),
                            django.core.validators.MaxValueValidator(50),
                        ],
                        verbose_name="largest step, in percent",
                    ),
                ),
                (
                    "rounding",
                    resort_core.money_field.MoneyField(
                        default=1,
                        help_text="1 for whole amounts, 0.50 for halves, 5 for 95, 100 and 105.",
                        validators=[
                            django.core.validators.MinValueValidator(Decimal("0.01")),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="round prices to",
                    ),
                ),
                (
                    "longest_min_stay",
                    models.PositiveSmallIntegerField(
                        default=3,
                        help_text="In nights. With 1, no minimum stay is recommended.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(7),
                        ],
                        verbose_name="longest minimum stay to recommend",
                    ),
                ),
                (
                    "is_automatic",
                    models.BooleanField(
                        default=False,
                        help_text="Each night, within the bounds above and never on a locked date. You can undo it.",
                        verbose_name="accept every recommendation automatically",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_recommendation_setting")
                ],
            },
        ),
        migrations.CreateModel(
            name="RoomTypeBounds",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("floor", resort_core.money_field.MoneyField(null=True)),
                ("ceiling", resort_core.money_field.MoneyField(null=True)),
                (
                    "room_type",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reservations.roomtype",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="BidLadder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("night", models.DateField()),
                ("business_date", models.DateField()),
                ("rungs", models.JSONField()),
                ("room_cost", resort_core.money_field.MoneyField(default=0)),
                ("demand", models.FloatField()),
                ("returning", models.PositiveSmallIntegerField(default=0)),
                (
                    "room_type",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="reservations.roomtype",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("night", "room_type"), name="one_ladder_per_night_and_type"
                    )
                ],
            },
        ),
    ]
