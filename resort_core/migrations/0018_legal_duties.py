import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0017_backtest_jobs"),
    ]

    operations = [
        migrations.AddField(
            model_name="property",
            name="document_days",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(3650),
                ],
            ),
        ),
        migrations.AddField(
            model_name="property",
            name="duties_off",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("nightly", "Nightly"),
                    ("comparison", "Comparison"),
                    ("study", "Study"),
                    ("backtest", "Backtest"),
                    ("import", "Import"),
                    ("backup", "Backup"),
                    ("month_end", "Month End"),
                ],
                max_length=20,
            ),
        ),
    ]
