"""The backup's format, which is the same for both databases.

A ZIP file. `manifest.json` names the migrations that were applied, and each table's columns and number of
rows. `<model>.jsonl` has a JSON list for each row. Dates are in ISO format, and bytes in Base64.
"""

from base64 import b64decode, b64encode
from collections.abc import Iterable
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

import msgspec
from django.db import models
from django.db.migrations.loader import MigrationLoader
from django.utils.duration import duration_iso_string

FORMAT = 1
MANIFEST = "manifest.json"
# Django fills the first two itself. Sessions and lockouts are not worth keeping.
_APPS_LEFT_OUT = {"auth", "contenttypes", "sessions", "axes"}
# An upload waits for a day at most, and its user still has the file. A month's bundle can be made again.
_MODELS_LEFT_OUT = {"compliance.bundlechunk", "core.uploadchunk", "forecasting.seriesupload", "core.pulse"}

# An app's label and a migration's name.
Migration = tuple[str, str]


class TableEntry(msgspec.Struct):
    columns: list[str]
    rows: int


class Version(msgspec.Struct):
    """The part of a manifest that every format has, which tells whether the rest can be read."""

    format: int
    migrations: list[Migration]


class Manifest(Version):
    made_at: str
    # By the model's label.
    tables: dict[str, TableEntry]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def models_at(loader: MigrationLoader, migrations: Iterable[Migration]) -> dict[str, type[models.Model]]:
    """As they were after those migrations, which need not be this release's last."""
    apps = loader.project_state(list(migrations)).apps
    return {
        model._meta.label_lower: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in _APPS_LEFT_OUT and model._meta.label_lower not in _MODELS_LEFT_OUT
    }


def holds_files(model: type[models.Model]) -> bool:
    """Few such rows fit in memory at once."""
    return any(isinstance(field, models.BinaryField) for field in model._meta.fields)


def encoded(value: Any) -> str:
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    if isinstance(value, Decimal | UUID):
        return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}")


def decoded(field: models.Field[Any, Any], value: Any) -> Any:
    if value is None or isinstance(field, models.JSONField):
        return value
    return b64decode(value) if isinstance(field, models.BinaryField) else field.to_python(value)
