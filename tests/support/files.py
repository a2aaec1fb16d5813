import csv
import os
from datetime import date, timedelta
from pathlib import Path

import pytest

from resort.workflows import imports
from resort_core.models import Import
from resort_core.tables.options import Options
from resort_core.workers.progress import no_progress

ROOT = Path(__file__).parents[2]
# The business date that the `clock` fixture gives: a Tuesday.
TODAY = date(2025, 6, 10)


def day(offset):
    return TODAY + timedelta(offset)


def public_data(name):
    return _outside("TEST_DATA", "data", name)


def public_format(name):
    return _outside("TEST_FORMATS", "formats", name)


def public_input(name):
    return _outside("TEST_INPUTS", "inputs", name)


def public_pricing(name):
    return _outside("TEST_PRICING", "pricing", name)


def _outside(variable, folder, name):
    path = Path(os.environ.get(variable, ROOT.parent / "shared" / folder)) / name
    if not path.exists():
        pytest.skip(f"{name} is not in {path.parent}; see docs/development.md")
    return path


def write_csv(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list({name: None for row in rows for name in row}))
        writer.writeheader()
        writer.writerows(rows)
    return path


def stay(reference, arrival, nights=2, **columns):
    """A row of a reservations file. `arrival` counts days from today."""
    dates = {
        "arrival": day(arrival),
        "departure": day(arrival + nights),
        "booked_on": day(min(arrival, 0) - 30),
    }
    return {"reference": reference, **dates, "room_type": "DBL", "nightly_rate": "100"} | columns


def import_file(path, kind="reservations", progress=no_progress, **options):
    importer = imports.importer_for(kind, Options(**options), progress)
    return imports.load(importer, importer.read(importer.open(path)), Import(kind=kind, file_name=path.name))
