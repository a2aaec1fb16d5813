"""What a portal holds or should hold: rows of values by night."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple, TypeVar

from django.db import models

# The one night of a row that holds for all nights, such as a room type's description.
UNDATED = date.max
_DAY = timedelta(1)
_Value = TypeVar("_Value")


class Topic(models.TextChoices):
    """In the order in which a portal must hear of them."""

    ROOMS = "rooms", "Room types"
    AVAILABILITY = "availability"
    RATES = "rates", "Prices and restrictions"


class Row(NamedTuple):
    """By the portal's codes. Which fields there are is the adapter's matter."""

    room: str = ""
    plan: str = ""
    field: str = ""


# None stands only in what is confirmed: the portal may hold anything there.
Value = str | int | bool | None
Grid = dict[Row, dict[date, Value]]


def ranges(values: Mapping[date, _Value]) -> Iterator[tuple[date, date, _Value]]:
    """The first and last night of each run of equal values."""
    nights = sorted(values)
    start = 0
    for index, night in enumerate(nights):
        following = nights[index + 1] if index + 1 < len(nights) else None
        if following is None or following - night != _DAY or values[following] != values[night]:
            yield nights[start], night, values[night]
            start = index + 1


def differing(grid: Grid, other: Grid) -> Grid:
    """The cells of `grid` that `other` lacks, or has otherwise."""
    found = {}
    for row, values in grid.items():
        others = other.get(row, {})
        if values != others:
            found[row] = {night: value for night, value in values.items() if others.get(night) != value}
    return {row: values for row, values in found.items() if values}


def without(grid: Grid, cells: Grid) -> Grid:
    """Whatever their values."""
    left = dict(grid)
    for row in cells.keys() & grid.keys():
        left[row] = {night: value for night, value in grid[row].items() if night not in cells[row]}
    return {row: values for row, values in left.items() if values}


def overlaid(grid: Grid, cells: Grid) -> Grid:
    return grid | {row: grid.get(row, {}) | values for row, values in cells.items()}


def merged(grids: Iterable[Grid]) -> Grid:
    whole: Grid = {}
    for grid in grids:
        for row, values in grid.items():
            whole.setdefault(row, {}).update(values)
    return whole


def known(grid: Grid) -> Grid:
    return {
        row: {night: value for night, value in values.items() if value is not None}
        for row, values in grid.items()
    }


def unknown(cells: Grid) -> Grid:
    return {row: dict.fromkeys(values) for row, values in cells.items()}


def count_cells(grid: Grid) -> int:
    return sum(map(len, grid.values()))


def nights_in(grid: Grid) -> set[date]:
    return set[date]().union(*grid.values()) - {UNDATED}


def packed(grid: Grid) -> list[Any]:
    """For a JSON column."""
    return [
        [*row, [[first.toordinal(), last.toordinal(), value] for first, last, value in ranges(values)]]
        for row, values in grid.items()
    ]


def unpacked(stored: list[Any], since: date) -> Grid:
    """Earlier nights are left out."""
    earliest = since.toordinal()
    grid: Grid = {}
    for room, plan, field, runs in stored:
        values = {
            date.fromordinal(night): value
            for first, last, value in runs
            for night in range(max(first, earliest), last + 1)
        }
        if values:
            grid[Row(room, plan, field)] = values
    return grid
