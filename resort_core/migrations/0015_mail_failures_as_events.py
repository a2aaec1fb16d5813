from typing import Any

from django.db import migrations, models
from django.db.models import F, Value
from django.db.models.functions import JSONObject


def keep_errors_as_events(apps: Any, schema_editor: Any) -> None:
    failed = apps.get_model("core", "Mail").objects.exclude(error="")
    failed.update(failure=JSONObject(kind=Value("Written"), text=F("error")))


class Migration(migrations.Migration):
    dependencies = [("core", "0014_no_demo_field")]

    operations = [
        migrations.AddField("mail", "failure", models.JSONField(null=True)),
        migrations.RunPython(keep_errors_as_events, migrations.RunPython.noop),
        migrations.RemoveField("mail", "error"),
    ]
