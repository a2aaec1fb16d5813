import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import online.models.bookings
import resort_core.money_field


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0003_quotations"),
        ("inquiries", "0001_initial"),
        ("online", "0001_initial"),
        ("reservations", "0003_online"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Mailbox",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("contacted_at", models.DateTimeField(null=True)),
                ("error", models.CharField(blank=True, max_length=300)),
                ("name", models.CharField(max_length=400, unique=True)),
                ("uid_validity", models.BigIntegerField(default=0)),
                ("last_uid", models.BigIntegerField(default=0)),
                ("read_on", models.DateField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ModelReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField()),
                ("classifier", models.CharField(max_length=30)),
                ("ratio", models.PositiveSmallIntegerField()),
                ("findings", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Portal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("contacted_at", models.DateTimeField(null=True)),
                ("error", models.CharField(blank=True, max_length=300)),
                (
                    "name",
                    models.CharField(
                        help_text="It becomes the requests' source.", max_length=60, unique=True
                    ),
                ),
                (
                    "hotel_code",
                    models.CharField(help_text="Your property's code at the portal.", max_length=16),
                ),
                (
                    "url",
                    models.URLField(
                        blank=True,
                        help_text="Empty if the portal sends its requests here.",
                        max_length=500,
                        verbose_name="address to poll",
                    ),
                ),
                ("username", models.CharField(max_length=100)),
                ("secret", models.CharField(max_length=200)),
                ("version", models.CharField(blank=True, max_length=10)),
                ("is_active", models.BooleanField(default=True, verbose_name="in use")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="inquiry",
            name="assigned_to",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="inquiry",
            name="board",
            field=models.CharField(blank=True, max_length=10),
        ),
        migrations.AddField(
            model_name="inquiry",
            name="earlier_stays",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="inquiry",
            name="is_sold_out",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="inquiry",
            name="is_unconfirmed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="inquiry",
            name="kind",
            field=models.CharField(
                choices=[("request", "Request"), ("booking", "Portal booking"), ("other", "Other")],
                default="request",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="inquiry",
            name="lost_because",
            field=models.CharField(
                blank=True,
                choices=[
                    ("price", "Too expensive"),
                    ("elsewhere", "Booked elsewhere"),
                    ("plans", "Plans changed"),
                    ("unsuitable", "Room or dates did not suit"),
                    ("sold_out", "We were full"),
                    ("no_answer", "No answer to the offer"),
                    ("withdrawn", "Withdrawn on the portal"),
                    ("no_request", "Not a request"),
                    ("other", "Other"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="inquiry",
            name="reasons",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="inquiry",
            name="reopened_at",
            field=models.DateTimeField(db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="inquiry",
            name="repeats",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="inquiries.inquiry",
            ),
        ),
        migrations.AddField(
            model_name="inquiry",
            name="reservation",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="reservations.reservation",
            ),
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "way",
                    models.CharField(
                        choices=[("in", "In"), ("out", "Out"), ("event", "Event")], max_length=5
                    ),
                ),
                ("key", models.UUIDField(null=True, unique=True)),
                ("thread_id", models.CharField(blank=True, db_index=True, max_length=300)),
                ("sender", models.CharField(blank=True, max_length=300)),
                ("subject", models.CharField(blank=True, max_length=300)),
                ("text", models.TextField(blank=True)),
                ("at", models.DateTimeField()),
                (
                    "inquiry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="messages",
                        to="inquiries.inquiry",
                    ),
                ),
                (
                    "mail",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="core.mail",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Quotation",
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
                ("sent_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField()),
                ("remind_at", models.DateTimeField(null=True)),
                ("opened_at", models.DateTimeField(null=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("expired", "Expired"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        db_index=True,
                        max_length=10,
                    ),
                ),
                (
                    "booking",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="online.booking",
                    ),
                ),
                (
                    "inquiry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="quotations",
                        to="inquiries.inquiry",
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
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Offer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rooms", models.JSONField()),
                ("total", resort_core.money_field.MoneyField()),
                (
                    "option",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="reservations.reservation",
                    ),
                ),
                (
                    "quotation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="offers",
                        to="inquiries.quotation",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
    ]
