"""The series in a file, whichever way its table is laid out."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from forecasting.methods.series.points import Points
from forecasting.series.gap_question import settle_gaps
from forecasting.series.tables.figure_block import FigureBlock
from forecasting.series.tables.findings import SeriesIrregular, SeriesTooLong, SeriesTooShort
from forecasting.series.tables.observations import Key, Observations, read_observations
from forecasting.series.tables.series_columns import SeriesColumns
from forecasting.series.tables.sheets import sheets_of
from forecasting.series.tables.time_axes import find_timeline
from resort_core.phrases import Phrase
from resort_core.refusals import ChoiceNeeded, Refusal
from resort_core.tables.bad_rows import PROBLEMS_LISTED, in_row_order, refuse_bad_rows, refuse_unless_skipped
from resort_core.tables.csv_and_workbooks import no_table
from resort_core.tables.findings import Finding, Quoted
from resort_core.tables.header_row import no_column_to_fill
from resort_core.tables.options import Options
from resort_core.text import keyword

MAX_SERIES = 2000
MAX_PERIODS = 20_000
# The name of a series whose file gives it none.
UNNAMED = "value"
_COLUMNS = ("date", "series", "value")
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
    left_out: list[Phrase] = field(default_factory=list)

    def __iter__(self) -> Iterator[FileSeries]:
        return iter(self.series)

    @property
    def notes(self) -> list[str]:
        return [str(phrase) for phrase in self.left_out]


class _BadSeries(Exception):
    def __init__(self, problem: Finding) -> None:
        self.problem = problem


def read_series(
    path: Path, options: Options, known_ahead: Collection[str] = (), *, gaps: str = ""
) -> SeriesFile:
    """`gaps` is one of `GAPS`, and is asked for where it matters."""
    if unknown := (set(options.columns) | set(options.values)) - set(_COLUMNS):
        raise no_column_to_fill(unknown.pop(), _COLUMNS)
    layout = SeriesColumns(_find_block(path, options), options.columns)
    observations = read_observations(layout, options)
    refuse_bad_rows(observations.problems, options, has_good_rows=any(observations.values.values()))
    targets = _targets(layout, observations)
    _check_targets(targets, observations)
    variables = _variables(layout, known_ahead)
    found = []
    too_short = []
    bad_series = []
    for key, name in targets.items():
        if len(observations.values[key]) < 2:
            too_short.append(name)
            continue
        try:
            found.append(_series(name, key, observations, variables, gaps))
        except _BadSeries as bad:
            bad_series.append(bad.problem)
    if bad_series:
        heading = Phrase("{count:,} series cannot be read.", count=len(bad_series))
        refuse_unless_skipped(heading, bad_series, options, can_skip=bool(found))
    if not found:
        name = next(iter(too_short), UNNAMED)
        raise Refusal("series_too_short", "{problem}", problem=SeriesTooShort(name))
    problems = [*in_row_order(observations.problems), *bad_series]
    return SeriesFile(found, _left_out(observations.totals, too_short, problems))


def _series(
    name: str, key: Key, observations: Observations, variables: dict[str, bool], gaps: str
) -> FileSeries:
    values = observations.values[key]
    points = _points(name, values)
    row_name, _ = key
    explaining = []
    for heading, is_known_ahead in variables.items():
        if figures := observations.values[row_name, heading]:
            explaining.append(replace(_points(heading, figures), is_known_ahead=is_known_ahead))
    dates = dict(zip(points.values, sorted(values), strict=True))
    return FileSeries(settle_gaps(points, gaps), explaining, dates)


def _find_block(path: Path, options: Options) -> FigureBlock:
    blocks = []
    refusals = []
    for sheet in sheets_of(path, options):
        try:
            timeline = find_timeline(sheet, options.columns.get("date", ""))
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            blocks.append(FigureBlock(sheet, timeline))
    # A sheet of notes may hold a date or two.
    blocks = [block for block in blocks if block.timeline.axes[-1].variety > 3] or blocks
    if len(blocks) > 1:
        names = tuple(block.sheet.name for block in blocks)
        raise ChoiceNeeded(
            "several_sheets_with_series",
            "More than one sheet holds series. Choose one at a time.",
            option="sheet",
            choices=names,
        )
    if not blocks:
        raise refusals[0] if refusals else no_table()
    return blocks[0]


def _targets(layout: SeriesColumns, observations: Observations) -> dict[Key, str]:
    """The series that the file is about, with their names."""
    if layout.value_column is None:
        return {key: ": ".join(filter(None, key)) or UNNAMED for key in observations.values}
    heading = layout.column_names[layout.value_column]
    return {key: key[0] or UNNAMED for key in observations.values if key[1] == heading}


def _check_targets(targets: dict[Key, str], observations: Observations) -> None:
    with_one_value = sum(len(observations.values[key]) == 1 for key in targets)
    if len(targets) > 3 and with_one_value > len(targets) / 2:
        raise Refusal(
            "list_of_records",
            "This reads as a list of single records. A series has one figure for each period.",
        )
    if len(targets) > MAX_SERIES:
        raise Refusal(
            "file_of_too_many_series", "The file has more than the limit of {most:,} series.", most=MAX_SERIES
        )


def _variables(layout: SeriesColumns, known_ahead: Collection[str]) -> dict[str, bool]:
    """Their headings, and whether each is known ahead."""
    headings = [name for place, name in layout.column_names.items() if place != layout.value_column]
    ahead = {keyword(name) for name in known_ahead}
    if unknown := ahead - set(map(keyword, headings)):
        raise Refusal(
            "variable_not_in_file",
            "The file has no variable “{name}”. It has: {variables}.",
            name=unknown.pop(),
            variables=list(dict.fromkeys(filter(None, headings))) or Phrase("none"),
        )
    return {} if layout.value_column is None else {name: keyword(name) in ahead for name in headings}


def _points(name: str, values: dict[date, float]) -> Points:
    if len(values) < 2:
        raise _BadSeries(SeriesTooShort(name))
    try:
        points = Points.of(name, values)
    except ValueError:
        raise _BadSeries(SeriesIrregular(name)) from None
    if max(values) >= points.frequency.after(min(points.values), MAX_PERIODS):
        raise _BadSeries(SeriesTooLong(name, MAX_PERIODS))
    return points


def _left_out(totals: list[str], too_short: list[str], problems: list[Finding]) -> list[Phrase]:
    notes = []
    if totals:
        notes.append(
            Phrase("Left out, because they are totals or no periods: {labels}.", labels=_examples(totals))
        )
    if too_short:
        notes.append(
            Phrase("Left out, because they have fewer than two values: {names}.", names=_examples(too_short))
        )
    return notes + [Phrase("Left out: {problem}", problem=each) for each in problems[:PROBLEMS_LISTED]]


def _examples(labels: Iterable[str]) -> Phrase:
    distinct = list(dict.fromkeys(labels))
    first = [Quoted(label) for label in distinct[:_EXAMPLES]]
    if more := len(distinct) - len(first):
        return Phrase("{examples} and {count:,} more", examples=first, count=more)
    return Phrase("{examples}", examples=first)
