from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0009_form_keys_as_idempotency_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="company",
            name="other_details",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="guest",
            name="other_details",
            field=models.JSONField(default=dict, editable=False),
        ),
    ]
