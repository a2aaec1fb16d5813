"""Finding the rows and columns of a sheet that say which period a figure belongs to."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from itertools import groupby, pairwise

from forecasting.series.tables.flags_and_missing_figures import is_figure, without_footnote
from forecasting.series.tables.month_and_unit_names import Unit, month_names, unit_named
from forecasting.series.tables.period_labels import SERIAL, PeriodLabel, label_in, season_in, split_name
from forecasting.series.tables.sheets import Sheet
from resort_core.refusals import ChoiceNeeded, Refusal
from resort_core.text import keyword

ROWS_SEARCHED = 60
_COLUMNS_SEARCHED = 60
# A title or a footnote may hold a date or two.
_FEWEST_PERIODS_BESIDE_A_GRID = 4
_CELLS_SAMPLED = 150
_DAYS_IN_A_PERIOD = (1, 7, *range(28, 32), *range(89, 93))


class Role(Enum):
    WHOLE = auto()
    YEAR = auto()
    # Months, quarters or weeks without their year.
    PART = auto()
    DAY = auto()


@dataclass(frozen=True)
class Axis:
    """A column whose labels run down, or a row whose labels run across."""

    is_column: bool
    index: int
    cells: Sequence[str]
    role: Role
    # By the place along it.
    labels: dict[int, PeriodLabel]
    # The place of a heading such as "Month".
    heading_at: int | None
    # What its cells say besides the period, as in "Arrivals 2024M01".
    names: dict[int, str] = field(default_factory=dict)

    @cached_property
    def first(self) -> int:
        return min(self.labels)

    @cached_property
    def variety(self) -> int:
        return len(set(self.labels.values()))

    @cached_property
    def is_plainly_time(self) -> bool:
        """Otherwise it may be figures that happen to look like years or months."""
        return self.heading_at is not None or not all(is_figure(self.cells[place]) for place in self.labels)

    @property
    def rank(self) -> tuple[bool, int, bool, bool, int]:
        return self.is_plainly_time, self.variety, self.heading_at is not None, self.is_column, -self.index


@dataclass(frozen=True)
class Timeline:
    """The axes that together give each figure its period."""

    axes: list[Axis]
    # Other columns of time, such as the year beside a date. They are no figures.
    repeated: set[int]


def find_timeline(sheet: Sheet, date_heading: str) -> Timeline:
    """`date_heading` is the user's choice of a column, if any."""
    months = month_names(_possible_labels(sheet))
    found = list(_axes(sheet, months, date_heading))
    chosen = [axis for axis in found if date_heading and _heading(axis) == keyword(date_heading)]
    if date_heading and not chosen:
        raise ChoiceNeeded(
            "no_dates_under_heading",
            "The file has no column “{heading}” that holds dates.",
            heading=date_heading,
            option="columns",
        )
    whole = _best(chosen or found, Role.WHOLE)
    grid = _year_and_part(found)
    if whole and (chosen or not grid or whole.variety >= _FEWEST_PERIODS_BESIDE_A_GRID):
        axes = [whole]
        if _are_days_without_a_year(whole):
            raise Refusal(
                "dates_without_year",
                "Dates such as “{example}” need their year.",
                example=whole.cells[whole.first],
            )
    elif grid:
        axes = grid
    else:
        raise _no_timeline(found)
    return Timeline(axes, {axis.index for axis in found if axis.is_column and axis.is_plainly_time})


def _possible_labels(sheet: Sheet) -> set[str]:
    texts: set[str] = set()
    for cells in (*sheet.columns[:_COLUMNS_SEARCHED], *sheet.rows[:ROWS_SEARCHED]):
        texts.update(cell for cell in cells[:2000] if len(cell) <= 40)
    return texts


def _heading(axis: Axis) -> str:
    return "" if axis.heading_at is None else keyword(axis.cells[axis.heading_at])


def _best(axes: Sequence[Axis], role: Role) -> Axis | None:
    return max((axis for axis in axes if axis.role is role), key=lambda axis: axis.rank, default=None)


def _year_and_part(found: list[Axis]) -> list[Axis]:
    part = _best(found, Role.PART)
    if not part:
        return []
    year = _best([axis for axis in found if _lies_beside(axis, part)], Role.YEAR)
    if not year:
        return []
    day = _best([axis for axis in found if axis.is_column], Role.DAY)
    return [year, part, day] if day else [year, part]


