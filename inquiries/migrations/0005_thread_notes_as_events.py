from typing import Any

from django.db import migrations, models
from django.db.models import F, Value
from django.db.models.functions import JSONObject

# Each of these is noted once for an offer, which was told by its words.
KINDS = {
    "The guest accepted an offer whose room is gone": "GoneOfferAccepted",
    "The link to the offers was opened, and their rooms are gone": "GoneOffersOpened",
}


def keep_notes_as_events(apps: Any, schema_editor: Any) -> None:
    notes = apps.get_model("inquiries", "Message").objects.filter(way="event")
    for subject, kind in KINDS.items():
        notes.filter(subject=subject).update(event={"kind": kind}, subject="")
    notes.exclude(subject="").update(event=JSONObject(kind=Value("Written"), text=F("subject")))
    notes.update(subject="")


class Migration(migrations.Migration):
    dependencies = [("inquiries", "0004_form_keys_as_idempotency_keys")]

    operations = [
        migrations.RemoveField("inquiry", "form_key"),
        migrations.AddField("message", "event", models.JSONField(null=True)),
        migrations.RunPython(keep_notes_as_events),
    ]
