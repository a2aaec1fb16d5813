from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0002_billing"),
    ]

    operations = [
        migrations.AddField(
            model_name="mail",
            name="answers",
            field=models.CharField(blank=True, max_length=300),
        ),
        migrations.AddField(
            model_name="mail",
            name="message_id",
            field=models.CharField(blank=True, db_index=True, max_length=300),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[("nightly", "Nightly"), ("comparison", "Comparison"), ("import", "Import")],
                max_length=20,
            ),
        ),
    ]