def _lies_beside(axis: Axis, part: Axis) -> bool:
    """Not among the figures, where 2010 would be a count."""
    if axis.is_column != part.is_column:
        return axis.index < part.first or axis.heading_at == part.index
    if axis.index > part.index and axis.first < part.first:
        return False
    return axis.is_column or abs(axis.index - part.index) <= 3


def _are_days_without_a_year(axis: Axis) -> bool:
    """“Jan-24” is a month, unless “Jan-25” follows it."""
    labels = [label for label, _ in groupby(axis.labels.values())]
    if any(str(label.year) in axis.cells[place] for place, label in axis.labels.items()):
        return False
    repeats = sum(bool(one.number) and one.number == later.number for one, later in pairwise(labels))
    return 2 * repeats > len(labels)


def _no_timeline(found: list[Axis]) -> Refusal:
    if any(axis.role is Role.PART and axis.is_plainly_time for axis in found):
        return Refusal(
            "periods_without_year",
            "The file's months, quarters or weeks have no year. Add a row or a column with the year.",
        )
    if any(axis.role is Role.YEAR and axis.variety > 1 for axis in found):
        return Refusal(
            "only_yearly_figures",
            "The file has only yearly figures. A series is daily, weekly, monthly or quarterly.",
        )
    return Refusal(
        "file_without_periods",
        "No column was found for date. The file needs a column or a row of periods, "
        "such as 2024-03-31, 2024-03, March 2024, 2024-Q1 or 2024-W13.",
    )


def _axes(sheet: Sheet, months: Mapping[str, int], date_heading: str) -> Iterator[Axis]:
    for index, cells in enumerate(sheet.columns[:_COLUMNS_SEARCHED]):
        if axis := _axis(cells, index, months, date_heading, is_column=True):
            yield axis
    for index, cells in enumerate(sheet.rows[:ROWS_SEARCHED]):
        if axis := _axis(cells, index, months, date_heading, is_column=False):
            yield axis
            continue
        named = {place: parts for place, cell in enumerate(cells) if (parts := split_name(cell))}
        periods = [named[place][1] if place in named else cell for place, cell in enumerate(cells)]
        if len(named) < 2:
            continue
        if axis := _axis(periods, index, months, date_heading, is_column=False):
            yield replace(axis, names={place: name for place, (name, _) in named.items()})


def _axis(
    cells: Sequence[str], index: int, months: Mapping[str, int], date_heading: str, *, is_column: bool
) -> Axis | None:
    heading_at, unit = _find_heading(cells, months, date_heading)
    labels = _labels(cells, 0 if heading_at is None else heading_at + 1, months, unit)
    role = _role(cells, labels, unit) if labels else None
    if not role:
        return None
    return Axis(is_column, index, cells, role, _with_units(cells, labels, unit, role), heading_at)


def _find_heading(
    cells: Sequence[str], months: Mapping[str, int], date_heading: str
) -> tuple[int | None, Unit | None]:
    """It comes before the labels. After them, "Year" heads a total."""
    found: tuple[int | None, Unit | None] = None, None
    labels_passed = 0
    for place, cell in enumerate(cells[:ROWS_SEARCHED]):
        # Single letters such as M and Q are codes.
        unit = unit_named(without_footnote(cell)) if len(cell) > 1 else None
        if date_heading and keyword(cell) == keyword(date_heading):
            return place, unit or Unit.ANY
        if unit and not labels_passed:
            found = place, unit
        elif unit and not found[1]:
            # What came before was a date in the title.
            return place, unit
        labels_passed += bool(label_in(cell, months, found[1]))
        if labels_passed > 2:
            break
    return found


def _labels(
    cells: Sequence[str], start: int, months: Mapping[str, int], heading: Unit | None
) -> dict[int, PeriodLabel]:
    """None at all for a line of figures, of which some look like a year or a month."""
    distinct = list(dict.fromkeys(cells[start:]))
    if not any(label_in(cell, months, heading) or season_in(cell) for cell in distinct[:_CELLS_SAMPLED]):
        return {}
    read = {cell: label for cell in distinct if (label := label_in(cell, months, heading))}
    seasons = {cell: label for cell in distinct if (label := season_in(cell))}
    # 2011/12 alone is a December. From 2012/13 on, the second part can be no month.
    has_sure_season = any((label.year or 0) % 100 > 11 for label in seasons.values())
    if has_sure_season and len(seasons) * 2 > len(read):
        read |= seasons
    bare = {cell for cell, label in read.items() if not label.year and is_figure(cell) and not label.is_whole}
    # Beside labels that say more, a plain 7 is a figure.
    if any(label.is_whole or label.unit for cell, label in read.items() if cell not in bare):
        read = {cell: label for cell, label in read.items() if cell not in bare}
    labels = {place: read[cell] for place, cell in enumerate(cells) if place >= start and cell in read}
    figures = sum(is_figure(cell) for cell in cells[start:] if cell not in read)
    return labels if len(labels) >= 4 * figures else {}


