"""Why a calendar was not read becomes a fact. The sentences that are stored stay as they were written."""

from typing import Any

from django.db import migrations, models
from django.db.models import F, Value
from django.db.models.functions import JSONObject


def keep_sentences(apps: Any, schema_editor: Any) -> None:
    failed = apps.get_model("reservations", "Feed").objects.exclude(error="")
    failed.update(failure=JSONObject(kind=Value("Verbatim"), text=F("error")))


class Migration(migrations.Migration):
    dependencies = [("reservations", "0016_online_holds")]

    operations = [
        migrations.AddField("feed", "failure", models.JSONField(null=True)),
        migrations.RunPython(keep_sentences),
        migrations.RemoveField("feed", "error"),
    ]
