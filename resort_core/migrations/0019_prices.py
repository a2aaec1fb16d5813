from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0018_legal_duties"),
    ]

    operations = [
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("nightly", "Nightly"),
                    ("prices", "Prices"),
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
