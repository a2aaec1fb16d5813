from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("resort_channels", "0001_two_way_channels"),
    ]

    operations = [
        migrations.AddField(
            model_name="channel",
            name="push_failure",
            field=models.JSONField(null=True),
        ),
    ]
