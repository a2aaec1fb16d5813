"""Each figure of a block, read and filed under its series and its day."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cache

from forecasting.series.tables.block import Block
from forecasting.series.tables.figures import digits_of, read_figure
from forecasting.series.tables.languages import Unit
from forecasting.series.tables.layout import SeriesLayout
from forecasting.series.tables.period_labels import PeriodLabel
from forecasting.series.tables.sheets import Number
from resort_core.tables.cells import settle_date_order, settle_decimal_mark
from resort_core.tables.options import Options
from resort_core.text import keyword

# The names that a figure's row and its column give it. Either may be empty.
Key = tuple[str, str]
_FINEST_FIRST = (Unit.WEEK, Unit.MONTH, Unit.QUARTER)
_SHOWN = 60


@dataclass
class Readings:
    # A period without a value is left out.
    values: dict[Key, dict[date, float]] = field(default_factory=lambda: defaultdict(dict))
    # By the row's number, why it cannot be read.
    problems: dict[int, str] = field(default_factory=dict)
    # The labels of the totals that were left out.
    totals: list[str] = field(default_factory=list)


def read_figures(layout: SeriesLayout, options: Options) -> Readings:
    block = layout.block
    found = Readings(totals=[*block.rows.totals.values(), *layout.columns.totals.values()])
    found.problems = dict(_bad_labels(layout))
    order = options.date_order or _date_order(block)
    mark = options.decimal_mark or _decimal_mark(layout)
    meant = {keyword(old) or old: new for old, new in options.values.get("value", {}).items()}
    season_start = next(label.number for label in block.timeline.axes[-1].labels.values() if _is_fine(label))

    @cache
    def day_of(period: PeriodLabel) -> date:
        if period.is_season and (period.number or 0) < (season_start or 0):
            period = period._replace(year=(period.year or 0) + 1)
        return period.first_day(order)

    @cache
    def figure_in(cell: str, is_number: bool) -> float | None:
        """`is_number` keeps a workbook's 1.234 apart from the same text."""
        return read_figure(meant.get(keyword(cell) or cell, cell) if meant else cell, mark)

    finest = _finest_units(layout)
    seen: dict[Key, set[date]] = defaultdict(set)
    for index, row_period in block.rows.periods.items():
        if index + 1 in found.problems:
            continue
        row = block.sheet.rows[index]
        name = layout.row_names[index]
        for place, column_period in layout.columns.periods.items():
            period = row_period.beside(column_period) if any(column_period) else row_period
            if period.unit and period.unit is not finest[name]:
                found.totals.append(_label(block, index, place))
                continue
            key = name, layout.column_names[place]
            try:
                value = figure_in(row[place], isinstance(row[place], Number))
            except ValueError as error:
                _reject(found, block, index, place, f"“{row[place][:_SHOWN]}” {error}")
                continue
            try:
                day = day_of(period)
            except ValueError as error:
                # A grid has a 53rd week in years that have none.
                if value is not None:
                    cause = f"“{_label(block, index, place)}” {error}"
                    _reject(found, block, index, _time_column(block, place), cause)
                continue
            if day in seen[key] and value is not None:
                cause = f"{day} is there twice for one series"
                _reject(found, block, index, _time_column(block, place), cause)
            elif value is None:
                found.values.setdefault(key, {})
            else:
                seen[key].add(day)
                found.values[key][day] = value
    return found


def _is_fine(label: PeriodLabel) -> bool:
    return bool(label.number or label.spelt_date or label.day_of_month)


def _reject(found: Readings, block: Block, index: int, place: int, cause: str) -> None:
    found.problems.setdefault(index + 1, _problem(block, index, place, cause))


def _problem(block: Block, index: int, place: int, cause: str) -> str:
    return f"Row {index + 1}, column “{block.heading(place)}”: {cause}."


def _time_column(block: Block, place: int) -> int:
    axis = block.timeline.axes[-1]
    return axis.index if axis.is_column else place


def _label(block: Block, index: int, place: int) -> str:
    axis = block.timeline.axes[-1]
    return axis.cells[index if axis.is_column else place]


def _bad_labels(layout: SeriesLayout) -> Iterator[tuple[int, str]]:
    block = layout.block
    for index, axis in block.rows.unread.items():
        yield index + 1, _problem(block, index, axis.index, _no_date(axis.cells[index]))
    for place, axis in layout.columns.unread.items():
        yield axis.index + 1, f"Row {axis.index + 1}, column {place + 1}: {_no_date(axis.cells[place])}."
    for index in layout.unnamed_rows:
        yield index + 1, f"Row {index + 1} does not name its series."


def _no_date(text: str) -> str:
    return f"“{text[:_SHOWN]}” is not a date" if text else "the date is empty"


def _finest_units(layout: SeriesLayout) -> dict[str, Unit | None]:
    """By the name of a row. Quarters among a series' months are their totals."""
    block = layout.block
    across = {period.unit for period in layout.columns.periods.values()}
    units: dict[str, set[Unit | None]] = defaultdict(lambda: set(across))
    for index, period in block.rows.periods.items():
        units[layout.row_names[index]].add(period.unit)
    return {name: next((u for u in _FINEST_FIRST if u in given), None) for name, given in units.items()}


def _date_order(block: Block) -> str:
    axis = block.timeline.axes[-1]
    spelt = dict.fromkeys(label.spelt_date for label in axis.labels.values() if label.spelt_date)
    return settle_date_order({block.heading(_time_column(block, axis.first)): spelt})


def _decimal_mark(layout: SeriesLayout) -> str:
    block = layout.block
    columns: dict[str, list[str]] = defaultdict(list)
    for place in layout.columns.periods:
        cells = block.sheet.columns[place]
        texts = dict.fromkeys(cells[i] for i in block.rows.periods if not isinstance(cells[i], Number))
        digits = filter(None, map(digits_of, texts))
        columns[block.heading(place)] += [
            text for text in digits if not text.isdecimal() and not isinstance(text, Number)
        ]
    return settle_decimal_mark(columns)
