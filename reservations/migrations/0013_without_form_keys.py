from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("reservations", "0012_other_details_from_notes"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="block",
            name="form_key",
        ),
        migrations.RemoveField(
            model_name="reservation",
            name="form_key",
        ),
    ]
