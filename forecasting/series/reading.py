"""Series from a table: one under another with a `value` column, or side by side as Google Trends has them."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

from forecasting.methods.series.points import Points
from resort.core.errors import Refusal
from resort.core.tables.header import Header
from resort.core.tables.layout import BadCell, Column, Kind, Layout, Surroundings
from resort.core.tables.options import Options
from resort.core.tables.reader import open_table, read_table
from resort.core.text import keyword

MAX_SERIES, MAX_PERIODS = 2000, 20_000
_DATES = (
    "day,week,month,quarter,time,ds,datum,tag,woche,monat,quartal,data,giorno,settimana,mese,trimestre,"
    "jour,semaine,mois,fecha,dia,semana,mes,dag,maand,tarih,gün,hafta,ay"
)
_NUMBER = re.compile(r"\D{0,4}\d[\d\s.,'’eE+-]*\D{0,4}")
_LAYOUT = Layout(
    "Series",
    (
        Column("date", Kind.PERIOD, _DATES, required=True),
        Column("series", Kind.LABEL, "name,market,country,unique id"),
        Column("value", Kind.NUMBER, "y,wert,valore"),
    ),
    lambda number, place, record: (number, record),
)


@dataclass(frozen=True)
class FileSeries:
    points: Points
    variables: list[Points]
    # The file's own date for each period that it has.
    dates: dict[date, date]


def read_series(path: Path, options: Options, known_ahead: Collection[str] = ()) -> list[FileSeries]:
    header = open_table(path, [_LAYOUT], options)
    further = _columns_of_numbers(header)
    columns = (*_LAYOUT.columns, *(Column(heading, Kind.NUMBER) for heading in further))
    if not header.missing:
        header = replace(
            header, layout=replace(_LAYOUT, columns=columns), positions=further | header.positions
        )
    table, by_name = read_table(header, options, Surroundings()), defaultdict[str, dict[date, Any]](dict)
    for number, record in table.rows:
        rows = by_name[record.get("series") or ""]
        if "series" in record and not record["series"]:
            table.reject(number, BadCell("series", "is empty"))
        elif rows.setdefault(record["date"], record) is not record:
            table.reject(number, BadCell("date", f"{record['date']} is there twice for one series"))
    table.refuse_problems(options)
    ahead = {keyword(name) for name in known_ahead}
    if unknown := ahead - {keyword(heading) for heading in further}:
        raise Refusal(f"The file has no variable “{unknown.pop()}”. It has: {', '.join(further) or 'none'}.")
    targets, variables = (["value"], list(further)) if "value" in header.positions else (list(further), [])
    if not 1 <= len(by_name) * len(targets) <= MAX_SERIES:
        raise Refusal(f"The file must hold from 1 to {MAX_SERIES:,} series, each with a column of numbers.")
    found = []
    for name, rows in filter(lambda pair: pair[1], by_name.items()):
        explaining = [
            _points(heading, rows, heading, keyword(heading) in ahead)
            for heading in variables
            if any(row[heading] is not None for row in rows.values())
        ]
        for target in targets:
            title = (name or "value") if target == "value" else f"{name}: {target}" if name else target
            points = _points(title, rows, target, is_known_ahead=False)
            _refuse_ambiguous_gaps(points)
            days = sorted(day for day, row in rows.items() if row[target] is not None)
            found.append(FileSeries(points, explaining, dict(zip(points.values, days, strict=True))))
    return found


def _columns_of_numbers(header: Header[Any]) -> dict[str, int]:
    """The further columns, without those that hold only remarks."""
    places = {header.headings.index(heading) for heading in header.unused}
    for _, cells, _ in islice(header.grid.lines(), header.number, None):
        if not (places := {n for n in places if n >= len(cells) or not _NUMBER.fullmatch(str(cells[n]))}):
            break
    return {
        heading: n
        for n, heading in enumerate(header.headings)
        if heading in header.unused and n not in places
    }


def _points(name: str, rows: dict[date, Any], column: str, is_known_ahead: bool) -> Points:
    values = {day: row[column] for day, row in rows.items() if row[column] is not None}
    try:
        points = Points.of(name, values, is_known_ahead=is_known_ahead)
    except ValueError as error:
        raise Refusal(f"“{name}” {error}.") from None
    if len(points.starts) > MAX_PERIODS:
        raise Refusal(f"“{name}” spans more than the limit of {MAX_PERIODS:,} periods.")
    return points


def _refuse_ambiguous_gaps(points: Points) -> None:
    """Gaps are filled in, which would be wrong for a season in which the house is closed."""
    starts, frequency = points.starts, points.frequency
    if 2 * len(points.values) < len(starts):
        raise Refusal(
            f"“{points.name}” reads as a series of {frequency}s, most of which have no value. Check "
            f"its dates, and write 0 where there was nothing."
        )
    gaps = {place for place, start in enumerate(starts) if start not in points.values}
    yearly = {place for place in gaps if place + frequency.year in gaps}
    for place in sorted(yearly):
        if yearly.issuperset(range(place, place + max(frequency.year // 13, 1))):
            raise Refusal(
                f"“{points.name}” has no value from {frequency.label(starts[place])}, nor a year "
                f"later. Write 0 for a closed season."
            )
