from typing import Any

from django.db import migrations

from resort_core.migrations._form_keys import keep_form_keys


def keep_keys(apps: Any, schema_editor: Any) -> None:
    keep_form_keys(apps, "reservations.Reservation")
    keep_form_keys(apps, "reservations.Block")


class Migration(migrations.Migration):
    dependencies = [("reservations", "0008_recent_rate_changes"), ("core", "0010_idempotency_keys")]

    operations = [migrations.RunPython(keep_keys, migrations.RunPython.noop)]
