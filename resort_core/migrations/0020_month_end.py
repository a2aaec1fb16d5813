"""Account numbers, and the month-end bundle."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0019_document_days"),
    ]

    operations = [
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
