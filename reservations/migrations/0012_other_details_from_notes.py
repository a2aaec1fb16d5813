"""Release 0.1.0 kept what a merged profile said otherwise as lines of the notes: "Other e-mail: ..."."""

from typing import Any

from django.db import migrations

_SHARED = {
    "name": "name",
    "e-mail": "email",
    "phone": "phone",
    "language": "language",
    "country": "country",
    "address": "address",
}
# By model, each line's label and its field.
_LABELS = {
    "Guest": _SHARED | {"date of birth": "born_on"},
    "Company": _SHARED
    | {
        "kind": "kind",
        "tax number": "tax_number",
        "commission, in percent": "commission",
        "days to pay an invoice": "payment_days",
    },
}


def move_lines(apps: Any, schema_editor: Any) -> None:
    for model, labels in _LABELS.items():
        fields = {f"Other {label}": field for label, field in labels.items()}
        profiles = apps.get_model("reservations", model)._base_manager
        for pk, notes in list(profiles.filter(notes__contains="Other ").values_list("pk", "notes")):
            details: dict[str, list[str]] = {}
            rest = []
            for line in notes.splitlines(keepends=True):
                label, _, value = line.rstrip().partition(": ")
                if label in fields and value:
                    details.setdefault(fields[label], []).append(value)
                else:
                    rest.append(line)
            if details:
                profiles.filter(pk=pk).update(other_details=details, notes="".join(rest).rstrip())


class Migration(migrations.Migration):
    dependencies = [("reservations", "0011_rate_history")]
    operations = [migrations.RunPython(move_lines, migrations.RunPython.noop)]
