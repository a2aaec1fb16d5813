"""From a column's distinct cells to values. Date order and decimal mark are settled per file."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC
from typing import Any
from zoneinfo import ZoneInfo

from resort_core.card_numbers import without_card_numbers
from resort_core.money import round_money
from resort_core.refusals import ChoiceNeeded
from resort_core.tables.currencies import currency_signs
from resort_core.tables.dates import possible_orders, read_moment
from resort_core.tables.files import Cell
from resort_core.tables.layout import Choices, Column, Kind, Surroundings
from resort_core.tables.numbers import as_reference, possible_marks, read_amount, read_count
from resort_core.tables.options import DATE_ORDERS, DECIMAL_MARKS, Options
from resort_core.text import keyword, one_line, printable

_BLANKS = {"", "null", "n/a", "#n/a", "-", "–", "—"}
# "Na" is also a name and Namibia's code, so these count as empty only where nothing else fits.
_BLANKS_UNLESS_KNOWN = {"na", "nan", "none"}
_DECIMAL = re.compile(r"\s*-?\d{1,10}[.,]\d+(?:[eE][+-]?\d+)?\s*")

Columns = Mapping[str, Iterable[Cell]]


@dataclass(frozen=True)
class Unreadable:
    text: str
    cause: str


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
            f"The file mixes day-first dates ({certain['dmy']}) with month-first ones ({certain['mdy']}). "
            "Say which order is meant.",
            option="date_order",
            choices=tuple(DATE_ORDERS),
        )
    if open_cell and not certain:
        raise ChoiceNeeded(
            f"Every date reads as both day-first and month-first, such as {open_cell}. "
            "Say which order is meant.",
            option="date_order",
            choices=tuple(DATE_ORDERS),
        )
    return next(iter(certain), "dmy")


def settle_decimal_mark(columns: Columns) -> str:
    certain, open_cell = _evidence(columns, possible_marks)
    if open_cell and len(certain) != 1:
        raise ChoiceNeeded(
            f"The mark in {open_cell} could separate decimals or thousands. Say which the decimal mark is.",
            option="decimal_mark",
            choices=tuple(DECIMAL_MARKS),
        )
    return next(iter(certain), "point")


def _evidence(columns: Columns, possible: Callable[[Cell], set[str] | None]) -> tuple[dict[str, str], str]:
    """An example for each reading that some cell insists on, and one of a cell that allows both."""
    certain: dict[str, str] = {}
    open_cell = ""
    for heading, cells in columns.items():
        for cell in cells:
            if readings := possible(one_line(cell) if isinstance(cell, str) else cell):
                example = f"“{as_text(cell)}” in column “{heading}”"
                if len(readings) == 1:
                    certain.setdefault(readings.pop(), example)
                else:
                    open_cell = open_cell or example
    return certain, open_cell


def read_column(
    column: Column, cells: Counter[Cell], options: Options, surroundings: Surroundings
) -> dict[Cell, Any]:
    """Each distinct cell's value: None if it is empty, `Unreadable` if it is bad."""
    mapped = {keyword(old) or old: new for old, new in options.values.get(column.name, {}).items()}
    read = _reader(column, options, surroundings)
    values: dict[Cell, Any] = {}
    for cell, _ in cells.most_common():
        text = as_text(cell)
        meant = mapped.get(keyword(text) or text) if mapped else None
        content = meant if meant is not None else text if isinstance(cell, str) else cell
        try:
            if is_blank(str(content)):
                values[cell] = None
            else:
                values[cell] = read(cell if column.kind is Kind.MESSAGE else content)
        except ValueError as error:
            is_empty = text.lower() in _BLANKS_UNLESS_KNOWN
            values[cell] = None if is_empty else Unreadable(cell_without_cards(text)[:60], str(error))
    return values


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
            raise ValueError(f"is longer than {column.limit:,} characters")
        return labels.setdefault(label_key(text), text) if column.kind is Kind.LABEL else text

    return read


def label_key(text: str) -> str:
    """Like `keyword`, but "Suite+" is another room type than "Suite"."""
    return keyword(text.replace("+", "plus").replace("*", "star")) or text


def _own_currency(text: str, currency: str) -> str:
    """Also as "EUR (€)"."""
    parts = {part.strip() for part in re.split("[()]", text.upper())} - {""}
    if not parts <= currency_signs(currency):
        raise ValueError(f"is not the property's currency, {currency}")
    return currency


def _choice(text: str, choices: Choices) -> str:
    code = choices.code_of(text)
    if code is None:
        listed = f"one of {', '.join(choices.labels)}" if len(choices.labels) < 15 else "a known value"
        raise ValueError(f"is not {listed}")
    return code
