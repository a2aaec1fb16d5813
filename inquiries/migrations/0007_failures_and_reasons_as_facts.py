"""Failures, a score's reasons and a model's basis become facts. Stored sentences stay as they are."""

from typing import Any

from django.db import migrations, models
from django.db.models import F, Value
from django.db.models.functions import JSONObject


def verbatim(text: str) -> dict[str, str]:
    return {"kind": "Verbatim", "text": text}


def keep_sentences(apps: Any, schema_editor: Any) -> None:
    for source in ("Mailbox", "Portal"):
        failed = apps.get_model("inquiries", source).objects.exclude(error="")
        failed.update(failure=JSONObject(kind=Value("Verbatim"), text=F("error")))
    scorers = apps.get_model("inquiries", "ScoringModel").objects
    scorers.update(rests_on=JSONObject(kind=Value("Verbatim"), text=F("basis")))


def keep_reasons(apps: Any, schema_editor: Any) -> None:
    inquiries = apps.get_model("inquiries", "Inquiry")._base_manager
    for pk, reasons in list(inquiries.exclude(reasons=[]).values_list("pk", "reasons")):
        inquiries.filter(pk=pk).update(reasons=[[raises, verbatim(words)] for raises, words in reasons])


class Migration(migrations.Migration):
    dependencies = [("inquiries", "0006_phone_keys")]

    operations = [
        migrations.AddField("mailbox", "failure", models.JSONField(null=True)),
        migrations.AddField("portal", "failure", models.JSONField(null=True)),
        migrations.AddField("message", "cause", models.JSONField(null=True)),
        migrations.AddField("scoringmodel", "rests_on", models.JSONField(null=True)),
        migrations.RunPython(keep_sentences),
        migrations.AlterField("scoringmodel", "rests_on", models.JSONField()),
        migrations.RemoveField("mailbox", "error"),
        migrations.RemoveField("portal", "error"),
        migrations.RemoveField("scoringmodel", "basis"),
        migrations.RunPython(keep_reasons),
    ]
