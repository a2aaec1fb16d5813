from typing import Any

from django.db import migrations, models


def keep_value_as_rooms(apps: Any, editor: Any) -> None:
    """So that a forecast that is already published shows the same revenue."""
    apps.get_model("forecasting", "ForecastNight").objects.update(value_keep=models.F("keep"))


class Migration(migrations.Migration):
    dependencies = [
        ("forecasting", "0006_backtest"),
    ]

    operations = [
        migrations.AddField(
            model_name="forecastnight",
            name="value_keep",
            field=models.FloatField(default=1),
        ),
        migrations.RunPython(keep_value_as_rooms, migrations.RunPython.noop),
    ]
