from typing import Any

from django.db import migrations, models

REASONS = [
    ("scheduled", "Scheduled"),
    ("weekly", "Weekly"),
    ("by_hand", "By hand"),
    ("by_command", "From the command line"),
    ("after_import", "After an import"),
    ("after_undo", "After undoing an import"),
    ("new_classifier", "The comparison chose another classifier"),
    ("outdated_model", "The stored inquiry model is out of date"),
]


def give_reasons_codes(apps: Any, schema_editor: Any) -> None:
    jobs = apps.get_model("core", "Job").objects
    for code, sentence in REASONS:
        jobs.filter(reason=sentence).update(reason=code)
    # These held a copy of the study's title, or of what the job's arguments say.
    jobs.filter(kind__in=["study", "import"]).update(reason="by_hand")


class Migration(migrations.Migration):
    dependencies = [("core", "0010_idempotency_keys")]

    operations = [
        migrations.AlterField("job", "reason", models.CharField(choices=REASONS, max_length=200)),
        migrations.RunPython(give_reasons_codes, migrations.RunPython.noop),
    ]
