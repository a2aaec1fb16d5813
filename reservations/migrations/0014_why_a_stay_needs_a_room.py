"""Why a stay needs a room becomes an event. The sentences that are stored stay as they were written."""

from typing import Any

from django.db import migrations, models


def _as_event(sentence: str) -> dict[str, str]:
    return {"kind": "Written", "text": sentence}


def keep_sentences_of_stays(apps: Any, schema_editor: Any) -> None:
    stays = apps.get_model("reservations", "Stay")._base_manager
    for sentence in set(stays.filter(unhoused_because__gt="").values_list("unhoused_because", flat=True)):
        stays.filter(unhoused_because=sentence).update(needs_room_because=_as_event(sentence))


def keep_sentences_of_imports(apps: Any, schema_editor: Any) -> None:
    """Undoing an import puts back the reason that a stay had before."""
    revisions = apps.get_model("core", "Revision")._base_manager
    noted = revisions.filter(before__notes__has_key="unhoused_because")
    for pk, before in list(noted.exclude(before__notes__unhoused_because="").values_list("pk", "before")):
        before["notes"]["needs_room_because"] = _as_event(before["notes"].pop("unhoused_because"))
        revisions.filter(pk=pk).update(before=before)


class Migration(migrations.Migration):
    dependencies = [("reservations", "0013_without_form_keys"), ("core", "0006_import_revisions")]
    operations = [
        migrations.AddField("stay", "needs_room_because", models.JSONField(null=True)),
        migrations.RunPython(keep_sentences_of_stays),
        migrations.RunPython(keep_sentences_of_imports),
    ]
