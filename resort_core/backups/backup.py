import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from resort_core.backups.archive import FORMAT, MANIFEST, encoded, models_at
from resort_core.models import Job
from resort_core.models.property import NOT_SET_UP
from resort_core.progress import Progress
from resort_core.refusals import Refusal

_DRAFT = ".unfinished-backup-"


def dated_path(kind: str, extension: str = "zip") -> Path:
    folder: Path = settings.BACKUP_FOLDER
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"{folder} cannot be used: {error.strerror}.") from None
    return folder / f"{kind}-{timezone.now():%Y%m%d-%H%M%S}.{extension}"


def write_backup(path: Path, progress: Progress) -> int:
    """Returns the number of rows. The file appears only when it is whole, for its owner's eyes only."""
    if path.exists():
        raise Refusal(f"{path} exists already.")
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
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from None
    return rows


def run_nightly_backup(job: Job, progress: Progress) -> None:
    write_backup(path := dated_path("nightly"), progress)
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
                f"The database is from a later release: it has the migration {'.'.join(min(unknown))}."
            )
        found = models_at(loader, loader.applied_migrations) if loader.applied_migrations else {}
        if "core.property" not in found or not found["core.property"]._base_manager.exists():
            raise Refusal(NOT_SET_UP)
        tables = {label: _write_table(archive, label, model) for label, model in found.items()}
        manifest = {"format": FORMAT, "made_at": f"{timezone.now():%Y-%m-%d %H:%M:%S} UTC", "tables": tables}
        archive.writestr(MANIFEST, json.dumps(manifest | {"migrations": sorted(loader.applied_migrations)}))
    return sum(table["rows"] for table in tables.values())


def _write_table(archive: ZipFile, label: str, model: type[models.Model]) -> dict[str, Any]:
    columns = [field.attname for field in model._meta.fields]
    count = 0
    has_files = any(isinstance(field, models.BinaryField) for field in model._meta.fields)
    with archive.open(f"{label}.jsonl", "w", force_zip64=True) as member:
        for row in (
            model._base_manager.order_by("pk").values_list(*columns).iterator(20 if has_files else 2000)
        ):
            member.write(json.dumps(row, default=encoded, separators=(",", ":")).encode() + b"\n")
            count += 1
    return {"columns": columns, "rows": count}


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
