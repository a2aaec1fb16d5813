from typing import Any

from django.db import migrations, models


def mark_confirmations(apps: Any, schema_editor: Any) -> None:
    """Only the letters that confirm a booking or its change carry a calendar file."""
    letters = apps.get_model("core", "Mail").objects.using(schema_editor.connection.alias)
    letters.filter(about_type="reservations.reservation", file_name__endswith=".ics").update(
        kind="confirmation"
    )


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0006_import_revisions"),
    ]

    operations = [
        migrations.AddField(
            model_name="mail",
            name="dismissed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="mail",
            name="is_refused",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="mail",
            name="kind",
            field=models.CharField(blank=True, default="", max_length=20),
        ),
        migrations.AddIndex(
            model_name="mail",
            index=models.Index(
                condition=models.Q(("dismissed_at", None), ("sent_at", None)),
                fields=["id"],
                name="unsent_mail",
            ),
        ),
        migrations.RunPython(mark_confirmations, migrations.RunPython.noop),
    ]
