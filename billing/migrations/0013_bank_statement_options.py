from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("billing", "0012_party_details"),
    ]

    operations = [
        migrations.AddField(
            model_name="bankstatement",
            name="options",
            field=models.JSONField(default=dict),
        ),
    ]
