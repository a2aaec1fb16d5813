"""Reads a whole file into checked rows, and says what is wrong with the others."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any, Generic

from resort_core.progress import Progress, no_progress
from resort_core.refusals import ChoiceNeeded, Refusal
from resort_core.tables import cells as cell_reading
from resort_core.tables.cells import Unreadable, as_text, cell_without_cards, label_key
from resort_core.tables.column_guesses import ask_about_doubts, refuse_foreign_headings, with_guesses
from resort_core.tables.files import MAX_ROWS, Cell, grids
from resort_core.tables.header import Header, check_columns, find_header
from resort_core.tables.layout import BadCell, Kind, Layout, Notices, Row, Surroundings
from resort_core.tables.options import Options
from resort_core.text import keyword, plural

_PROBLEMS_LISTED = 20
_TOTALS = {
    "total",
    "totals",
    "grandtotal",
    "sum",
    "summe",
    "gesamt",
    "totale",
    "gesamtsumme",
    "subtotal",
    "totaal",
}
_CARD_NUMBER = re.compile(r"\d(?:[ -]?\d){12,18}")


@dataclass
class Table(Generic[Row]):
    header: Header[Row]
    rows: list[Row] = field(default_factory=list)
    # Row number -> why the row cannot be imported.
    problems: dict[int, str] = field(default_factory=dict)
    notices: Notices = field(default_factory=Notices)
    # Our column's name -> the file's value -> what it was read as, None if unknown.
    vocabulary: dict[str, dict[str, str | None]] = field(default_factory=dict)
    hotel: str = ""
    # Row number -> the key that the file has, for rows that were given one of their own.
    renamed: dict[int, str] = field(default_factory=dict)

    def reject(self, number: int, bad: BadCell) -> None:
        self.problems[number] = f"Row {number}, column “{self.header.heading(bad.column)}”: {bad.cause}."

    def first_problems(self, count: int) -> list[str]:
        return [self.problems[number] for number in sorted(self.problems)[:count]]

    def refuse_problems(self, options: Options) -> None:
        if self.problems and not (options.skip_bad_rows and self.rows):
            listed = self.first_problems(_PROBLEMS_LISTED)
            if more := len(self.problems) - len(listed):
                listed.append(f"…and {more:,} more.")
            message = "\n".join([f"{plural(len(self.problems), 'row')} cannot be read.", *listed])
            raise ChoiceNeeded(message, option="skip_bad_rows") if self.rows else Refusal(message)


def open_table(path: Path, layouts: Sequence[Layout[Row]], options: Options) -> Header[Row]:
    return with_guesses(find_header(grids(path, options), layouts, options), options)


def sample_rows(header: Header[Any], count: int) -> list[list[str]]:
    """For a preview. It shows unused columns too, and some exports have card numbers there."""
    lines = (
        cells for _, cells, _ in islice(header.grid.lines(), header.number, None) if not _is_empty(cells)
    )
    width = len(header.headings)
    identifiers = header.identifiers

    def shown(place: int, cell: Cell) -> str:
        text = as_text(cell)
        return (text if place in identifiers else _CARD_NUMBER.sub("••••", text))[:60]

    return [list(map(shown, range(width), cells + [""] * width)) for cells in islice(lines, count)]


def read_table(
    header: Header[Row], options: Options, surroundings: Surroundings, progress: Progress = no_progress
) -> Table[Row]:
    check_columns(header, options)
    ask_about_doubts(header, options, surroundings)
    refuse_foreign_headings(header, surroundings)
    if unknown := set(options.values) - {column.name for column in header.layout.columns}:
        raise Refusal(f"Values are mapped for “{unknown.pop()}”, which is not one of the columns.")
    table = Table(header)
    for heading in header.unused:
        table.notices.add("Columns that are not used", f"“{heading}”")
    numbers, columns = _collect(table, progress)
    if header.layout.hotel in columns:
        numbers, columns = _one_hotel(table, numbers, columns, options.hotel)
    if not numbers and not table.problems:
        raise Refusal("The file has a header but no rows.")
    _build_rows(table, numbers, _read_values(table, columns, options, surroundings), progress)
    if header.layout.finish:
        header.layout.finish(table, options)
    return table


def _is_empty(cells: list[Cell]) -> bool:
    return all(isinstance(cell, str) and not cell.strip() for cell in cells)


def _is_totals_row(header: Header[Any], cells: list[Cell]) -> bool:
    place = next(index for index, cell in enumerate(cells) if cell != "")
    if not isinstance(label := cells[place], str) or len(label) > 12 or keyword(label) not in _TOTALS:
        return False
    others = {header.positions[column.name] for column in header.layout.columns if column.required} - {place}
    return not others or any(cells[index : index + 1] in ([], [""]) for index in others)


def _collect(table: Table[Any], progress: Progress) -> tuple[list[int], dict[str, list[Cell]]]:
    """Keeps only the columns in use, with equal cells sharing one object."""
    header = table.header
    width = len(header.headings)
    last_named = max(index for index, heading in enumerate(header.headings) if heading) + 1
    last_used = max(header.positions.values()) + 1
    numbers: list[int] = []
    columns: dict[str, list[Cell]] = {name: [] for name in header.positions}
    targets = [(columns[name].append, position) for name, position in header.positions.items()]
    shared: dict[Cell, Cell] = {}
    for number, cells, share in islice(header.grid.lines(), header.number, None):
        if number > header.number + MAX_ROWS:
            raise Refusal(f"The file has more than the limit of {MAX_ROWS:,} rows. Split it, say by year.")
        if number % 2000 == 0:
            progress("Reading the file", share)
        if _is_empty(cells):
            continue
        if _is_totals_row(header, cells):
            table.notices.add("Rows of totals, left out", f"row {number}")
        elif len(cells) < last_used or not _is_empty(cells[width:]):
            table.problems[number] = (
                f"Row {number} has {plural(len(cells), 'cell')}, but the header has {last_named}."
            )
        else:
            numbers.append(number)
            for append, position in targets:
                append(shared.setdefault(cells[position], cells[position]))
    return numbers, columns


def _one_hotel(
    table: Table[Any], numbers: list[int], columns: dict[str, list[Cell]], wanted: str
) -> tuple[list[int], dict[str, list[Cell]]]:
    cells = columns[table.header.layout.hotel]
    keys = {cell: label_key(as_text(cell)) for cell in dict.fromkeys(cells)}
    names = {key: as_text(cell) for cell, key in reversed(keys.items())}
    chosen = label_key(wanted) if wanted else next(iter(names), "")
    if (wanted and chosen not in names) or (not wanted and len(names) > 1):
        cause = f"no hotel “{wanted}”" if wanted else "more than one hotel"
        raise ChoiceNeeded(
            f"The file holds {cause}. Say which is yours.",
            option="hotel",
            choices=tuple(sorted(names.values())[:20]),
        )
    table.hotel = names.get(chosen, "")
    kept = [index for index, cell in enumerate(cells) if keys[cell] == chosen]
    return [numbers[i] for i in kept], {name: [column[i] for i in kept] for name, column in columns.items()}


def _read_values(
    table: Table[Any], columns: dict[str, list[Cell]], options: Options, surroundings: Surroundings
) -> dict[str, list[Any]]:
    used = [column for column in table.header.layout.columns if column.name in columns]
    distinct = {name: Counter(cells) for name, cells in columns.items()}

    def of_kind(*kinds: Kind) -> cell_reading.Columns:
        return {table.header.heading(c.name): distinct[c.name] for c in used if c.kind in kinds}

    options = replace(
        options,
        date_order=options.date_order or cell_reading.settle_date_order(of_kind(Kind.DATE, Kind.MOMENT)),
        decimal_mark=options.decimal_mark or cell_reading.settle_decimal_mark(of_kind(Kind.AMOUNT)),
    )
    result = {}
    for column in used:
        values = cell_reading.read_column(column, distinct[column.name], options, surroundings)
        if column.kind in (Kind.CHOICE, Kind.LABEL):
            table.vocabulary[column.name] = {
                cell_without_cards(as_text(cell))[:100]: None
                if isinstance(value, Unreadable)
                else value or ""
                for cell, value in values.items()
                if as_text(cell)
            }
        if column.choices and column.choices().lenient:
            for cell, value in values.items():
                if isinstance(value, Unreadable):
                    text = f"Unknown {column.name}, left empty"
                    table.notices.add(text, f"“{value.text}”", distinct[column.name][cell])
                    values[cell] = None
        result[column.name] = [values[cell] for cell in columns[column.name]]
    return result


def _build_rows(
    table: Table[Row], numbers: list[int], values: dict[str, list[Any]], progress: Progress
) -> None:
    layout = table.header.layout
    required = [column.name for column in layout.columns if column.required]
    first_seen: dict[object, int] = {}
    for place, (number, *cells) in enumerate(zip(numbers, *values.values(), strict=True), start=1):
        if place % 2000 == 0:
            progress("Checking the rows", place / len(numbers))
        record = dict(zip(values, cells, strict=True))
        if layout.is_foreign_row and layout.is_foreign_row(record):
            table.notices.add("Rows of another kind, left out", f"row {number}")
            continue
        try:
            for name, value in record.items():
                if isinstance(value, Unreadable):
                    raise BadCell(name, f"“{value.text}” {value.cause}")
                if value is None and name in required:
                    raise BadCell(name, "is empty")
            row = layout.build(number, place, record)
            if layout.unique and (first := first_seen.setdefault(record[layout.unique], number)) != number:
                raise BadCell(layout.unique, f"“{record[layout.unique]}” is also in row {first}")
        except BadCell as bad:
            table.reject(number, bad)
        else:
            table.rows += row if isinstance(row, list) else [row]
