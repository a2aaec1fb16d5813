"""Storing uploaded series."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from django.db import transaction

from forecasting.audit_events import SeriesUploaded
from forecasting.methods.series.points import Points
from forecasting.models import Series
from forecasting.series.file_reader import UNNAMED, FileSeries
from resort_core import audit
from resort_core.models import User
from resort_core.refusals import ChoiceNeeded, Refusal

MAX_STORED = 500
_LONGEST_NAME = 200


class Stored(NamedTuple):
    series: Series
    outcome: Literal["added", "replaced", "unchanged"]


@transaction.atomic
def store_series(
    found: list[FileSeries],
    *,
    kind: str,
    is_known_ahead: bool,
    replaces: bool | None,
    user: User,
    unnamed: str = UNNAMED,
) -> list[Stored]:
    """All or nothing. A series is replaced whole: two Google Trends exports have different scales.

    `replaces` says what becomes of another series of the same name; with None the user is asked.
    `unnamed` is the name for a series that has none in its file.
    """
    stored: list[Stored] = []
    for points in _with_variables(found, unnamed):
        values = {day.isoformat(): value for day, value in points.values.items()}
        is_unnamed = points.name == UNNAMED
        name = (unnamed if is_unnamed else points.name)[:_LONGEST_NAME]
        taken = {each.series.name for each in stored}
        series = _row_for(name, values, taken, replaces=replaces, is_unnamed=is_unnamed)
        if series.values == values and not replaces:
            stored.append(Stored(series, "unchanged"))
            continue
        stored.append(Stored(series, "replaced" if series.pk else "added"))
        series.kind = kind
        series.is_known_ahead = is_known_ahead
        series.frequency = points.frequency
        series.first = min(points.values)
        series.last = max(points.values)
        series.values = values
        series.save()
        audit.record(series, SeriesUploaded(), user=user)
        if Series.objects.count() > MAX_STORED:
            raise Refusal("too_many_series", "At most {most} series can be stored.", most=MAX_STORED)
    return stored


def _row_for(
    name: str, values: dict[str, float], taken: set[str], *, replaces: bool | None, is_unnamed: bool
) -> Series:
    """The stored series that these values belong in, or a new one under a free name."""
    number = 1
    while True:
        candidate = name if number == 1 else f"{name} ({number})"
        number += 1
        if candidate in taken:
            continue
        known = Series.objects.filter(name=candidate).first()
        if not known:
            return Series(name=candidate)
        if known.values == values:
            return known
        # Many downloads are called data.csv, so there only the figures can show a newer edition.
        if replaces is False or (is_unnamed and not _mostly_agree(known.values, values)):
            continue
        if replaces:
            return known
        raise ChoiceNeeded(
            "series_exists",
            "There is a series “{name}” already, with other figures.",
            name=known.name,
            option="replaces",
        )


def _mostly_agree(old: dict[str, float], new: dict[str, float]) -> bool:
    shared = old.keys() & new.keys()
    return 2 * sum(old[day] == new[day] for day in shared) > len(shared)


def _with_variables(found: list[FileSeries], unnamed: str) -> Iterator[Points]:
    """A variable that is the same for all the file's series is stored once."""
    shared = [each for each in found[0].variables if all(each in other.variables for other in found)]
    for series in found:
        yield series.points
        owner = unnamed if series.points.name == UNNAMED else series.points.name
        for variable in series.variables:
            if variable not in shared:
                yield replace(variable, name=f"{owner}: {variable.name}")
    yield from shared
