"""The period of each row or column of figures, and which of them are totals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from forecasting.series.tables.month_and_unit_names import Unit, unit_named, words_of
from forecasting.series.tables.period_labels import PeriodLabel
from forecasting.series.tables.time_axes import Axis, Role
from resort_core.text import keyword

_TOTAL_WORDS = """
    total totals sum average mean change ytd annual summe gesamt insgesamt zusammen durchschnitt mittel
    veränderung halbjahr jahressumme totale totali media variazione semestre totaux moyenne ensemble promedio
    totaal totalt yhteensä razem ogółem suma celkem spolu összesen skupaj ukupno toplam σύνολο всего итого
"""
_TOTALS = frozenset(map(keyword, _TOTAL_WORDS.split()))
# With this share of them blank, a label stands for the lines after it too.
_MERGED = 0.4


@dataclass
class LinePeriods:
    # By the place of the row or column. In a grid, each holds only the year or only the month.
    periods: dict[int, PeriodLabel] = field(default_factory=dict)
    # Their labels.
    totals: dict[int, str] = field(default_factory=dict)
    # The axis whose label is no period.
    unread: dict[int, Axis] = field(default_factory=dict)


def names_a_total(text: str) -> bool:
    words = words_of(text)
    return "%" in text or any(keyword(word) in _TOTALS or unit_named(word) is Unit.YEAR for word in words)


def periods_along(axes: Sequence[Axis], places: Sequence[int]) -> LinePeriods:
    found = LinePeriods()
    carried = [_carried(axis, places) for axis in axes]
    for place in places:
        period = PeriodLabel()
        for axis, labels in zip(axes, carried, strict=True):
            if place not in labels:
                found.unread[place] = axis
                break
            period = period.beside(labels[place])
        else:
            if axes and axes[0].role is Role.WHOLE and not period.is_whole:
                found.unread[place] = axes[0]
            else:
                found.periods[place] = period
    _set_totals_apart(found, axes)
    return found


def _carried(axis: Axis, places: Sequence[int]) -> dict[int, PeriodLabel]:
    """Tables write a year once, perhaps as a title, and a merged cell is in the first of its lines."""
    blanks = sum(not axis.cells[place] for place in places)
    is_merged = axis.role is Role.YEAR or blanks >= _MERGED * len(places)
    are_titles = axis.role is Role.YEAR and axis.labels.keys().isdisjoint(places)
    labels = {}
    previous: PeriodLabel | None = None
    dated = PeriodLabel()
    for place, cell in enumerate(axis.cells):
        label = axis.labels.get(place)
        if label and axis.role is Role.WHOLE and not label.spelt_date:
            label = label if label.year else _in_the_year_of(dated, label)
            dated = label
        if label or not (are_titles or (is_merged and not cell)):
            previous = label
        if previous:
            labels[place] = previous
    return labels


def _in_the_year_of(earlier: PeriodLabel, label: PeriodLabel) -> PeriodLabel:
    is_new_year = earlier.year and not earlier.is_season and (earlier.number, label.number) == (12, 1)
    year = (earlier.year or 0) + 1 if is_new_year else earlier.year
    return label._replace(year=year, is_season=earlier.is_season)


def _set_totals_apart(found: LinePeriods, axes: Sequence[Axis]) -> None:
    """A misspelt month is no total: it has no such word, and does not come back every year."""
    wordings = {place: tuple(words_of(axis.cells[place])) for place, axis in found.unread.items()}
    times = Counter(wordings.values())
    last = max(found.periods, default=0)
    for place, axis in list(found.unread.items()):
        text = axis.cells[place]
        is_a_year = any(place in other.labels and not other.labels[place].number for other in axes)
        comes_back = wordings[place] and times[wordings[place]] > 1
        is_a_closing_column = not axis.is_column and place > last and wordings[place]
        is_a_years_total = is_a_year and (not text or place in axis.labels)
        is_called_so = any(names_a_total(other.cells[place]) for other in axes)
        if is_a_years_total or comes_back or is_a_closing_column or is_called_so:
            del found.unread[place]
            found.totals[place] = text or next(other.cells[place] for other in axes if other.cells[place])
