"""A workbook reduced to its sheets' values, which is how an uploaded one waits.

It is a ZIP file with the sheets' names, and each sheet's rows as lines of JSON.
"""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime
from pathlib import Path
from typing import Any

from resort_core.refusals import Refusal

_NAMES = "resort-sheets.json"


def write(path: Path, sheets: Mapping[str, Iterable[list[Any]]]) -> None:
    encode = json.JSONEncoder(default=_to_json).encode
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_NAMES, encode(list(sheets)))
        for place, rows in enumerate(sheets.values()):
            with io.TextIOWrapper(archive.open(str(place), "w", force_zip64=True), "ascii") as file:
                file.writelines(f"{encode(row)}\n" for row in rows)


def sheet_names(archive: zipfile.ZipFile) -> list[str] | None:
    """None for any other ZIP file."""
    if _NAMES not in archive.namelist():
        return None
    try:
        return [str(name) for name in json.loads(archive.read(_NAMES))]
    except (ValueError, TypeError):
        raise _damaged() from None


def lines(path: Path, place: int) -> Iterator[tuple[int, list[Any], float]]:
    decode = json.JSONDecoder(object_hook=_from_json).decode
    try:
        with zipfile.ZipFile(path) as archive, archive.open(str(place)) as file:
            size = archive.getinfo(str(place)).file_size
            done = 0
            for number, line in enumerate(file, start=1):
                done += len(line)
                yield number, list(decode(line.decode())), done / size
    except (KeyError, ValueError, TypeError, zipfile.BadZipFile):
        raise _damaged() from None


def _damaged() -> Refusal:
    return Refusal("workbook_damaged", "The workbook cannot be read: it is damaged.")


def _to_json(cell: object) -> object:
    """A time of day or a duration is only ever read as its text."""
    if isinstance(cell, date):
        return {"moment" if isinstance(cell, datetime) else "day": cell.isoformat()}
    return str(cell)


def _from_json(stored: dict[str, str]) -> date:
    return date.fromisoformat(stored["day"]) if "day" in stored else datetime.fromisoformat(stored["moment"])
