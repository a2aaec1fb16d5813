from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0018_occupants"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="occupant",
            options={"ordering": ["position", "id"]},
        ),
        migrations.AddField(
            model_name="occupant",
            name="position",
            field=models.PositiveSmallIntegerField(default=0),
        ),
    ]
