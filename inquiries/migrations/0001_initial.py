import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import resort_core.money_field


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ScoringModel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("trained_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("basis", models.TextField()),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Inquiry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("origin", models.CharField(blank=True, max_length=100)),
                ("reference", models.CharField(max_length=100)),
                ("form_key", models.UUIDField(null=True, unique=True)),
                ("received_at", models.DateTimeField(db_index=True)),
                ("guest", models.CharField(blank=True, max_length=200)),
                ("email", models.CharField(blank=True, max_length=254)),
                ("phone", models.CharField(blank=True, max_length=50)),
                ("guest_key", models.CharField(blank=True, db_index=True, max_length=254)),
                ("arrival", models.DateField(null=True)),
                ("departure", models.DateField(null=True)),
                ("adults", models.PositiveSmallIntegerField(null=True)),
                ("children_ages", models.JSONField(default=list)),
                ("country", models.CharField(blank=True, max_length=2)),
                ("language", models.CharField(blank=True, max_length=2)),
                ("source", models.CharField(blank=True, max_length=100)),
                ("message", models.TextField(blank=True)),
                ("answered_at", models.DateTimeField(null=True)),
                ("booked_at", models.DateTimeField(null=True)),
                ("lost_at", models.DateTimeField(null=True)),
                ("staff_changed_at", models.DateTimeField(null=True)),
                ("chance", models.FloatField(null=True)),
                ("value", resort_core.money_field.MoneyField(null=True)),
                ("scored_at", models.DateTimeField(null=True)),
                (
                    "batch",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.import",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("reference", "origin"), name="reference_once_per_origin")
                ],
            },
        ),
    ]