def _role(cells: Sequence[str], labels: dict[int, PeriodLabel], heading: Unit | None) -> Role | None:
    in_order = [label for label, _ in groupby(labels.values())]
    finer = {label for label in in_order if label.number or label.spelt_date}
    if not finer:
        years = [label.year or 0 for label in in_order]
        return Role.YEAR if heading or _counts_on(years) else None
    is_in_figures = all(is_figure(cells[place]) for place in labels)
    if all(SERIAL.fullmatch(label.spelt_date) for label in finer):
        days = [int(label.spelt_date[:5] or 0) for label in in_order]
        return Role.WHOLE if _counts_on(days, _DAYS_IN_A_PERIOD) else None
    if any(label.is_whole for label in finer):
        return Role.WHOLE if len(finer) > 1 or heading else None
    numbers = [label.number or 0 for label in in_order]
    if in_order[0].year:
        # A year, and under it its months.
        return Role.WHOLE if len(finer) > 1 and _counts_on(numbers) else None
    if heading is Unit.DAY and is_in_figures:
        return Role.DAY
    if heading in (Unit.MONTH, Unit.QUARTER, Unit.WEEK):
        return Role.PART
    if all(label.unit for label in finer):
        return Role.PART if len(finer) > 1 else None
    is_a_count = len(finer) >= 4 and _counts_on(numbers)
    return Role.PART if is_a_count else None


def _counts_on(numbers: list[int], usual: tuple[int, ...] = (1,)) -> bool:
    """Most steps, up or down, are of a usual size."""
    steps = [abs(later - earlier) for earlier, later in pairwise(numbers)]
    return sum(step in usual for step in steps) >= 0.55 * len(steps)


def _with_units(
    cells: Sequence[str], labels: dict[int, PeriodLabel], heading: Unit | None, role: Role
) -> dict[int, PeriodLabel]:
    """Settles what the numbers count where the cells do not say."""
    if role is Role.DAY:
        return {place: PeriodLabel(day_of_month=label.number) for place, label in labels.items()}
    labels = _with_dutch_quarters(labels)
    open_places = [place for place, label in labels.items() if label.number and not label.unit]
    numbers = {labels[place].number or 0 for place in open_places}
    unit: Unit | None
    if heading in (Unit.WEEK, Unit.MONTH):
        unit = heading
    elif max(numbers, default=0) <= 4 and (
        heading is Unit.QUARTER or _are_quarters(cells, labels, open_places)
    ):
        unit = Unit.QUARTER
    else:
        unit = Unit.WEEK if len(numbers) > 24 else Unit.MONTH
    return labels | {place: labels[place]._replace(unit=unit) for place in open_places}


def _with_dutch_quarters(labels: dict[int, PeriodLabel]) -> dict[int, PeriodLabel]:
    """KW is a week in German. It is the Dutch "kwartaal" if it ends at 4, year after year or among months."""
    weeks = {place: label for place, label in labels.items() if label.unit is Unit.WEEK}
    if any((label.number or 0) > 4 for label in weeks.values()):
        return labels
    has_months = any(label.unit is Unit.MONTH for label in labels.values())
    if not has_months and len({label.year for label in weeks.values()}) < 2:
        return labels
    return labels | {place: label._replace(unit=Unit.QUARTER) for place, label in weeks.items()}


def _are_quarters(cells: Sequence[str], labels: dict[int, PeriodLabel], places: list[int]) -> bool:
    """1 to 4 and no further, in a grid or over several years. Written as 01 to 04, they are months."""
    years = {labels[place].year for place in places}
    fourths = [place for place in places if labels[place].number == 4]
    if not fourths or "04" in cells[fourths[0]].replace(str(labels[fourths[0]].year), ""):
        return False
    return years == {None} or len(years) > 1
