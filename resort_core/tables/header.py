"""Finding the table in a file: which sheet or separator, which row, which layout, which columns."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic

from resort_core.card_numbers import without_card_numbers
from resort_core.refusals import ChoiceNeeded, Refusal
from resort_core.tables.currencies import without_currency
from resort_core.tables.files import MAX_COLUMNS, BrokenQuotes, Cell, Grid
from resort_core.tables.layout import Kind, Layout, Row, keywords
from resort_core.tables.options import Options
from resort_core.text import keyword, one_line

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
        return [c.name for c in self.layout.columns if c.required and c.name not in self.positions]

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
    found = [
        header
        for grid in grids
        if (header := max(_candidates(grid, layouts, options), key=_fit, default=None))
    ]
    if not found:
        raise Refusal("The file holds no table.")
    sheets = tuple(header.grid.sheet for header in found if header.grid.sheet and not header.missing)
    if len(sheets) > 1:
        raise ChoiceNeeded(
            "More than one sheet holds such a table. Choose one at a time.", option="sheet", choices=sheets
        )
    return max(found, key=_fit)


def check_columns(header: Header[Any], options: Options) -> None:
    names = [column.name for column in header.layout.columns]
    listed = ", ".join(filter(None, header.headings))[:600]
    for name, heading in options.columns.items():
        if name not in names:
            raise Refusal(f"There is no column “{name}” to fill. There are: {', '.join(names)}.")
        if heading and name not in header.positions:
            raise ChoiceNeeded(f"The file has no column “{heading}”. It has: {listed}.", option="columns")
    if header.missing:
        raise ChoiceNeeded(
            f"No column was found for {', '.join(header.missing)}. The file has: {listed}.", option="columns"
        )
    for name in header.positions:
        if name not in options.columns and f"{header.heading(name)} (2)" in header.headings:
            raise ChoiceNeeded(
                f"Two columns are headed “{header.heading(name)}”. Say which one holds {name}; "
                f"the second is “{header.heading(name)} (2)”.",
                option="columns",
            )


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
                raise Refusal(f"Row {number} has more than the limit of {MAX_COLUMNS} columns.")
            headings = _headings(cells[:MAX_COLUMNS])
            if any(headings):
                words = set(map(keyword, headings))
                amounts = {
                    keyword(without_currency(text)): place for place, text in enumerate(headings) if text
                }
                for layout in layouts:
                    if all(words & set(keywords(sign)) for sign in layout.signs):
                        positions = _positions(headings, amounts, layout, options)
                        yield Header(grid, number, headings, layout, positions)


def _headings(cells: list[Cell]) -> list[str]:
    first_spelling: dict[str, str] = {}
    seen: dict[str, int] = {}
    headings = []
    for cell in cells:
        text = without_card_numbers(one_line(str(cell)))[:100]
        key = keyword(text) or text
        seen[key] = seen.get(key, 0) + 1
        first = first_spelling.setdefault(key, text)
        headings.append(f"{first} ({seen[key]})" if text and seen[key] > 1 else text)
    return headings


def _positions(
    headings: list[str], amounts: dict[str, int], layout: Layout[Any], options: Options
) -> dict[str, int]:
    """`amounts` are the positions by keyword, without any currency that the heading names."""
    by_keyword = {keyword(heading) or heading: index for index, heading in enumerate(headings) if heading}
    chosen = {name: keyword(heading) or heading for name, heading in options.columns.items()}
    positions = {}
    for column in layout.columns:
        unclaimed = [heading for heading in column.headings if heading not in chosen.values()]
        known = amounts | by_keyword if column.kind is Kind.AMOUNT else by_keyword
        for heading in [chosen[column.name]] if column.name in chosen else unclaimed:
            if heading and heading in known:
                positions[column.name] = known[heading]
                break
    return positions
