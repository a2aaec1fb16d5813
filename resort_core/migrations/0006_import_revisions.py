from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def mark_imports_without_revisions(apps: Any, schema_editor: Any) -> None:
    """An import that changed rows kept no record of them, which also binds the imports before it."""
    imports = apps.get_model("core", "Import").objects.exclude(published_at=None)
    for kind, report, published_at in list(imports.values_list("kind", "report", "published_at")):
        if report.get("changed"):
            imports.filter(kind=kind, published_at__lte=published_at).update(has_revisions=False)


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0005_operations"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="has_revisions",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="import",
            name="undone_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject_type", models.CharField(max_length=60)),
                ("subject_id", models.BigIntegerField()),
                ("before", models.JSONField()),
                (
                    "batch",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.import",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["subject_id", "subject_type"], name="revisions_by_subject")],
            },
        ),
        migrations.RunPython(mark_imports_without_revisions, migrations.RunPython.noop),
    ]
