"""Where a sheet's figures are, and how their columns are headed."""

from collections.abc import Sequence
from functools import cached_property

from forecasting.series.tables.flags_and_missing_figures import is_figure, is_missing
from forecasting.series.tables.periods_and_totals import LinePeriods, names_a_total, periods_along
from forecasting.series.tables.sheets import Sheet
from forecasting.series.tables.time_axes import Axis, Role, Timeline
from resort_core.tables.csv_and_workbooks import no_rows


class FigureBlock:
    def __init__(self, sheet: Sheet, timeline: Timeline) -> None:
        self.sheet = sheet
        self.timeline = timeline
        self.down = [axis for axis in timeline.axes if axis.is_column]
        self.across = [axis for axis in timeline.axes if not axis.is_column]
        self.width = len(sheet.columns)

    @cached_property
    def top(self) -> int:
        """The first row of figures."""
        below_axes = max((axis.index + 1 for axis in self.across), default=0)
        if not self.down:
            places = self.across[-1].labels
            for index, row in enumerate(self.sheet.rows[below_axes:], start=below_axes):
                if any(row[place] and (is_figure(row[place]) or is_missing(row[place])) for place in places):
                    return index
            raise no_rows()
        top = max(self.down[-1].first, below_axes)
        # A year's total or a mistyped date may come before the first good one.
        while top > below_axes and any(self._is_dated(axis, top - 1) for axis in self.down):
            top -= 1
        return top

    def _is_dated(self, axis: Axis, index: int) -> bool:
        others = (cell for place, cell in enumerate(self.sheet.rows[index]) if place != axis.index)
        return axis.cells[index][:1].isdecimal() and any(map(is_figure, others))

    @cached_property
    def left(self) -> int:
        """Where periods run across, their first column. Otherwise labels may stand anywhere."""
        return min((axis.first for axis in self.across), default=self.width)

    @cached_property
    def time_columns(self) -> set[int]:
        """Not one that has years only as titles between its names."""
        return {axis.index for axis in self.down if not self._holds_titles(axis)}

    def _holds_titles(self, axis: Axis) -> bool:
        rows = (self.sheet.rows[index] for index in axis.labels)
        return axis.role is Role.YEAR and all(sum(map(bool, row)) == 1 for row in rows)

    @cached_property
    def numeric_columns(self) -> list[int]:
        labelled = self.down[-1].labels if not self.across else range(len(self.sheet.rows))
        rows = [index for index in labelled if index >= self.top]
        if self.across:
            places = set(range(self.left, self.width))
        else:
            places = set(range(self.width)) - self.timeline.repeated
        return [place for place in sorted(places - self.time_columns) if self._is_numeric(place, rows)]

    def _is_numeric(self, place: int, rows: Sequence[int]) -> bool:
        if self.across and place in self.across[-1].labels:
            return True
        cells = self.sheet.columns[place]
        distinct = {cells[index] for index in rows}
        given = [cell for cell in distinct if not is_missing(cell)]
        return bool(given) and 2 * sum(map(is_figure, given)) >= len(given)

    @cached_property
    def rows(self) -> LinePeriods:
        places = [index for index in range(self.top, len(self.sheet.rows)) if self._has_figures(index)]
        found = periods_along(self.down, places)
        for index in list(found.unread):
            words = (cell for cell in self.sheet.rows[index] if not is_figure(cell))
            if total := next(filter(names_a_total, words), None):
                del found.unread[index]
                found.totals[index] = total
        return found

    def _has_figures(self, index: int) -> bool:
        """Not a footnote, nor the headings once more."""
        row = self.sheet.rows[index]
        for axis in self.across:
            if all(row[place] == axis.cells[place] for place in axis.labels):
                return False
        if not self.across and index in self.down[-1].labels:
            return True
        if any(is_figure(row[place]) for place in self.numeric_columns):
            return True
        # A series of a wide table may have nothing but marks for missing figures.
        return not self.down and sum(map(bool, row)) > 2 and all(map(is_missing, row[self.left :]))

    @cached_property
    def heading_rows(self) -> list[int]:
        """Those right above the figures, without titles."""
        places = self.numeric_columns or range(self.width)
        rows: list[int] = []
        for index in reversed(range(self.top)):
            row = self.sheet.rows[index]
            heads_the_time = any(axis.heading_at == index for axis in self.down)
            # A lone cell in the first column is a title.
            if heads_the_time or (any(row[place] for place in places) and any(row[1:])):
                rows.insert(0, index)
            elif rows:
                break
        return rows

    @cached_property
    def main_heading_row(self) -> int | None:
        """The one that heads the periods too, or else the one that tells most columns apart."""
        for axis in reversed(self.down):
            if axis.heading_at is not None and axis.heading_at in self.heading_rows:
                row = self.sheet.rows[axis.heading_at]
                if not self.numeric_columns or any(row[place] for place in self.numeric_columns):
                    return axis.heading_at

        def variety(index: int) -> int:
            return len({self.sheet.rows[index][place] for place in self.numeric_columns} - {""})

        return max(self.heading_rows, key=variety, default=None)

    def heading(self, place: int) -> str:
        main = self.main_heading_row
        heading = "" if main is None else self.sheet.rows[main][place]
        return heading or f"Column {place + 1}"
