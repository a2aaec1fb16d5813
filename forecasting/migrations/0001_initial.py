import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="ForecastRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("business_date", models.DateField()),
                ("method", models.CharField(max_length=40)),
                ("basis", models.TextField()),
                ("rooms", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="ForecastNight",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("forecast", models.FloatField()),
                ("low", models.FloatField()),
                ("high", models.FloatField()),
                ("last_year", models.PositiveIntegerField(null=True)),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="nights",
                        to="forecasting.forecastrun",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("run", "date"), name="one_forecast_per_run_and_night"),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("forecast__gte", models.F("low")),
                            ("high__gte", models.F("forecast")),
                            ("low__gte", 0),
                        ),
                        name="forecast_inside_its_interval",
                    ),
                ],
            },
        ),
    ]
