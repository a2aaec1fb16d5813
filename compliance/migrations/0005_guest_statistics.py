"""The guest statistics' settings, and the record of ROSS1000 files."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("compliance", "0004_month_end"),
        ("reservations", "0025_usual_exemption_reasons"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Ross1000File",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first", models.DateField()),
                ("last", models.DateField()),
                ("made_at", models.DateTimeField()),
                ("arrivals", models.PositiveIntegerField()),
                ("left_out", models.PositiveIntegerField()),
                ("removals", models.PositiveIntegerField()),
                ("digest", models.CharField(max_length=64)),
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
            name="Ross1000Guest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("idswh", models.CharField(max_length=20, unique=True)),
                (
                    "guest_type",
                    models.CharField(
                        choices=[
                            ("16", "Single guest"),
                            ("17", "Head of family"),
                            ("18", "Head of group"),
                            ("19", "Family member"),
                            ("20", "Group member"),
                        ],
                        max_length=2,
                    ),
                ),
                ("arrival", models.DateField()),
                ("departure", models.DateField(null=True)),
                ("removed_on", models.DateField(null=True)),
                (
                    "occupant",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="reservations.occupant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StatisticsSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("beds", models.JSONField(default=dict)),
                ("groups", models.JSONField(default=dict)),
                ("code", models.CharField(blank=True, max_length=40)),
                (
                    "tourism",
                    models.CharField(
                        choices=[
                            ("NON SPECIFICATO", "Non specificato"),
                            ("CULTURALE", "Culturale"),
                            ("BALNEARE", "Balneare"),
                            ("CONGRESSUALE/AFFARI", "Congressuale/Affari"),
                            ("FIERISTICO", "Fieristico"),
                            ("SPORTIVO/FITNESS", "Sportivo/Fitness"),
                            ("SCOLASTICO", "Scolastico"),
                            ("RELIGIOSO", "Religioso"),
                            ("SOCIALE", "Sociale"),
                            ("PARCHI TEMATICI", "Parchi Tematici"),
                            ("TERMALE/TRATTAMENTI SALUTE", "Termale/Trattamenti salute"),
                            ("ENOGASTRONOMICO", "Enogastronomico"),
                            ("CICLOTURISMO", "Cicloturismo"),
                            ("ESCURSIONISTICO/NATURALISTICO", "Escursionistico/Naturalistico"),
                            ("ALTRO MOTIVO", "Altro motivo"),
                        ],
                        default="NON SPECIFICATO",
                        max_length=30,
                    ),
                ),
                (
                    "transport",
                    models.CharField(
                        choices=[
                            ("NON SPECIFICATO", "Non specificato"),
                            ("AUTO", "Auto"),
                            ("AEREO", "Aereo"),
                            ("AEREO+PULLMAN", "Aereo+Pullman"),
                            ("AEREO+NAVETTA/TAXI/AUTO", "Aereo+Navetta/Taxi/Auto"),
                            ("AEREO+TRENO", "Aereo+Treno"),
                            ("TRENO", "Treno"),
                            ("PULLMAN", "Pullman"),
                            ("CARAVAN/AUTOCARAVAN", "Caravan/Autocaravan"),
                            ("BARCA/NAVE/TRAGHETTO", "Barca/Nave/Traghetto"),
                            ("MOTO", "Moto"),
                            ("BICICLETTA", "Bicicletta"),
                            ("A PIEDI", "A piedi"),
                            ("ALTRO MEZZO", "Altro mezzo"),
                        ],
                        default="NON SPECIFICATO",
                        max_length=30,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_statistics_settings")
                ],
            },
        ),
    ]
