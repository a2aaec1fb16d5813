from typing import Any

from django.db import migrations

LISTINGS = ("bad_rows", "conflicts", "twins", "misfits", "kept")


def verbatim(text: str) -> dict[str, str]:
    return {"kind": "Verbatim", "text": text}


def as_findings(report: dict[str, Any]) -> dict[str, Any]:
    report["summary"] = [verbatim(line) for line in report.pop("facts")]
    # Erasing a guest strikes the name from both keys alike, so they still match.
    examples = report["notices"]["examples"]
    entries = [
        {"about": verbatim(text), "count": count, "examples": [verbatim(each) for each in examples[text]]}
        for text, count in report["notices"]["counts"].items()
    ]
    report["notices"] = {"entries": entries}
    for name in LISTINGS:
        if name in report:
            report[name]["findings"] = [verbatim(line) for line in report[name].pop("lines")]
    return report


def keep_sentences_as_findings(apps: Any, schema_editor: Any) -> None:
    imports = apps.get_model("core", "Import").objects
    for pk, report in list(imports.values_list("pk", "report")):
        if report:
            imports.filter(pk=pk).update(report=as_findings(report))


class Migration(migrations.Migration):
    dependencies = [("core", "0012_latest_cut_off")]

    operations = [migrations.RunPython(keep_sentences_as_findings)]
