"""A file has one date order and one decimal mark. Where its cells do not settle them, the user is asked."""

from collections.abc import Callable, Iterable, Mapping

from resort_core.phrases import Phrase
from resort_core.refusals import ChoiceNeeded
from resort_core.tables.cell_values import as_text
from resort_core.tables.csv_and_workbooks import Cell
from resort_core.tables.dates import possible_orders
from resort_core.tables.numbers import possible_marks
from resort_core.tables.options import DATE_ORDERS, DECIMAL_MARKS
from resort_core.text import one_line

Columns = Mapping[str, Iterable[Cell]]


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
