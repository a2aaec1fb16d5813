"""`resort undo_import`"""

from argparse import ArgumentParser
from typing import Any

from django.utils import timezone

from resort.management.base import ResortCommand, require_current_database, whole_number
from resort.management.import_command import report_lines
from resort.workflows import import_undo, imports
from resort_core.models import Import
from resort_core.refusals import Refusal


class Command(ResortCommand):
    help = "Takes an import back: removes what it added and restores what it changed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "number", nargs="?", type=whole_number(1, 10**9), help="the import's; without it, they are listed"
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="report what would happen, and undo nothing"
        )

    def handle(self, *args: Any, number: int | None, dry_run: bool, **given: Any) -> None:
        require_current_database()
        if number is None:
            self._list()
            return
        batch = imports.listed_imports().filter(pk=number).first()
        if batch is None:
            raise Refusal(
                "no_such_import",
                "There is no import {number}. `resort undo_import` lists them.",
                number=number,
            )
        if dry_run:
            report = import_undo.preview_undo(batch)
            counts = f"{report.added:,} would be removed, {report.changed:,} put back"
            self.stdout.write(f"A dry run, nothing undone: {counts}.")
        else:
            with self.progress() as progress:
                report = import_undo.undo_import(batch=batch, user=None, progress=progress)
            self.stdout.write(f"The import of {batch} is undone.")
        for line in report_lines(report):
            self.stdout.write(line)

    def _list(self) -> None:
        published = imports.listed_imports().exclude(published_at=None)
        for batch in published:
            self.stdout.write(_described(batch))
        self.stdout.write("Use `resort undo_import NUMBER`." if published else "There is no import to undo.")


def _described(batch: Import) -> str:
    counts = f"{batch.report.get('added', 0):,} added, {batch.report.get('changed', 0):,} changed"
    when = timezone.localtime(batch.published_at)
    return f"{batch.pk:>4}  {when:%Y-%m-%d %H:%M}  {batch}: {batch.kind}, {counts}"
