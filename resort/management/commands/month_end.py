"""`resort month_end`"""

import argparse
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from compliance.accounting import exports
from compliance.accounting.bundle import Bundle
from compliance.accounting.months import Month
from resort.management.base import ResortCommand, require_current_database
from resort_core.consequence_warnings import Question
from resort_core.models import Property


def _month(text: str) -> Month:
    try:
        return Month(date.fromisoformat(f"{text}-01"))
    except ValueError:
        raise argparse.ArgumentTypeError(f"“{text}” is not a month such as 2025-06") from None


class Command(ResortCommand):
    help = "Writes a month's bundle for the accountant, and records the export. Needs no worker."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("month", nargs="?", type=_month, help="such as 2025-06; default: last month")
        parser.add_argument("--out", type=Path, help="the ZIP file; default: month-end-MONTH.zip here")
        parser.add_argument("--again", action="store_true", help="even if the month was exported before")
        parser.add_argument("--provisional", action="store_true", help="even if the month is not closed")

    def handle(
        self, *args: Any, month: Month | None, out: Path | None, again: bool, provisional: bool, **given: Any
    ) -> None:
        require_current_database()
        hotel = Property.current()
        month = month or Month.of(hotel.business_date).previous
        if not (month.is_closed(hotel) or provisional):
            raise CommandError(
                f"{month} is not closed. Use --provisional for a bundle that is marked as such."
            )
        try:
            export = exports.export_month(month=month, user=None, accepted=None if again else "")
        except Question as question:
            raise CommandError(f"{question}\nUse --again to export it all the same.") from None
        for lack in Bundle.as_of_now(month, hotel).lacking():
            self.stderr.write(str(lack))
        path = out or Path(export.file_name)
        try:
            file = path.open("xb")
        except OSError as error:
            export.delete()
            raise CommandError(
                f"{path} cannot be written: {error.strerror}. Name another with --out."
            ) from None
        try:
            with file, self.progress() as progress:
                exports.write_bundle(export, file, progress)
        except BaseException:
            # Half a bundle must not reach the accountant.
            path.unlink()
            raise
        exports.mark_made(export)
        self.stdout.write(f"The bundle for {month} is in {path}.")
