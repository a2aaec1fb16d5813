"""The series in a file, whichever way its table is laid out."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from forecasting.methods.series.points import Points
from forecasting.series.gaps import settle_gaps
from forecasting.series.tables.axes import find_timeline
from forecasting.series.tables.block import Block
from forecasting.series.tables.layout import SeriesLayout
from forecasting.series.tables.observations import Key, Readings, read_figures
from forecasting.series.tables.sheets import sheets_of
from resort_core.refusals import ChoiceNeeded, Refusal
from resort_core.tables.options import Options
from resort_core.text import keyword, plural

MAX_SERIES = 2000
MAX_PERIODS = 20_000
# The name of a series whose file gives it none.
UNNAMED = "value"
_COLUMNS = ("date", "series", "value")
_PROBLEMS_LISTED = 20
_EXAMPLES = 4


@dataclass(frozen=True)
class FileSeries:
    points: Points
    variables: list[Points]
    # The file's own date for each period that it has.
    dates: dict[date, date]


@dataclass(frozen=True)
class SeriesFile:
    series: list[FileSeries]
    # Sentences on what was left out.
    notes: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[FileSeries]:
        return iter(self.series)


def read_series(
    path: Path, options: Options, known_ahead: Collection[str] = (), *, gaps: str = ""
) -> SeriesFile:
    """`gaps` is one of `GAPS`, and is asked for where it matters."""
    if unknown := (set(options.columns) | set(options.values)) - set(_COLUMNS):
        raise Refusal(f"There is no column “{unknown.pop()}” to fill. There are: {', '.join(_COLUMNS)}.")
    layout = SeriesLayout(_find_block(path, options), options.columns)
    readings = read_figures(layout, options)
    problems = [readings.problems[number] for number in sorted(readings.problems)]
    _refuse_problems(problems, "row", options, can_skip=any(readings.values.values()))
    targets = _targets(layout, readings)
    if len(targets) > 3 and 2 * sum(len(readings.values[key]) == 1 for key in targets) > len(targets):
        raise Refusal("This reads as a list of single records. A series has one figure for each period.")
    if len(targets) > MAX_SERIES:
        raise Refusal(f"The file has more than the limit of {MAX_SERIES:,} series.")
    variables = _variables(layout, known_ahead)
    found = []
    too_short = []
    irregular = []
    for key, name in targets.items():
        values = readings.values[key]
        if len(values) < 2:
            too_short.append(name)
            continue
        try:
            points = _points(name, values)
            explaining = [
                replace(_points(heading, readings.values[key[0], heading]), is_known_ahead=is_ahead)
                for heading, is_ahead in variables.items()
                if readings.values[key[0], heading]
            ]
        except Refusal as refusal:
            irregular.append(str(refusal))
            continue
        dates = dict(zip(points.values, sorted(values), strict=True))
        found.append(FileSeries(settle_gaps(points, gaps), explaining, dates))
    _refuse_problems(irregular, "series", options, can_skip=bool(found))
    if not found:
        raise Refusal(f"“{next(iter(too_short), UNNAMED)}” has fewer than two values.")
    notes = [
        _listed("Left out, because they are totals or no periods", readings.totals),
        _listed("Left out, because they have fewer than two values", too_short),
        *(f"Left out: {problem}" for problem in (problems + irregular)[:_PROBLEMS_LISTED]),
    ]
    return SeriesFile(found, list(filter(None, notes)))


def _find_block(path: Path, options: Options) -> Block:
    blocks = []
    refusals = []
    for sheet in sheets_of(path, options):
        try:
            timeline = find_timeline(sheet, options.columns.get("date", ""))
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            blocks.append(Block(sheet, timeline))
    # A sheet of notes may hold a date or two.
    blocks = [block for block in blocks if block.timeline.axes[-1].variety > 3] or blocks
    if len(blocks) > 1:
        names = tuple(block.sheet.name for block in blocks)
        raise ChoiceNeeded(
            "More than one sheet holds series. Choose one at a time.", option="sheet", choices=names
        )
    if not blocks:
        raise refusals[0] if refusals else Refusal("The file holds no table.")
    return blocks[0]


def _refuse_problems(problems: list[str], what: str, options: Options, *, can_skip: bool) -> None:
    if not problems or (can_skip and options.skip_bad_rows):
        return
    count = plural(len(problems), what, "series" if what == "series" else "")
    lines = [f"{count} cannot be read.", *problems[:_PROBLEMS_LISTED]]
    if len(problems) > _PROBLEMS_LISTED:
        lines.append(f"…and {len(problems) - _PROBLEMS_LISTED:,} more.")
    message = "\n".join(lines)
    raise ChoiceNeeded(message, option="skip_bad_rows") if can_skip else Refusal(message)


def _targets(layout: SeriesLayout, readings: Readings) -> dict[Key, str]:
    """The series that the file is about, with their names."""
    if layout.value_column is None:
        return {key: ": ".join(filter(None, key)) or UNNAMED for key in readings.values}
    heading = layout.column_names[layout.value_column]
    return {key: key[0] or UNNAMED for key in readings.values if key[1] == heading}


def _variables(layout: SeriesLayout, known_ahead: Collection[str]) -> dict[str, bool]:
    """Their headings, and whether each is known ahead."""
    headings = [name for place, name in layout.column_names.items() if place != layout.value_column]
    ahead = {keyword(name) for name in known_ahead}
    if unknown := ahead - set(map(keyword, headings)):
        listed = ", ".join(dict.fromkeys(filter(None, headings))) or "none"
        raise Refusal(f"The file has no variable “{unknown.pop()}”. It has: {listed}.")
    return {} if layout.value_column is None else {name: keyword(name) in ahead for name in headings}


def _points(name: str, values: dict[date, float]) -> Points:
    try:
        points = Points.of(name, values)
    except ValueError as error:
        raise Refusal(f"“{name}” {error}.") from None
    if max(values) >= points.frequency.after(min(points.values), MAX_PERIODS):
        raise Refusal(f"“{name}” spans more than the limit of {MAX_PERIODS:,} periods.")
    return points


def _listed(words: str, labels: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(labels))
    listed = ", ".join(f"“{label}”" for label in distinct[:_EXAMPLES])
    more = f" and {len(distinct) - _EXAMPLES:,} more" if len(distinct) > _EXAMPLES else ""
    return f"{words}: {listed}{more}." if distinct else ""
