from typing import Any

from django.db import migrations, models
from django.db.models import F, Value
from django.db.models.functions import JSONObject, Left, StrIndex, Substr

REASON = " Reason: "


def keep_sentences_as_events(apps: Any, schema_editor: Any) -> None:
    """Two things were told by their words: a clerk's reason, and that a guest was erased."""
    entries = apps.get_model("core", "AuditEntry").objects
    entries.update(data=JSONObject(kind=Value("Written"), text=F("text")))
    place = StrIndex("text", Value(REASON))
    entries.annotate(place=place).filter(place__gt=1).update(
        data=JSONObject(
            kind=Value("Written"), text=Left("text", place - 1), reason=Substr("text", place + len(REASON))
        )
    )
    entries.filter(text="A guest's data was erased").update(data={"kind": "GuestErased"})


class Migration(migrations.Migration):
    dependencies = [("core", "0007_undelivered_mail")]

    operations = [
        migrations.AddField("auditentry", "data", models.JSONField(default=dict), preserve_default=False),
        migrations.RunPython(keep_sentences_as_events),
    ]
