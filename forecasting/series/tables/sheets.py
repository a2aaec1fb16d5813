"""A file as rectangles of cells."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import islice
from pathlib import Path
from statistics import fmean

from resort_core.refusals import Refusal
from resort_core.tables import csv_and_workbooks
from resort_core.tables.cell_values import as_text, cell_without_cards
from resort_core.tables.options import Options

MAX_CELLS = 10_000_000
_ROWS_SAMPLED = 200
_SHORTEST_CARD = 13
_LONE_NUMBER = re.compile(r"[^;\t|]*\d[^;\t|]*")


class Number(str):
    """A workbook's own number. It is spelt with a point, whatever mark the cells of text use."""


@dataclass(frozen=True)
class Sheet:
    name: str
    # Of equal length, and in the file's order from its first row.
    rows: list[list[str]]

    @cached_property
    def columns(self) -> list[list[str]]:
        return [list(column) for column in zip(*self.rows, strict=True)]


def sheets_of(path: Path, options: Options) -> list[Sheet]:
    grids = csv_and_workbooks.grids(path, options)
    if grids and not grids[0].sheet:
        # The comma loses a tie, because it is also a decimal mark.
        grids = [max(reversed(grids), key=_numbers_in_a_row)]
    return [Sheet(grid.sheet, _rows(grid)) for grid in grids]


def _numbers_in_a_row(grid: csv_and_workbooks.Grid) -> tuple[float, bool]:
    """The right separator sets the most numbers apart. Then comes whether it splits anything."""
    counts = []
    splits = False
    # A wrong separator trips over quotes. With the right one, reading the rows reports it.
    with suppress(csv_and_workbooks.BrokenQuotes):
        for _, cells, _ in islice(grid.lines(), _ROWS_SAMPLED):
            count = sum(bool(_LONE_NUMBER.fullmatch(str(cell)[:100])) for cell in cells)
            if count:
                counts.append(count)
                splits = splits or len(cells) > 1
    return fmean(counts or [0]), splits


def _rows(grid: csv_and_workbooks.Grid) -> list[list[str]]:
    rows: list[list[str]] = []
    # Equal cells share one object.
    texts: dict[csv_and_workbooks.Cell, str] = {}
    width = 1
    for number, cells, _ in grid.lines():
        while cells and cells[-1] == "":
            cells.pop()
        width = max(width, len(cells))
        if number * width > MAX_CELLS:
            raise Refusal(
                "too_many_cells", "The table has more than the limit of {most:,} cells.", most=MAX_CELLS
            )
        for cell in cells:
            if cell not in texts:
                texts[cell] = _text(cell)
        rows.append([texts[cell] for cell in cells])
    return [row + [""] * (width - len(row)) for row in rows]


def _text(cell: csv_and_workbooks.Cell) -> str:
    if isinstance(cell, date):
        return f"{cell:%Y-%m-%d}"
    text = as_text(cell)
    masked = cell_without_cards(text) if len(text) >= _SHORTEST_CARD else text
    return Number(text) if isinstance(cell, int | float) and masked == text else masked[:200]
