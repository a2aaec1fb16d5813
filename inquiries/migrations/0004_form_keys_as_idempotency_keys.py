from typing import Any

from django.db import migrations

from resort_core.migrations._form_keys import keep_form_keys


def keep_keys(apps: Any, schema_editor: Any) -> None:
    keep_form_keys(apps, "inquiries.Inquiry")


class Migration(migrations.Migration):
    dependencies = [("inquiries", "0003_unseen_mail"), ("core", "0010_idempotency_keys")]

    operations = [migrations.RunPython(keep_keys, migrations.RunPython.noop)]
