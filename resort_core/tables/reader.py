"""Reads a whole file into checked rows, and says what is wrong with the others."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress, islice
from pathlib import Path
from typing import Any, Generic

from resort_core.refusals import ChoiceNeeded, Refusal
from resort_core.tables import findings
from resort_core.tables.bad_rows import BadCell, refuse_bad_rows
from resort_core.tables.cell_values import SHOWN_LENGTH, as_text, cell_without_cards, read_column
from resort_core.tables.column_guesses import ask_about_doubts, with_guesses
from resort_core.tables.csv_and_workbooks import Cell, grids, no_rows
from resort_core.tables.date_order_and_decimal_mark import Columns, settle_date_order, settle_decimal_mark
from resort_core.tables.findings import CellFault, Finding
from resort_core.tables.foreign_currency import refuse_foreign_headings
from resort_core.tables.header_row import Header, check_columns, find_header
from resort_core.tables.layout import Column, Kind, Layout, Row, Surroundings
from resort_core.tables.notices import Notices
from resort_core.tables.options import Options
from resort_core.tables.size_limits import MAX_ROWS
from resort_core.text import keyword, label_key
from resort_core.workers.progress import Progress, no_progress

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
    problems: dict[int, Finding] = field(default_factory=dict)
    notices: Notices = field(default_factory=Notices)
    # Our column's name -> the file's value -> what it was read as, None if unknown.
    vocabulary: dict[str, dict[str, str | None]] = field(default_factory=dict)
    hotel: str = ""
    # Row number -> the key that the file has, for rows that were given one of their own.
    renamed: dict[int, str] = field(default_factory=dict)

    def reject(self, number: int, bad: BadCell) -> None:
        self.problems[number] = findings.BadRow(number, self.header.heading(bad.column), bad.cause)

    def refuse_problems(self, options: Options) -> None:
        refuse_bad_rows(self.problems, options, has_good_rows=bool(self.rows))


def open_table(path: Path, layouts: Sequence[Layout[Row]], options: Options) -> Header[Row]:
    return with_guesses(find_header(grids(path, options), layouts, options), options)


def sample_rows(header: Header[Any], count: int) -> list[list[str]]:
    """For a preview. It shows unused columns too, and some exports have card numbers there."""
    below_header = islice(header.grid.lines(), header.number, None)
    lines = (cells for _, cells, _ in below_header if not _is_empty(cells))
    width = len(header.headings)
    identifiers = header.identifiers

    def shown(place: int, cell: Cell) -> str:
        text = as_text(cell)
        return (text if place in identifiers else _CARD_NUMBER.sub("••••", text))[:SHOWN_LENGTH]

    return [list(map(shown, range(width), cells + [""] * width)) for cells in islice(lines, count)]


def read_table(
    header: Header[Row], options: Options, surroundings: Surroundings, progress: Progress = no_progress
) -> Table[Row]:
    check_columns(header, options)
    ask_about_doubts(header, options, surroundings)
    refuse_foreign_headings(header, surroundings)
    if unknown := set(options.values) - {column.name for column in header.layout.columns}:
        raise Refusal(
            "values_for_unknown_column",
            "Values are mapped for “{column}”, which is not one of the columns.",
            column=unknown.pop(),
        )
    table = Table(header)
    for heading in header.unused:
        table.notices.add(findings.UnusedColumns(), findings.Quoted(heading))
    numbers, columns = _collect_cells(table, progress)
    if header.layout.hotel in columns:
        numbers, columns = _one_hotel(table, numbers, columns, options.hotel)
    if not numbers and not table.problems:
        raise no_rows()
    values = _read_values(table, columns, options, surroundings)
    _build_rows(table, numbers, values, progress)
    # The last step needs room of its own.
    del values
    if header.layout.finish:
        header.layout.finish(table, options)
    return table


def _is_empty(cells: list[Cell]) -> bool:
    return all(isinstance(cell, str) and not cell.strip() for cell in cells)


def _is_totals_row(header: Header[Any], cells: list[Cell]) -> bool:
    place = next(index for index, cell in enumerate(cells) if cell != "")
    label = cells[place]
    if not isinstance(label, str) or len(label) > 12 or keyword(label) not in _TOTALS:
        return False
    # A guest or a reference may be called so too, but then the row has all that a row needs.
    others = {header.positions[name] for name in header.layout.required} - {place}
    return not others or any(cells[index : index + 1] in ([], [""]) for index in others)


def _collect_cells(table: Table[Any], progress: Progress) -> tuple[list[int], dict[str, list[Cell]]]:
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
            raise Refusal(
                "too_many_rows",
                "The file has more than the limit of {most:,} rows. Split it, say by year.",
                most=MAX_ROWS,
            )
        if number % 2000 == 0:
            progress("Reading the file", share)
        if _is_empty(cells):
            continue
        if _is_totals_row(header, cells):
            table.notices.add(findings.TotalsRows(), findings.RowNumber(number))
        elif len(cells) < last_used or not _is_empty(cells[width:]):
            table.problems[number] = findings.WrongCellCount(number, len(cells), last_named)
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
    choices = tuple(sorted(names.values())[:20])
    if wanted and label_key(wanted) not in names:
        raise ChoiceNeeded(
            "hotel_not_in_file",
            "The file holds no hotel “{hotel}”. Say which is yours.",
            hotel=wanted,
            option="hotel",
            choices=choices,
        )
    if not wanted and len(names) > 1:
        raise ChoiceNeeded(
            "several_hotels_in_file",
            "The file holds more than one hotel. Say which is yours.",
            option="hotel",
            choices=choices,
        )
    chosen = label_key(wanted) if wanted else next(iter(names), "")
    table.hotel = names.get(chosen, "")
    is_kept = [keys[cell] == chosen for cell in cells]
    kept_columns = {name: list(compress(column, is_kept)) for name, column in columns.items()}
    return list(compress(numbers, is_kept)), kept_columns


def _read_values(
    table: Table[Any], columns: dict[str, list[Cell]], options: Options, surroundings: Surroundings
) -> dict[str, list[Any]]:
    used = [column for column in table.header.layout.columns if column.name in columns]
    distinct = {name: Counter(cells) for name, cells in columns.items()}

    def of_kind(*kinds: Kind) -> Columns:
        names = [column.name for column in used if column.kind in kinds]
        return {table.header.heading(name): distinct[name] for name in names}

    options = replace(
        options,
        date_order=options.date_order or settle_date_order(of_kind(Kind.DATE, Kind.MOMENT)),
        decimal_mark=options.decimal_mark or settle_decimal_mark(of_kind(Kind.AMOUNT)),
    )
    result = {}
    for column in used:
        values = read_column(column, distinct[column.name], options, surroundings)
        if column.kind in (Kind.CHOICE, Kind.LABEL):
            table.vocabulary[column.name] = _vocabulary(values)
        if column.choices and column.choices().lenient:
            _empty_unknown_values(column, values, distinct[column.name], table.notices)
        result[column.name] = [values[cell] for cell in columns[column.name]]
    return result


def _vocabulary(values: dict[Cell, Any]) -> dict[str, str | None]:
    vocabulary = {}
    for cell, value in values.items():
        if text := as_text(cell):
            shown = cell_without_cards(text)[:100]
            vocabulary[shown] = None if isinstance(value, CellFault) else value or ""
    return vocabulary


def _empty_unknown_values(
    column: Column, values: dict[Cell, Any], counts: Counter[Cell], notices: Notices
) -> None:
    for cell, value in values.items():
        if isinstance(value, CellFault):
            notices.add(findings.UnknownLeftEmpty(column.name), findings.Quoted(value.text), counts[cell])
            values[cell] = None


def _build_rows(
    table: Table[Row], numbers: list[int], values: dict[str, list[Any]], progress: Progress
) -> None:
    layout = table.header.layout
    required = layout.required
    first_seen: dict[object, int] = {}
    for place, (number, *cells) in enumerate(zip(numbers, *values.values(), strict=True), start=1):
        if place % 2000 == 0:
            progress("Checking the rows", place / len(numbers))
        record = dict(zip(values, cells, strict=True))
        if layout.is_foreign_row and layout.is_foreign_row(record):
            table.notices.add(findings.RowsOfAnotherKind(), findings.RowNumber(number))
            continue
        try:
            for name, value in record.items():
                if isinstance(value, CellFault):
                    raise BadCell(name, value)
                if value is None and name in required:
                    raise BadCell(name, findings.EmptyCell())
            row = layout.build(number, place, record)
            if layout.unique:
                key = record[layout.unique]
                if first_seen.setdefault(key, number) != number:
                    raise BadCell(layout.unique, findings.AlsoInRow(first_seen[key], text=key))
        except BadCell as bad:
            table.reject(number, bad)
        else:
            table.rows += row if isinstance(row, list) else [row]
