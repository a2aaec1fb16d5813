"""From a file to numbered rows of cells."""

import csv
import os
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, time, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from lxml.etree import XMLSyntaxError
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
)

from resort_core.refusals import ChoiceNeeded, Refusal
from resort_core.tables import plain_workbook
from resort_core.tables.options import ENCODINGS, Options
from resort_core.tables.size_limits import check_size, check_unpacked_size
from resort_core.tables.xlsx_currency_formats import Signs, as_shown, currencies_by_sheet

Cell = str | int | float | date | time | timedelta
# The row's number as a spreadsheet shows it, its cells, and the share of the file read so far.
Line = tuple[int, list[Cell], float]

_SEPARATORS = ",;\t|"
_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Grid:
    """One way to see a file: a sheet of a workbook, or text split at one separator."""

    lines: Callable[[], Iterator[Line]]
    sheet: str = ""
    separator: str = ""


class BrokenQuotes(Refusal):
    """With the wrong separator that is no fault of the file."""


def no_table() -> Refusal:
    return Refusal("file_without_table", "The file holds no table.")


def no_rows() -> Refusal:
    return Refusal("file_without_rows", "The file has a header but no rows.")


def is_workbook(path: Path) -> bool:
    return _signature(path) in (_ZIP, _OLD_EXCEL)


def grids(path: Path, options: Options) -> list[Grid]:
    if is_workbook(path):
        return _sheets(path, options.sheet, is_zipped=_signature(path) == _ZIP)
    return text_grids(path, options.encoding)


def text_grids(path: Path, encoding: str, errors: str = "strict") -> list[Grid]:
    return [
        Grid(partial(_text_lines, path, encoding, errors, separator), separator=separator)
        for separator in _SEPARATORS
    ]


def _signature(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(4)
    except OSError as error:
        raise Refusal(
            "table_file_unreadable", "{path} cannot be read: {cause}.", path=path, cause=error.strerror
        ) from None


def _text_lines(path: Path, encoding: str, errors: str, separator: str) -> Iterator[Line]:
    size = path.stat().st_size
    number = 0
    share = 0.0
    codec = "utf-8-sig" if encoding in ("", "utf-8") else encoding
    try:
        with path.open(encoding=codec, errors=errors, newline="") as file:
            rows = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)
            for number, cells in enumerate(rows, start=1):
                if number % 1000 == 0:
                    share = os.lseek(file.fileno(), 0, os.SEEK_CUR) / size
                yield number, list(cells), share
    except UnicodeError:
        raise ChoiceNeeded(
            "encoding_unknown",
            "The file is neither a workbook nor text in the encoding {encoding}. "
            'Save it as "CSV UTF-8" or XLSX, or name its encoding.',
            encoding=encoding or "UTF-8",
            option="encoding",
            choices=tuple(ENCODINGS),
        ) from None
    except csv.Error as error:
        raise BrokenQuotes(
            "broken_quotes",
            "Row {row} cannot be split into cells ({cause}). Look for a stray quotation mark.",
            row=number + 1,
            cause=str(error),
        ) from None


def _sheets(path: Path, wanted: str, *, is_zipped: bool) -> list[Grid]:
    signs: dict[str, Signs] = {}
    try:
        if is_zipped:
            with zipfile.ZipFile(path) as archive:
                check_unpacked_size(archive)
                plain_names = plain_workbook.sheet_names(archive)
                if plain_names is not None:
                    return _plain_sheets(path, plain_names, wanted)
                signs = currencies_by_sheet(archive)
        # Given a stream, the library goes by content, so a wrong file extension does no harm.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            sheets = [
                book.get_sheet_by_name(name, load_merged_cells=False) for name in _chosen(names, wanted)
            ]
            return [Grid(partial(_sheet_lines, each, signs.get(each.name, {})), each.name) for each in sheets]
    except (CalamineError, zipfile.BadZipFile, XMLSyntaxError, KeyError, ValueError) as error:
        raise Refusal(
            "workbook_unreadable", "The workbook cannot be read: {cause}.", cause=str(error)
        ) from None


def _plain_sheets(path: Path, names: list[str], wanted: str) -> list[Grid]:
    return [
        Grid(partial(plain_workbook.lines, path, names.index(name)), name) for name in _chosen(names, wanted)
    ]


def _chosen(names: list[str], wanted: str) -> list[str]:
    if wanted and wanted not in names:
        raise ChoiceNeeded(
            "sheet_unknown",
            "The workbook has no sheet “{sheet}”.",
            sheet=wanted,
            option="sheet",
            choices=tuple(names),
        )
    return [wanted] if wanted else names


def _sheet_lines(sheet: CalamineSheet, signs: Signs) -> Iterator[Line]:
    """An amount that is formatted as money comes as text with its sign, as it would in a CSV file."""
    if not sheet.start:
        return
    # The library leaves out empty columns on the left.
    _, first_column = sheet.start
    # An error such as #REF! must be reported, not read as an empty cell.
    rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for number, cells in enumerate(rows, start=1):
        values: list[Cell] = [cell.value if isinstance(cell, CellError) else cell for cell in cells]
        for column, sign in signs.get(number, {}).items():
            place = column - first_column
            amount = values[place] if 0 <= place < len(values) else None
            if isinstance(amount, int | float):
                values[place] = as_shown(amount, sign)
        yield number, values, number / (sheet.total_height + 1)
