"""A copy of a file that reads like the original but holds no card number, for an upload that has to wait."""

import codecs
import csv
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from resort_core.card_numbers import without_card_numbers
from resort_core.refusals import Refusal
from resort_core.tables import plain_workbook
from resort_core.tables.cell_values import as_text, cell_without_cards
from resort_core.tables.csv_and_workbooks import Cell, Grid, grids, is_workbook, text_grids
from resort_core.tables.header_row import Header, find_header
from resort_core.tables.layout import Layout
from resort_core.tables.options import Options
from resort_core.text import keyword

_ANY_TABLE: Layout[None] = Layout((), lambda number, place, record: None)
_ROWS_SURVEYED = 3000
# Wider than any card number, and quick to rule out.
_MANY_DIGITS = re.compile(r"[0-9]{4}(?:[\s./_–-]{0,4}[0-9]){9}")
_LONG_NUMBER = re.compile(r"[0-9]{14,19}")
_CARD_HEADING = re.compile("card|karte|carta|carte|tarjeta|cartao|^cc|^kk|^pan$")
_CODE_HEADING = re.compile("cvv|cvc|securitycode|prufnummer|prufziffer|codicedisicurezza")


@contextmanager
def card_free_copy(path: Path, layouts: Sequence[Layout[Any]] = ()) -> Iterator[Path]:
    """`layouts` tell which columns hold references. Raises Refusal for a workbook that cannot be read."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "copy"
        if is_workbook(path):
            # Comments, pivot caches and deleted strings can hold numbers too, so only the cells are kept.
            sheets = {
                grid.sheet: _masked_rows(grid, _header([grid], layouts)) for grid in grids(path, Options())
            }
            plain_workbook.write(copy, sheets)
            yield copy
        else:
            yield copy if _copy_text(path, copy, layouts) else path


def _copy_text(path: Path, copy: Path, layouts: Sequence[Layout[Any]]) -> bool:
    """Returns False for a file that is safe as it is. The copy has the bytes of the original's encoding."""
    encoding, errors = _lossless_encoding(path)
    with path.open(encoding=encoding, errors=errors, newline="") as file:
        if not _has_many_digits(file):
            return False
    if header := _header(text_grids(path, encoding, errors), layouts):
        with suppress(Refusal), copy.open("w", encoding=encoding, errors=errors, newline="") as file:
            csv.writer(file, delimiter=header.grid.separator).writerows(_masked_rows(header.grid, header))
            return True
    # It cannot be split into cells, which reading it will report.
    text = path.read_text(encoding=encoding, errors=errors)
    copy.write_text(without_card_numbers(text), encoding=encoding, errors=errors)
    return True


def _has_many_digits(file: TextIO) -> bool:
    while lines := file.readlines(10**7):
        if _MANY_DIGITS.search("".join(lines)):
            return True
    return False


def _lossless_encoding(path: Path) -> tuple[str, str]:
    """Not the file's own, which the user may have to name later, but one in which its digits show."""
    with path.open("rb") as file:
        start = file.read(200)
        if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return "utf-16", "replace"
        if start.count(0) > len(start) / 4:
            return "utf-16-le", "replace"
        file.seek(0)
        try:
            for _ in codecs.iterdecode(iter(lambda: file.read(10**7), b""), "utf-8"):
                pass
        except UnicodeDecodeError:
            # The Windows encodings agree on digits, spaces, dashes and the bullet.
            return "cp1252", "surrogateescape"
    return "utf-8-sig", "strict"


def _header(candidates: list[Grid], layouts: Sequence[Layout[Any]]) -> Header[Any] | None:
    with suppress(Refusal):
        return find_header(candidates, layouts or [_ANY_TABLE], Options())
    return None


def _masked_rows(grid: Grid, header: Header[Any] | None) -> Iterator[list[Cell]]:
    headings = [keyword(heading) for heading in header.headings] if header else []
    cards = {place for place, heading in enumerate(headings) if _CARD_HEADING.search(heading)}
    codes = {place for place, heading in enumerate(headings) if _CODE_HEADING.search(heading)}
    references = header.identifiers | (_serial_numbers(header) - cards) if header else set()
    for number, cells, _ in grid.lines():
        is_below = header is not None and number > header.number
        masked = list(cells)
        for place, cell in enumerate(cells):
            if is_below and place in codes:
                masked[place] = ""
                continue
            text = as_text(cell) if isinstance(cell, float) else str(cell)
            if _MANY_DIGITS.search(text):
                clean = cell_without_cards(text, is_identifier=is_below and place in references)
                if is_below and place in cards:
                    # A spreadsheet keeps 15 digits, so a card number in it may fail its check.
                    clean = re.sub(r"[0-9]{10,15}(?=[0-9]{4})", "•••• ", clean)
                masked[place] = cell if clean == text else clean
        yield masked


def _serial_numbers(header: Header[Any]) -> set[int]:
    """Columns of nothing but long numbers, of which only the odd one passes a card's check, by chance."""
    columns = defaultdict(set)
    for _, cells, _ in islice(header.grid.lines(), header.number, header.number + _ROWS_SURVEYED):
        for place, text in enumerate(map(as_text, cells)):
            if text:
                columns[place].add(text)
    return {place for place, texts in columns.items() if _are_serial_numbers(texts)}


def _are_serial_numbers(texts: set[str]) -> bool:
    if not all(map(_LONG_NUMBER.fullmatch, texts)):
        return False
    like_cards = sum(without_card_numbers(text) != text for text in texts)
    return like_cards < len(texts) / 2
