from datetime import time

from django.core.validators import MaxValueValidator
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("core", "0011_job_reasons")]

    operations = [
        migrations.AlterField(
            "property",
            "cut_off",
            models.TimeField(
                default=time(3),
                validators=[MaxValueValidator(time(8), "Choose a time between midnight and 08:00.")],
            ),
        )
    ]
