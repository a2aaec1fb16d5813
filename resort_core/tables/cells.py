"""From a column's distinct cells to values. Date order and decimal mark are settled per file."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC
from typing import Any
from zoneinfo import ZoneInfo

from resort_core.card_numbers import without_card_numbers
from resort_core.money import round_money
from resort_core.refusals import ChoiceNeeded
from resort_core.tables.currencies import currency_signs
from resort_core.tables.dates import possible_orders, read_moment
from resort_core.tables.files import Cell
from resort_core.tables.findings import ForeignCurrency, NotOneOf, TextTooLong, UnknownValue, Unreadable
from resort_core.tables.layout import Choices, Column, Kind, Surroundings
from resort_core.tables.numbers import as_reference, possible_marks, read_amount, read_count
from resort_core.tables.options import DATE_ORDERS, DECIMAL_MARKS, Options
from resort_core.text import keyword, one_line, printable
from resort_core.wording import Phrase

# How much of a bad cell is quoted.
SHOWN_LENGTH = 60
_MOST_CODES_LISTED = 14
_BLANKS = {"", "null", "n/a", "#n/a", "-", "–", "—"}
# "Na" is also a name and Namibia's code, so these count as empty only where nothing else fits.
_BLANKS_UNLESS_KNOWN = {"na", "nan", "none"}
_DECIMAL = re.compile(r"\s*-?\d{1,10}[.,]\d+(?:[eE][+-]?\d+)?\s*")

Columns = Mapping[str, Iterable[Cell]]


def as_text(cell: Cell) -> str:
    """A spreadsheet keeps room 101 as the float 101.0."""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else one_line(str(cell))


def cell_without_cards(text: str, *, is_identifier: bool = False) -> str:
    """A reference that is one word stays whole. Nor are the many decimals of a computed amount a card."""
    is_safe = (is_identifier and len(text.split()) == 1) or _DECIMAL.fullmatch(text)
    return text if is_safe else without_card_numbers(text)


def is_blank(text: str) -> bool:
    return text.lower() in _BLANKS


def settle_date_order(columns: Columns) -> str:
    certain, open_cell = _evidence(columns, possible_orders)
    if len(certain) > 1:
        raise ChoiceNeeded(
            "date_orders_mixed",
            "The file mixes day-first dates ({day_first}) with month-first ones ({month_first}). "
            "Say which order is meant.",
            day_first=certain["dmy"],
            month_first=certain["mdy"],
            option="date_order",
            choices=tuple(DATE_ORDERS),
        )
    if open_cell and not certain:
        raise ChoiceNeeded(
            "date_order_open",
            "Every date reads as both day-first and month-first, such as {cell}. Say which order is meant.",
            cell=open_cell,
            option="date_order",
            choices=tuple(DATE_ORDERS),
        )
    return next(iter(certain), "dmy")


def settle_decimal_mark(columns: Columns) -> str:
    certain, open_cell = _evidence(columns, possible_marks)
    if open_cell and len(certain) != 1:
        raise ChoiceNeeded(
            "decimal_mark_open",
            "The mark in {cell} could separate decimals or thousands. Say which the decimal mark is.",
            cell=open_cell,
            option="decimal_mark",
            choices=tuple(DECIMAL_MARKS),
        )
    return next(iter(certain), "point")


def _evidence(
    columns: Columns, possible: Callable[[Cell], set[str] | None]
) -> tuple[dict[str, Phrase], Phrase | None]:
    """An example for each reading that some cell insists on, and one of a cell that allows both."""
    certain: dict[str, Phrase] = {}
    open_cell = None
    for heading, cells in columns.items():
        for cell in cells:
            readings = possible(one_line(cell) if isinstance(cell, str) else cell) or set()
            if len(readings) == 1 and readings.isdisjoint(certain):
                certain[readings.pop()] = _example(cell, heading)
            elif len(readings) > 1 and not open_cell:
                open_cell = _example(cell, heading)
    return certain, open_cell


def _example(cell: Cell, heading: str) -> Phrase:
    return Phrase("“{text}” in column “{heading}”", text=as_text(cell), heading=heading)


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


def spelling_key(text: str) -> str:
    """Like `keyword`, but a text of nothing but marks, such as "#", stays itself."""
    return keyword(text) or text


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
                return _own_currency(as_text(cell), currency)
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


def label_key(text: str) -> str:
    """Like `keyword`, but "Suite+" is another room type than "Suite"."""
    return keyword(text.replace("+", "plus").replace("*", "star")) or text


def _own_currency(text: str, currency: str) -> str:
    """Also as "EUR (€)"."""
    parts = {part.strip() for part in re.split("[()]", text.upper())} - {""}
    if not parts <= currency_signs(currency):
        raise Unreadable(ForeignCurrency(currency))
    return currency


def _choice(text: str, choices: Choices) -> str:
    code = choices.code_of(text)
    if code is None:
        can_list = len(choices.labels) <= _MOST_CODES_LISTED
        raise Unreadable(NotOneOf(list(choices.labels)) if can_list else UnknownValue())
    return code
