"""A forecast's basis, and a study's failures and changes, become facts. Stored sentences stay as they are."""

from typing import Any

from django.db import migrations, models
from django.db.models import F, Value
from django.db.models.functions import JSONObject


def verbatim(text: str) -> dict[str, str]:
    return {"kind": "Verbatim", "text": text}


def keep_bases(apps: Any, schema_editor: Any) -> None:
    runs = apps.get_model("forecasting", "ForecastRun").objects
    runs.update(rests_on=JSONObject(kind=Value("Verbatim"), text=F("basis")))


def keep_sentences_of_studies(apps: Any, schema_editor: Any) -> None:
    studies = apps.get_model("forecasting", "Study").objects
    for pk in list(studies.values_list("pk", flat=True)):
        study = studies.get(pk=pk)
        for change in study.question.get("changes", ()):
            change["words"] = verbatim(change["words"])
        if study.findings and "failures" in study.findings:
            study.findings["failures"] = [
                [method, verbatim(why)] for method, why in study.findings["failures"]
            ]
        study.save(update_fields=["question", "findings"])


class Migration(migrations.Migration):
    dependencies = [("forecasting", "0004_waiting_series_uploads")]

    operations = [
        migrations.AddField("forecastrun", "rests_on", models.JSONField(null=True)),
        migrations.RunPython(keep_bases),
        migrations.AlterField("forecastrun", "rests_on", models.JSONField()),
        migrations.RemoveField("forecastrun", "basis"),
        migrations.RunPython(keep_sentences_of_studies),
    ]
