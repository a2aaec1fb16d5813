"""No default period deletes the document numbers that guests had registered."""

from typing import Any

from django.db import migrations


def keep_documents(apps: Any, schema_editor: Any) -> None:
    apps.get_model("reservations", "IdentityDocument").objects.update(predates_retention=True)


class Migration(migrations.Migration):
    dependencies = [
        ("online", "0007_drop_registration"),
        ("reservations", "0026_documents_before_retention"),
    ]

    operations = [migrations.RunPython(keep_documents)]
