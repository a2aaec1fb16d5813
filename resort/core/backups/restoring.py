"""Builds the tables as they were when the backup was made, fills them, and migrates them to this release."""

import json
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from resort.core.backups.archive import FORMAT, MANIFEST, decoded, models_at
from resort.core.backups.saving import dated_path, write_backup
from resort.core.bulk import insert_rows
from resort.core.errors import Refusal
from resort.core.locks import try_file_lock
from resort.core.models import Property
from resort.core.progress import Progress
from resort.home import private_file

_STOP_FIRST = "Something else is using the database. Stop Resort first."


class Restored(NamedTuple):
    rows: int
    made_at: str
    # Where the data that it replaced is now.
    replaced: Path | None


def restore(path: Path, *, overwrite: bool, progress: Progress) -> Restored:
    """All or nothing."""
    with try_file_lock("serve") as is_alone, _opened(path) as (archive, manifest):
        if (has_data := _has_data()) and not overwrite:
            raise Refusal("This database holds a property already. To replace it, add --overwrite.")
        if not is_alone:
            raise Refusal(_STOP_FIRST)
        replaced = None
        if has_data:
            replaced = dated_path("replaced", "sqlite3" if connection.vendor == "sqlite" else "zip")
        with (_new_sqlite if connection.vendor == "sqlite" else _emptied_postgres)(replaced, progress):
            _load(archive, manifest, progress)
    return Restored(
        sum(table["rows"] for table in manifest["tables"].values()), manifest["made_at"], replaced
    )


@contextmanager
def _opened(path: Path) -> Iterator[tuple[ZipFile, dict[str, Any]]]:
    try:
        with ZipFile(path) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            unknown = set(map(tuple, manifest["migrations"])) - MigrationLoader(None).graph.nodes.keys()
            if manifest["format"] > FORMAT or unknown:
                raise Refusal("This backup is from a later release. Install that one to restore it.")
            yield archive, manifest
    except (BadZipFile, KeyError, TypeError, ValueError, ValidationError, zlib.error, EOFError) as error:
        raise Refusal(f"{path} is no backup, or is damaged ({error}). Nothing was changed.") from None
    except OSError as error:
        raise Refusal(f"{error.filename or path}: {error.strerror}. Nothing was changed.") from None


def _has_data() -> bool:
    try:
        return Property._meta.db_table in connection.introspection.table_names() and Property.objects.exists()
    except DatabaseError:
        if connection.vendor != "sqlite":
            raise
        # A damaged file may still be worth something.
        return True


@contextmanager
def _new_sqlite(keep_old_as: Path | None, progress: Progress) -> Iterator[None]:
    """The work goes into a file of its own, which takes the old one's place when it is whole."""
    target, draft = Path(connection.settings_dict["NAME"]), settings.RESORT_HOME / "restoring.sqlite3"
    connection.close()
    if _is_in_use(target):
        raise Refusal(_STOP_FIRST)
    _move(draft, None)
    connection.settings_dict["NAME"] = private_file(draft)
    try:
        yield
        connection.close()
        _move(target, keep_old_as)
        _move(draft, target)
    finally:
        connection.close()
        connection.settings_dict["NAME"] = target
        _move(draft, None)


def _is_in_use(database: Path) -> bool:
    with closing(sqlite3.connect(database, timeout=1)) as probe:
        try:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _move(database: Path, to: Path | None) -> None:
    """With its write-ahead log. To None deletes it."""
    for suffix in ("", "-wal", "-shm"):
        if (file := Path(f"{database}{suffix}")).exists():
            if to:
                shutil.move(file, f"{to}{suffix}")
            else:
                file.unlink()


@contextmanager
def _emptied_postgres(keep_old_as: Path | None, progress: Progress) -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity "
            "WHERE datname = current_database() AND backend_type = 'client backend'"
        )
        if cursor.fetchone()[0] > 1:
            raise Refusal(_STOP_FIRST)
    if keep_old_as:
        write_backup(keep_old_as, progress)
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with transaction.atomic(), connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table.startswith(ours):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
        yield
        cursor.execute("ANALYZE")


def _load(archive: ZipFile, manifest: dict[str, Any], progress: Progress) -> None:
    progress("Making the tables", 0)
    applied, executor = [(app, name) for app, name in manifest["migrations"]], MigrationExecutor(connection)
    last = dict(applied)
    executor.migrate(list(last.items()))
    found = models_at(executor.loader, applied)
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Migrations leave some of them immediate, and rows point at tables that come later.
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        for place, (label, model) in enumerate(found.items()):
            progress("Restoring", place / len(found))
            _load_table(archive, label, model, **manifest["tables"][label])
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(found.values())):
            cursor.execute(statement)
    call_command("migrate", verbosity=0)


def _load_table(
    archive: ZipFile, label: str, model: type[models.Model], *, columns: list[str], rows: int
) -> None:
    by_name = {field.attname: field for field in model._meta.fields}
    fields = [by_name[name] for name in columns]
    size = 20 if any(isinstance(field, models.BinaryField) for field in fields) else 5000
    with archive.open(f"{label}.jsonl") as member:
        while lines := list(islice(member, size)):
            batch = [
                [decoded(*pair) for pair in zip(fields, json.loads(line), strict=True)] for line in lines
            ]
            insert_rows(model, columns, batch)
            rows -= len(batch)
    if rows:
        raise ValueError(f"{label} has not the rows that it should")
