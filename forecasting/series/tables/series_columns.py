"""What the columns of a block are for, and what its series are called."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from forecasting.series.tables.figure_block import FigureBlock
from forecasting.series.tables.periods_and_totals import LinePeriods, periods_along
from forecasting.series.tables.series_names import Labels, distinct, filled, names_from
from resort_core.refusals import Refusal
from resort_core.tables.header_row import heading_not_found
from resort_core.text import keyword

# The best match first.
_HEADINGS = {
    "series": "series,name,market,country,unique id,key,series key,serie,reihe,markt,herkunftsland,paese",
    "value": "value,obs value,y,wert,valore,valor,valeur,observation,osservazione",
}
# In SDMX, the format of central banks and statistical offices, every column but one holds codes.
_SDMX_HEADINGS = {"obsvalue", "timeperiod", "refdate"}
_ROW_NUMBERS = ("id", "lfdnr")
_REMARKS = ("status", "flag", "remark", "note", "comment", "bemerkung", "anmerkung", "obsconf")
# With this share of them blank, a name stands for the rows under it too.
_MERGED = 0.3


class SeriesColumns:
    """`chosen` maps "series" and "value" to the heading that the user named for them."""

    def __init__(self, block: FigureBlock, chosen: Mapping[str, str]) -> None:
        self.block = block
        self._chosen = chosen
        self._headings = [keyword(block.heading(place)) for place in range(block.width)]
        self._series_column = self._column_headed("series")
        # With one, the other columns of numbers are variables that explain it.
        self.value_column = None if block.across else self._column_headed("value")

    def _column_headed(self, name: str) -> int | None:
        if name not in self._chosen:
            taken = set(map(keyword, self._chosen.values()))
            usual = [word for word in map(keyword, _HEADINGS[name].split(",")) if word not in taken]
            return next((self._headings.index(word) for word in usual if word in self._headings), None)
        wanted = self._chosen[name]
        if wanted and keyword(wanted) not in self._headings:
            raise heading_not_found(wanted, [self.block.heading(place) for place in range(self.block.width)])
        return self._headings.index(keyword(wanted)) if wanted else None

    @cached_property
    def columns(self) -> LinePeriods:
        """Those that hold figures."""
        if self.block.across:
            return periods_along(self.block.across, self.block.numeric_columns)
        row_numbers = {place for place, heading in enumerate(self._headings) if heading in _ROW_NUMBERS}
        no_figures = self._code_columns | row_numbers
        places = [place for place in self.block.numeric_columns if place not in no_figures]
        if self.value_column is not None and self.value_column not in places:
            places.append(self.value_column)
        if not places:
            raise Refusal("file_without_figures", "The file needs a column of numbers beside its dates.")
        return periods_along([], places)

    @cached_property
    def _text_columns(self) -> list[int]:
        taken = {*self.block.time_columns, *self.block.numeric_columns, self.value_column}
        others = [place for place in range(self.block.width) if place not in taken]
        places = [place for place in others if not self._holds_remarks(place)]
        # Among the figures, a column of text holds their flags, unless nothing else names the rows.
        to_the_left = [place for place in places if place < self.block.left]
        if to_the_left or self.block.down:
            return to_the_left
        return [place for place in places if self.block.across[-1].cells[place]]

    def _holds_remarks(self, place: int) -> bool:
        return place != self._series_column and any(word in self._headings[place] for word in _REMARKS)

    @cached_property
    def _code_columns(self) -> set[int]:
        """Numbers that are labels: a region's code, or how many decimals a figure has."""
        others = [place for place in self.block.numeric_columns if place != self.value_column]
        if self.block.across:
            return set()
        if self.value_column is not None and _SDMX_HEADINGS.intersection(self._headings):
            return set(others)
        codes = {place for place in others if place == self._series_column}
        labels = [self._labels_in(place) for place in (*self._text_columns, *codes)]
        periods = list(self.block.rows.periods.values())
        no_periods = [None] * len(periods)
        # Codes stand before the figures that they label.
        figures_from = max(others, default=0) if self.value_column is None else self.value_column
        labels_end = max([*self.block.time_columns, *self._text_columns, self.value_column or 0])
        for place in others:
            own = self._labels_in(place)
            if place >= figures_from or place in codes or 2 * len(set(own.texts)) > len(periods):
                continue
            is_fixed = distinct([*labels, own], no_periods) == distinct(labels, no_periods)
            # By half or more, so that one repeated row does not turn a figure into a code.
            tells_apart = distinct([*labels, own], periods) >= 1.5 * distinct(labels, periods)
            if tells_apart or (is_fixed and place < labels_end):
                codes.add(place)
                labels.append(own)
        return codes

    def _labels_in(self, place: int) -> Labels:
        block = self.block
        cells = block.sheet.columns[place]
        texts = [cells[index] for index in block.rows.periods]
        is_series = place == self._series_column
        if "" in texts and (not is_series or texts.count("") >= _MERGED * len(texts)):
            start = max(block.heading_rows, default=-1) + 1
            spread = filled(cells[start:])
            texts = [spread[index - start] for index in block.rows.periods]
        return Labels(texts, is_kept=is_series)

    def _sections(self) -> Labels:
        """For each row, the last line above it that holds only a title."""
        titles = []
        for index, row in enumerate(self.block.sheet.rows):
            is_a_period = any(index in axis.labels for axis in self.block.down)
            titles.append("".join(row) if row.count("") == len(row) - 1 and not is_a_period else "")
        spread = filled(titles)
        return Labels([spread[index] for index in self.block.rows.periods])

    @cached_property
    def row_names(self) -> dict[int, str]:
        rows = self.block.rows.periods
        periods = list(rows.values())
        candidates = [self._labels_in(place) for place in sorted({*self._text_columns, *self._code_columns})]
        if distinct(candidates, periods) < len(periods):
            candidates.insert(0, self._sections())
        names = names_from(candidates, periods)
        # The only row of a wide table still has its name.
        if not any(names) and not self.block.down and candidates:
            names = list(candidates[-1].texts)
        return dict(zip(rows, names, strict=True))

    @cached_property
    def unnamed_rows(self) -> list[int]:
        """Those whose cell under "series" is empty."""
        if self._series_column is None:
            return []
        texts = self._labels_in(self._series_column).texts
        return [index for index, text in zip(self.block.rows.periods, texts, strict=True) if not text]

    @cached_property
    def column_names(self) -> dict[int, str]:
        block = self.block
        places = list(self.columns.periods)
        candidates = [
            Labels([axis.names.get(place, "") for place in places], is_kept=True)
            for axis in block.across
            if axis.names
        ]
        for index in block.heading_rows:
            if all(axis.index != index for axis in block.across):
                texts = filled([block.sheet.rows[index][place] for place in places])
                candidates.append(Labels(texts, is_kept=index == block.main_heading_row and not block.across))
        names = dict(zip(places, names_from(candidates, list(self.columns.periods.values())), strict=True))
        return names if block.across or len(places) == 1 else _numbered(names)


def _numbered(names: dict[int, str]) -> dict[int, str]:
    """Two columns under one heading are two series."""
    times = Counter[str]()
    numbered = {}
    for place, name in names.items():
        times[name] += 1
        numbered[place] = f"{name} ({times[name]})" if times[name] > 1 else name
        if not name:
            numbered[place] = f"Column {place + 1}"
    return numbered
