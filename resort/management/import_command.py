"""What the import commands share."""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from resort.management.base import ResortCommand, require_current_database
from resort.management.table_options import add_file_options, file_options
from resort.workflows import imports
from resort_core.imports.report import Report
from resort_core.models import Import
from resort_core.tables.options import LOOK_ALIKES, REPEATS
from resort_core.text import printable

_LINES_SHOWN = 50


class ImportCommand(ResortCommand):
    kind: Import.Kind

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a CSV, XLSX or XLS file")
        parser.add_argument(
            "--source", default="", help="the system it comes from; references are unique within it"
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="report what would happen, and import nothing"
        )
        if self.kind == Import.Kind.RESERVATIONS:
            parser.add_argument(
                "--repeats",
                choices=REPEATS,
                default="",
                help="rows with one reference are its rooms, its rooms with the whole total, "
                "parts of its price, or to be counted once",
            )
            parser.add_argument(
                "--look-alikes",
                choices=LOOK_ALIKES,
                default="",
                help="rows with the guest and dates of another source's booking are the same one, or another",
            )
        add_file_options(parser)

    def handle(self, *args: Any, file: Path, dry_run: bool, **given: Any) -> None:
        require_current_database()
        with self.progress() as progress:
            importer = imports.importer_for(self.kind, file_options(given), progress)
            table = importer.read(importer.open(file))
            if dry_run:
                report = importer.preview(table)
                table.refuse_problems(importer.options)
            else:
                # A file's name may hold bytes that are no text.
                name = printable(file.name.encode(errors="replace").decode())[:255]
                batch = Import(kind=self.kind, file_name=name)
                report = imports.load(importer, table, batch)
        outcome = "A dry run, nothing imported" if dry_run else "Imported"
        self.stdout.write(f"{outcome}: {report.headline}.")
        for line in report_lines(report):
            self.stdout.write(line)
        if not dry_run and (report.added or report.changed):
            self.stdout.write(f"\nTo take it back: resort undo_import {batch.pk}")


def report_lines(report: Report) -> Iterator[str]:
    yield from (*report.facts, *report.notice_lines)
    for title, listing in report.listings:
        yield f"\n{title}: {listing.count:,}"
        yield from (f"  {line}" for line in listing.lines[:_LINES_SHOWN])
        if listing.count > _LINES_SHOWN:
            yield "  The Import page lists more."
