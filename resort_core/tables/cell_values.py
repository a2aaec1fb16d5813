"""From a column's distinct cells to values, by the column's kind."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import UTC
from typing import Any
from zoneinfo import ZoneInfo

from resort_core.card_numbers import without_card_numbers
from resort_core.money import round_money
from resort_core.tables.csv_and_workbooks import Cell
from resort_core.tables.dates import read_moment
from resort_core.tables.findings import NotOneOf, TextTooLong, UnknownValue, Unreadable
from resort_core.tables.foreign_currency import own_currency
from resort_core.tables.layout import Choices, Column, Kind, Surroundings
from resort_core.tables.numbers import as_reference, read_amount, read_count
from resort_core.tables.options import Options
from resort_core.text import label_key, one_line, printable, spelling_key

# How much of a bad cell is quoted.
SHOWN_LENGTH = 60
_MOST_CODES_LISTED = 14
_BLANKS = {"", "null", "n/a", "#n/a", "-", "–", "—"}
# "Na" is also a name and Namibia's code, so these count as empty only where nothing else fits.
_BLANKS_UNLESS_KNOWN = {"na", "nan", "none"}
_DECIMAL = re.compile(r"\s*-?\d{1,10}[.,]\d+(?:[eE][+-]?\d+)?\s*")


def as_text(cell: Cell) -> str:
    """A spreadsheet keeps room 101 as the float 101.0."""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else one_line(str(cell))


def cell_without_cards(text: str, *, is_identifier: bool = False) -> str:
    """A reference that is one word stays whole. Nor are the many decimals of a computed amount a card."""
    is_safe = (is_identifier and len(text.split()) == 1) or _DECIMAL.fullmatch(text)
    return text if is_safe else without_card_numbers(text)


def is_blank(text: str) -> bool:
    return text.lower() in _BLANKS


def read_column(
    column: Column, cells: Counter[Cell], options: Options, surroundings: Surroundings
) -> dict[Cell, Any]:
    """Each distinct cell's value: None if it is empty, and a `CellFault` if it is bad."""
    mapped = mapped_values(options, column.name)
    read = _reader(column, options, surroundings)
    values: dict[Cell, Any] = {}
    for cell, _ in cells.most_common():
        text = as_text(cell)
        content = text if isinstance(cell, str) else cell
        if mapped:
            content = mapped.get(spelling_key(text), content)
        if is_blank(str(content)):
            values[cell] = None
            continue
        try:
            # A message keeps its line breaks.
            values[cell] = read(cell if column.kind is Kind.MESSAGE else content)
        except Unreadable as error:
            is_empty = text.lower() in _BLANKS_UNLESS_KNOWN
            values[cell] = None if is_empty else error.about(cell_without_cards(text)[:SHOWN_LENGTH])
    return values


def mapped_values(options: Options, column: str) -> dict[str, str]:
    """What the user has said that a column's values stand for, by their `spelling_key`."""
    return {spelling_key(old): new for old, new in options.values.get(column, {}).items()}


def _reader(column: Column, options: Options, surroundings: Surroundings) -> Callable[[Cell], Any]:
    zone = ZoneInfo(surroundings.time_zone)
    currency = surroundings.currency
    choices = column.choices() if column.choices else Choices({}, {})
    # The commonest spelling comes first and stands for the others.
    labels: dict[str, str] = {}

    def read(cell: Cell) -> Any:
        match column.kind:
            case Kind.DATE:
                return read_moment(cell, options.date_order).date()
            case Kind.MOMENT:
                moment = read_moment(cell, options.date_order)
                return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
            case Kind.AMOUNT:
                amount = read_amount(cell, options.decimal_mark, currency)
                return round_money(amount, currency) if currency else amount
            case Kind.CURRENCY:
                return own_currency(as_text(cell), currency)
            case Kind.COUNT:
                return read_count(cell, column.limit)
            case Kind.CHOICE:
                return _choice(as_text(cell), choices)
        text = printable(cell) if column.kind is Kind.MESSAGE and isinstance(cell, str) else as_text(cell)
        if column.is_identifier:
            text = as_reference(text)
        text = cell_without_cards(text, is_identifier=column.is_identifier)
        if len(text) > column.limit:
            raise Unreadable(TextTooLong(column.limit))
        return labels.setdefault(label_key(text), text) if column.kind is Kind.LABEL else text

    return read


def _choice(text: str, choices: Choices) -> str:
    code = choices.code_of(text)
    if code is None:
        can_list = len(choices.labels) <= _MOST_CODES_LISTED
        raise Unreadable(NotOneOf(list(choices.labels)) if can_list else UnknownValue())
    return code
