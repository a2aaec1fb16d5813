"""Finding the table in a file: which sheet or separator, which row, which layout, which columns."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic

from resort_core.card_numbers import without_card_numbers
from resort_core.refusals import ChoiceNeeded, Refusal
from resort_core.tables.csv_and_workbooks import BrokenQuotes, Cell, Grid, no_table
from resort_core.tables.currency_signs import without_currency
from resort_core.tables.layout import Kind, Layout, Row, keywords
from resort_core.tables.options import Options
from resort_core.tables.size_limits import MAX_COLUMNS
from resort_core.text import keyword, one_line, spelling_key

_ROWS_SEARCHED = 40


@dataclass(frozen=True)
class Header(Generic[Row]):
    grid: Grid
    number: int
    headings: list[str]
    layout: Layout[Row]
    # Our column's name -> its position in the file.
    positions: dict[str, int]

    @property
    def missing(self) -> list[str]:
        return [name for name in self.layout.required if name not in self.positions]

    @property
    def unused(self) -> list[str]:
        used = set(self.positions.values())
        return [heading for index, heading in enumerate(self.headings) if heading and index not in used]

    @property
    def identifiers(self) -> set[int]:
        """The positions of references."""
        names = {column.name for column in self.layout.columns if column.is_identifier}
        return {position for name, position in self.positions.items() if name in names}

    def heading(self, column: str) -> str:
        return self.headings[self.positions[column]] if column in self.positions else column


def find_header(grids: list[Grid], layouts: Sequence[Layout[Row]], options: Options) -> Header[Row]:
    found = []
    for grid in grids:
        if best := max(_candidates(grid, layouts, options), key=_fit, default=None):
            found.append(best)
    if not found:
        raise no_table()
    sheets = tuple(header.grid.sheet for header in found if header.grid.sheet and not header.missing)
    if len(sheets) > 1:
        raise ChoiceNeeded(
            "several_sheets_with_table",
            "More than one sheet holds such a table. Choose one at a time.",
            option="sheet",
            choices=sheets,
        )
    return max(found, key=_fit)


def check_columns(header: Header[Any], options: Options) -> None:
    names = [column.name for column in header.layout.columns]
    for name, heading in options.columns.items():
        if name not in names:
            raise no_column_to_fill(name, names)
        if heading and name not in header.positions:
            raise heading_not_found(heading, header.headings)
    if header.missing:
        raise ChoiceNeeded(
            "required_columns_missing",
            "No column was found for {columns}. The file has: {headings}.",
            columns=header.missing,
            headings=_listed(header.headings),
            option="columns",
        )
    for name in header.positions:
        if name not in options.columns and f"{header.heading(name)} (2)" in header.headings:
            raise ChoiceNeeded(
                "heading_twice",
                "Two columns are headed “{heading}”. Say which one holds {column}; "
                "the second is “{heading} (2)”.",
                heading=header.heading(name),
                column=name,
                option="columns",
            )


def no_column_to_fill(name: str, names: Sequence[str]) -> Refusal:
    return Refusal(
        "no_column_to_fill",
        "There is no column “{column}” to fill. There are: {columns}.",
        column=name,
        columns=names,
    )


def heading_not_found(heading: str, headings: Sequence[str]) -> ChoiceNeeded:
    return ChoiceNeeded(
        "heading_not_found",
        "The file has no column “{heading}”. It has: {headings}.",
        heading=heading,
        headings=_listed(headings),
        option="columns",
    )


def _listed(headings: Sequence[str]) -> str:
    """A file may have hundreds."""
    return ", ".join(filter(None, headings))[:600]


def _fit(header: Header[Any]) -> tuple[bool, int, int, int]:
    # One known word can be a title ("Arrival") or a value; where nothing is known, the widest row wins.
    known = len(header.positions)
    return (
        not header.missing,
        len(header.layout.signs),
        known if known > 1 else 0,
        sum(map(bool, header.headings)),
    )


def _candidates(grid: Grid, layouts: Sequence[Layout[Row]], options: Options) -> Iterator[Header[Row]]:
    # A wrong separator trips over quotes. With the right one, reading the rows reports it.
    with suppress(BrokenQuotes):
        for number, cells, _ in islice(grid.lines(), _ROWS_SEARCHED):
            if any(cells[MAX_COLUMNS:]):
                raise Refusal(
                    "too_many_columns",
                    "Row {row} has more than the limit of {most} columns.",
                    row=number,
                    most=MAX_COLUMNS,
                )
            headings = _headings(cells[:MAX_COLUMNS])
            if not any(headings):
                continue
            words = set(map(keyword, headings))
            amounts = {keyword(without_currency(text)): place for place, text in enumerate(headings) if text}
            for layout in layouts:
                if all(words & set(keywords(sign)) for sign in layout.signs):
                    positions = _positions(headings, amounts, layout, options)
                    yield Header(grid, number, headings, layout, positions)


def _headings(cells: list[Cell]) -> list[str]:
    """A heading that comes again is numbered, so that the user can choose either."""
    first_spelling: dict[str, str] = {}
    seen: dict[str, int] = {}
    headings = []
    for cell in cells:
        text = without_card_numbers(one_line(str(cell)))[:100]
        key = spelling_key(text)
        seen[key] = seen.get(key, 0) + 1
        first = first_spelling.setdefault(key, text)
        headings.append(f"{first} ({seen[key]})" if text and seen[key] > 1 else text)
    return headings


def _positions(
    headings: list[str], amounts: dict[str, int], layout: Layout[Any], options: Options
) -> dict[str, int]:
    """`amounts` are the positions by keyword, without any currency that the heading names."""
    by_keyword = {spelling_key(heading): index for index, heading in enumerate(headings) if heading}
    chosen = {name: spelling_key(heading) for name, heading in options.columns.items()}
    positions = {}
    for column in layout.columns:
        unclaimed = [heading for heading in column.headings if heading not in chosen.values()]
        known = amounts | by_keyword if column.kind is Kind.AMOUNT else by_keyword
        wanted = [chosen[column.name]] if column.name in chosen else unclaimed
        for heading in wanted:
            if heading and heading in known:
                positions[column.name] = known[heading]
                break
    return positions
