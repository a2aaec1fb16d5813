"""`resort backup`"""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from resort.management.base import ResortCommand
from resort_core.backups.backup import dated_path, write_backup


class Command(ResortCommand):
    help = "Writes the whole property, as it is at one moment, into one file. Resort can go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="default: a dated file in the backup folder")

    def handle(self, *args: Any, file: Path | None, **given: Any) -> None:
        path = file or dated_path("manual")
        with self.progress() as progress:
            rows = write_backup(path, progress)
        self.stdout.write(f"{rows:,} rows are in {path}.")
