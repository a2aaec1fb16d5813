from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from resort.core.importing.report import Report
from resort.core.models import Import
from resort.core.text import printable
from resort.desk.console.command import ResortCommand, require_current_database
from resort.desk.console.files import add_file_options, file_options
from resort.workflows import imports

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
                name = printable(file.name.encode(errors="replace").decode())[:255]
                report = imports.load(importer, table, Import(kind=self.kind, file_name=name))
        self.stdout.write(f"{'A dry run, nothing imported' if dry_run else 'Imported'}: {report.headline}.")
        self._write_details(report)

    def _write_details(self, report: Report) -> None:
        for line in (*report.facts, *report.notice_lines):
            self.stdout.write(line)
        for title, listing in report.listings:
            self.stdout.write(f"\n{title}: {listing.count:,}")
            for line in listing.lines[:_LINES_SHOWN]:
                self.stdout.write(f"  {line}")
            if listing.count > _LINES_SHOWN:
                self.stdout.write("  The Import page lists more.")
