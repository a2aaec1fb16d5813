from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0020_charge_categories"),
    ]

    operations = [
        migrations.AddField(
            model_name="occupant",
            name="document_deleted_on",
            field=models.DateField(null=True),
        ),
        migrations.AlterField(
            model_name="occupant",
            name="street",
            field=models.CharField(blank=True, max_length=500),
        ),
    ]
