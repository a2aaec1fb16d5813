"""Judging columns by what is in them, where their headings do not settle it."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from resort_core.phrases import Lines, Phrase
from resort_core.refusals import ChoiceNeeded
from resort_core.tables.cell_values import as_text, is_blank
from resort_core.tables.csv_and_workbooks import BrokenQuotes, Cell
from resort_core.tables.currency_signs import without_currency
from resort_core.tables.header_row import Header
from resort_core.tables.layout import Column, Kind, Row, Surroundings, keywords
from resort_core.tables.options import Options
from resort_core.text import keyword

_ROWS_SURVEYED = 3000


class ColumnsInDoubt(ChoiceNeeded):
    """Passing these columns over could change the result, and so could taking them."""

    def __init__(self, doubts: list[tuple[Column, str]]) -> None:
        lines = [
            Phrase(
                "No column was found for {column}, but “{heading}” may hold it. {advice}",
                column=column.name,
                heading=heading,
                advice=column.advice or Phrase("Choose it, or choose none."),
            )
            for column, heading in doubts
        ]
        self.suggested = {column.name: heading for column, heading in doubts}
        super().__init__(
            "columns_in_doubt",
            "{doubts}",
            doubts=Lines(lines),
            option="columns",
            choices=tuple(self.suggested),
        )


def with_guesses(header: Header[Row], options: Options) -> Header[Row]:
    """Takes a heading that has several meanings only if its values suit the column."""
    guessing = [column for column in _open_columns(header, options) if column.guesses]
    unused = _unused_values(header) if guessing else {}
    positions = dict(header.positions)
    for column in guessing:
        for guess in keywords(column.guesses):
            fitting = (heading for heading in unused if keyword(without_currency(heading)) == guess)
            heading = next(fitting, None)
            if heading and _suits(column, unused[heading]):
                positions[column.name] = header.headings.index(heading)
                del unused[heading]
                break
    return replace(header, positions=positions)


def ask_about_doubts(header: Header[Any], options: Options, surroundings: Surroundings) -> None:
    watched = [column for column in _open_columns(header, options) if column.hints or column.telltale]
    unused = _unused_values(header) if watched else {}
    doubts = []
    for column in watched:
        if heading := _likeliest_heading(column, unused, surroundings):
            doubts.append((column, heading))
            del unused[heading]
    if doubts:
        raise ColumnsInDoubt(doubts)


def _open_columns(header: Header[Any], options: Options) -> list[Column]:
    """Those that were not found, that the user has said nothing about, and that nothing stands in for."""
    settled = {*header.positions, *options.columns}
    return [
        column
        for column in header.layout.columns
        if column.name not in settled and column.instead not in header.positions
    ]


def _unused_values(header: Header[Any]) -> dict[str, set[str]]:
    places = {heading: header.headings.index(heading) for heading in header.unused}
    cells: dict[str, set[Cell]] = {heading: set() for heading in places}
    # Reading the rows reports a broken one.
    with suppress(BrokenQuotes):
        for _, row, _ in islice(header.grid.lines(), header.number, header.number + _ROWS_SURVEYED):
            for heading, place in places.items():
                cells[heading].update(row[place : place + 1])
    return {heading: _texts(found) for heading, found in cells.items()}


def _texts(cells: set[Cell]) -> set[str]:
    return {text for text in map(as_text, cells) if not is_blank(text)}


def _likeliest_heading(column: Column, unused: dict[str, set[str]], surroundings: Surroundings) -> str:
    if column.telltale:
        for heading, values in unused.items():
            if values and column.telltale(values, surroundings):
                return heading
    for hint in column.hints:
        for heading, values in unused.items():
            # The values of a choice may be in a language that nobody has listed.
            if hint in keyword(heading) and (column.kind is Kind.CHOICE or _suits(column, values)):
                return heading
    return ""


def _suits(column: Column, values: set[str]) -> bool:
    if column.choices:
        return any(column.choices().code_of(value) for value in values)
    if column.kind in (Kind.AMOUNT, Kind.COUNT):
        return any(map(str.isdigit, "".join(values)))
    return bool(values)
