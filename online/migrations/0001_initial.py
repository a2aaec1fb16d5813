import uuid

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import online.models.bookings
import resort_core.money_field


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("billing", "0002_online"),
        ("reservations", "0003_online"),
    ]

    operations = [
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("logo", "Logo"), ("cover", "Cover photo")], max_length=10, unique=True
                    ),
                ),
                ("jpeg", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("key", models.CharField(max_length=80, primary_key=True, serialize=False)),
                ("count", models.PositiveIntegerField()),
                ("until", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Booking",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(default=online.models.bookings.new_token, max_length=40, unique=True),
                ),
                ("language", models.CharField(max_length=2)),
                ("origin", models.CharField(max_length=300)),
                ("created_at", models.DateTimeField()),
                ("confirmed_at", models.DateTimeField(null=True)),
                ("name", models.CharField(blank=True, max_length=200)),
                ("email", models.CharField(blank=True, max_length=254)),
                ("phone", models.CharField(blank=True, max_length=50)),
                ("country", models.CharField(blank=True, max_length=2)),
                ("wishes", models.TextField(blank=True)),
                ("consents", models.BooleanField(default=False)),
                ("registration", models.JSONField(null=True)),
                ("visitor", models.CharField(blank=True, max_length=32)),
                ("asked_up_to", resort_core.money_field.MoneyField(null=True)),
                ("told", models.JSONField(default=list)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("reminded", models.JSONField(default=list)),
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
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.reservation",
                    ),
                ),
                (
                    "successor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="online.booking",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CardPayment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("amount", resort_core.money_field.MoneyField()),
                ("confirms", models.JSONField(default=list)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("processing", "Processing"),
                            ("paid", "Paid"),
                            ("unpaid", "Unpaid"),
                            ("mismatch", "Mismatch"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("expires_at", models.DateTimeField()),
                ("session_id", models.CharField(blank=True, db_index=True, max_length=255)),
                ("url", models.TextField(blank=True)),
                ("intent_id", models.CharField(blank=True, max_length=255)),
                ("is_unwanted", models.BooleanField(default=False)),
                ("check_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "booking",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="card_payments",
                        to="online.booking",
                    ),
                ),
                (
                    "payment",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="billing.payment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CardRefund",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.UUIDField(default=uuid.uuid4, unique=True)),
                (
                    "state",
                    models.CharField(
                        choices=[("pending", "With Stripe"), ("done", "Refunded"), ("failed", "Failed")],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("refund_id", models.CharField(blank=True, db_index=True, max_length=255)),
                ("check_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "payment",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="card_refund",
                        to="billing.payment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LetterWording",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("language", models.CharField(max_length=2)),
                ("subject", models.CharField(max_length=200)),
                ("body", models.TextField(max_length=10000)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("kind", "language"), name="one_wording_per_letter")
                ],
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("booked", "New"),
                            ("changed", "Changed"),
                            ("cancelled", "Cancelled"),
                            ("paid", "Paid"),
                            ("problem", "Look into it"),
                        ],
                        max_length=10,
                    ),
                ),
                ("text", models.TextField()),
                ("at", models.DateTimeField()),
                ("seen_at", models.DateTimeField(null=True)),
                (
                    "reservation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.reservation",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("is_open", models.BooleanField(default=False, verbose_name="guests can book online")),
                (
                    "colour",
                    models.CharField(
                        default="#0f766e",
                        help_text="It is darkened where text on it would be hard to read.",
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A#[0-9a-fA-F]{6}\\Z", "Give a colour such as #0f766e."
                            )
                        ],
                    ),
                ),
                ("welcome", models.CharField(blank=True, max_length=200, verbose_name="line of welcome")),
                (
                    "terms",
                    models.TextField(blank=True, max_length=20000, verbose_name="terms and conditions"),
                ),
                ("privacy", models.TextField(blank=True, max_length=20000, verbose_name="privacy notice")),
                (
                    "hold_minutes",
                    models.PositiveSmallIntegerField(
                        default=15,
                        validators=[
                            django.core.validators.MinValueValidator(5),
                            django.core.validators.MaxValueValidator(60),
                        ],
                        verbose_name="minutes that a room is held",
                    ),
                ),
                (
                    "max_rooms",
                    models.PositiveSmallIntegerField(
                        default=4,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(8),
                        ],
                        verbose_name="most rooms in a booking",
                    ),
                ),
                (
                    "max_nights",
                    models.PositiveSmallIntegerField(
                        default=30,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(90),
                        ],
                        verbose_name="most nights in a booking",
                    ),
                ),
                (
                    "unchecked_percent",
                    models.PositiveSmallIntegerField(
                        default=33,
                        help_text="Holds, and the last day's bookings that are neither paid nor marked as seen.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="percent of the house that unchecked bookings may take",
                    ),
                ),
                (
                    "note_days",
                    models.PositiveSmallIntegerField(
                        default=3,
                        help_text="0 for no note.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(30),
                        ],
                        verbose_name="days before arrival to send the pre-arrival note",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site_setting")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="booking",
            index=models.Index(
                condition=models.Q(("visitor", ""), _negated=True),
                fields=["created_at"],
                name="unchecked_bookings",
            ),
        ),
        migrations.AddIndex(
            model_name="booking",
            index=models.Index(
                condition=models.Q(("confirmed_at", None)), fields=["created_at"], name="checkouts"
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(condition=models.Q(("seen_at", None)), fields=["id"], name="unseen_notices"),
        ),
    ]
