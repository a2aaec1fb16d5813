"""Why a job failed, and what its steps did, become facts. The sentences that are stored stay as they were written."""

from typing import Any

from django.db import migrations, models

# They always ran in this order.
STEPS = ("forecast", "inquiry_model", "inquiry_scores")


def verbatim(text: str) -> dict[str, str]:
    return {"kind": "Verbatim", "text": text}


def as_facts(name: str, step: dict[str, Any]) -> dict[str, Any]:
    return step | {"name": name, "note": verbatim(step["note"])}


def keep_sentences(apps: Any, schema_editor: Any) -> None:
    jobs = apps.get_model("core", "Job").objects
    for pk, error, steps in list(jobs.values_list("pk", "error", "steps")):
        if error or steps:
            failure = verbatim(error) if error else None
            jobs.filter(pk=pk).update(failure=failure, steps=list(map(as_facts, STEPS, steps)))


class Migration(migrations.Migration):
    dependencies = [("core", "0015_mail_failures_as_events")]

    operations = [
        migrations.AddField("job", "failure", models.JSONField(null=True)),
        migrations.RunPython(keep_sentences),
        migrations.RemoveField("job", "error"),
    ]
