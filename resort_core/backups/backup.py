"""Writing a backup while Resort runs, by hand or each night."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.conf import settings
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from resort_core.backups.zip_contents import (
    FORMAT,
    MANIFEST,
    Manifest,
    TableEntry,
    encoded,
    holds_files,
    models_at,
)
from resort_core.models import Job
from resort_core.models.property import NotSetUp
from resort_core.refusals import Refusal
from resort_core.workers.progress import Progress

_DRAFT = ".unfinished-backup-"


def dated_path(kind: str, extension: str = "zip") -> Path:
    folder: Path = settings.BACKUP_FOLDER
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(
            "backup_folder_unusable", "{folder} cannot be used: {cause}.", folder=folder, cause=error.strerror
        ) from None
    return folder / f"{kind}-{timezone.now():%Y%m%d-%H%M%S}.{extension}"


def write_backup(path: Path, progress: Progress) -> int:
    """Returns the number of rows. The file appears only when it is whole, for its owner's eyes only."""
    if path.exists():
        raise Refusal("backup_exists", "{path} exists already.", path=path)
    try:
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=_DRAFT, delete=False) as draft:
            try:
                rows = _write_archive(draft, progress)
                draft.flush()
                os.fsync(draft.fileno())
                Path(draft.name).rename(path)
            finally:
                Path(draft.name).unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(
            "backup_not_written", "{path} cannot be written: {cause}.", path=path, cause=error.strerror
        ) from None
    return rows


def run_nightly_backup(job: Job, progress: Progress) -> None:
    path = dated_path("nightly")
    write_backup(path, progress)
    for old in sorted(path.parent.glob("nightly-*.zip"))[: -settings.BACKUPS_KEPT]:
        old.unlink()
    # What a killed backup left behind.
    for draft in path.parent.glob(f"{_DRAFT}*"):
        if draft.stat().st_mtime < path.stat().st_mtime - 24 * 3600:
            draft.unlink()


def _write_archive(file: IO[bytes], progress: Progress) -> int:
    progress("Backing up", 0)
    with _one_moment(), ZipFile(file, "w", ZIP_DEFLATED) as archive:
        loader = MigrationLoader(connection)
        if unknown := loader.applied_migrations.keys() - loader.graph.nodes.keys():
            raise Refusal(
                "database_of_later_release",
                "The database is from a later release: it has the migration {migration}.",
                migration=".".join(min(unknown)),
            )
        found = models_at(loader, loader.applied_migrations) if loader.applied_migrations else {}
        if "core.property" not in found or not found["core.property"]._base_manager.exists():
            raise NotSetUp
        tables = {label: _write_table(archive, label, model) for label, model in found.items()}
        manifest = Manifest(
            format=FORMAT,
            migrations=sorted(loader.applied_migrations),
            made_at=f"{timezone.now():%Y-%m-%d %H:%M:%S} UTC",
            tables=tables,
        )
        archive.writestr(MANIFEST, msgspec.json.encode(manifest))
    return manifest.rows


def _write_table(archive: ZipFile, label: str, model: type[models.Model]) -> TableEntry:
    columns = [field.attname for field in model._meta.fields]
    count = 0
    rows = model._base_manager.order_by("pk").values_list(*columns)
    with archive.open(f"{label}.jsonl", "w", force_zip64=True) as member:
        for row in rows.iterator(20 if holds_files(model) else 2000):
            member.write(json.dumps(row, default=encoded, separators=(",", ":")).encode() + b"\n")
            count += 1
    return TableEntry(columns, count)


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every table is read as it was at the start. On SQLite, `atomic` would keep all writers waiting."""
    is_postgres = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if is_postgres else "BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
