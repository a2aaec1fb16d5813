"""Each figure of a block, read and filed under its series and its day."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cache

from forecasting.series.tables.figure_block import FigureBlock
from forecasting.series.tables.findings import BadPeriodHeading, DayTwice, EmptyDate, RowWithoutSeries
from forecasting.series.tables.flags_and_missing_figures import digits_of, read_figure
from forecasting.series.tables.month_and_unit_names import Unit
from forecasting.series.tables.period_labels import PeriodLabel
from forecasting.series.tables.series_columns import SeriesColumns
from forecasting.series.tables.sheets import Number
from resort_core.tables.cell_values import SHOWN_LENGTH, mapped_values
from resort_core.tables.date_order_and_decimal_mark import settle_date_order, settle_decimal_mark
from resort_core.tables.findings import BadRow, Finding, NotADate, Unreadable
from resort_core.tables.options import Options
from resort_core.text import spelling_key

# The names that a figure's row and its column give it. Either may be empty.
Key = tuple[str, str]
_FINEST_FIRST = (Unit.WEEK, Unit.MONTH, Unit.QUARTER)


@dataclass
class Observations:
    # A period without a value is left out.
    values: dict[Key, dict[date, float]] = field(default_factory=lambda: defaultdict(dict))
    # By the row's number, why it cannot be read.
    problems: dict[int, Finding] = field(default_factory=dict)
    # The labels of the totals that were left out.
    totals: list[str] = field(default_factory=list)


def read_observations(layout: SeriesColumns, options: Options) -> Observations:
    block = layout.block
    found = Observations(totals=[*block.rows.totals.values(), *layout.columns.totals.values()])
    found.problems = dict(_bad_labels(layout))
    order = options.date_order or _date_order(block)
    mark = options.decimal_mark or _decimal_mark(layout)
    meant = mapped_values(options, "value")
    season_start = next(label.number for label in block.timeline.axes[-1].labels.values() if _is_fine(label))

    @cache
    def day_of(period: PeriodLabel) -> date:
        # In the tourist year 2023/24 that begins in November, January is in 2024.
        if period.is_season and (period.number or 0) < (season_start or 0):
            period = period._replace(year=(period.year or 0) + 1)
        return period.first_day(order)

    @cache
    def figure_in(cell: str, is_number: bool) -> float | None:
        """`is_number` keeps a workbook's 1.234 apart from the same text."""
        return read_figure(meant.get(spelling_key(cell), cell) if meant else cell, mark)

    def reject(index: int, place: int, cause: Finding) -> None:
        found.problems.setdefault(index + 1, BadRow(index + 1, block.heading(place), cause))

    finest = _finest_units(layout)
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
            try:
                value = figure_in(row[place], isinstance(row[place], Number))
            except Unreadable as error:
                reject(index, place, error.about(row[place][:SHOWN_LENGTH]))
                continue
            try:
                day = day_of(period)
            except Unreadable as error:
                # A grid has a 53rd week in years that have none.
                if value is not None:
                    reject(index, _time_column(block, place), error.about(_label(block, index, place)))
                continue
            # A series is there even if all its figures are missing.
            values = found.values[name, layout.column_names[place]]
            if value is None:
                continue
            if day in values:
                reject(index, _time_column(block, place), DayTwice(day))
            else:
                values[day] = value
    return found


def _is_fine(label: PeriodLabel) -> bool:
    """It says more than a year."""
    return bool(label.number or label.spelt_date or label.day_of_month)


def _time_column(block: FigureBlock, place: int) -> int:
    axis = block.timeline.axes[-1]
    return axis.index if axis.is_column else place


def _label(block: FigureBlock, index: int, place: int) -> str:
    axis = block.timeline.axes[-1]
    return axis.cells[index if axis.is_column else place]


def _bad_labels(layout: SeriesColumns) -> Iterator[tuple[int, Finding]]:
    block = layout.block
    for index, axis in block.rows.unread.items():
        yield index + 1, BadRow(index + 1, block.heading(axis.index), _no_date(axis.cells[index]))
    for place, axis in layout.columns.unread.items():
        yield axis.index + 1, BadPeriodHeading(axis.index + 1, place + 1, _no_date(axis.cells[place]))
    for index in layout.unnamed_rows:
        yield index + 1, RowWithoutSeries(index + 1)


def _no_date(text: str) -> Finding:
    return NotADate(text=text[:SHOWN_LENGTH]) if text else EmptyDate()


def _finest_units(layout: SeriesColumns) -> dict[str, Unit | None]:
    """By the name of a row. Quarters among a series' months are their totals."""
    block = layout.block
    across = {period.unit for period in layout.columns.periods.values()}
    units: dict[str, set[Unit | None]] = defaultdict(lambda: set(across))
    for index, period in block.rows.periods.items():
        units[layout.row_names[index]].add(period.unit)
    return {name: _finest(given) for name, given in units.items()}


def _finest(units: set[Unit | None]) -> Unit | None:
    return next((unit for unit in _FINEST_FIRST if unit in units), None)


def _date_order(block: FigureBlock) -> str:
    axis = block.timeline.axes[-1]
    spelt = dict.fromkeys(label.spelt_date for label in axis.labels.values() if label.spelt_date)
    return settle_date_order({block.heading(_time_column(block, axis.first)): spelt})


def _decimal_mark(layout: SeriesColumns) -> str:
    block = layout.block
    columns: dict[str, list[str]] = defaultdict(list)
    for place in layout.columns.periods:
        cells = block.sheet.columns[place]
        figures = (cells[index] for index in block.rows.periods)
        texts = dict.fromkeys(cell for cell in figures if not isinstance(cell, Number))
        digits = filter(None, map(digits_of, texts))
        columns[block.heading(place)] += [
            text for text in digits if not text.isdecimal() and not isinstance(text, Number)
        ]
    return settle_decimal_mark(columns)
