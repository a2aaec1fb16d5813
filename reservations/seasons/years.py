"""A year's seasons. A `Season` row is one period, and the periods of one name and year are one season."""

from collections.abc import Collection, Iterable, Iterator
from datetime import date, timedelta
from itertools import combinations
from typing import NamedTuple

from reservations.models import Season
from resort_core.dates import Span


class NamedSeason(NamedTuple):
    """A line of the grid. Its periods are in order."""

    name: str
    periods: list[Season]


def in_order(periods: Iterable[Season]) -> list[Season]:
    return sorted(periods, key=lambda period: (period.first_night, period.pk or 0))


def first_and_last(periods: Collection[Season]) -> tuple[date, date]:
    return min(each.first_night for each in periods), max(each.last_night for each in periods)


def years_of(periods: Iterable[Season]) -> list[int]:
    return sorted({period.price_year for period in periods})


def periods_of(periods: Iterable[Season], year: int) -> list[Season]:
    return in_order(period for period in periods if period.price_year == year)


def seasons_of(periods: Iterable[Season], year: int) -> list[NamedSeason]:
    """In the order in which they first begin."""
    seasons: dict[str, NamedSeason] = {}
    for period in periods_of(periods, year):
        seasons.setdefault(period.name, NamedSeason(period.name, [])).periods.append(period)
    return list(seasons.values())


def season_on(periods: Iterable[Season], night: date) -> Season | None:
    """Where stored periods overlap, the one that begins first holds."""
    return next(iter(in_order(period for period in periods if period.covers(night))), None)


def periods_by_night(periods: Iterable[Season], since: date = date.min) -> dict[date, Season]:
    """As `season_on`, for all their nights from `since` on."""
    coming = [period for period in reversed(in_order(periods)) if period.last_night >= since]
    return {night: period for period in coming for night in period.nights if night >= since}


def overlaps(periods: Iterable[Season]) -> Iterator[tuple[Season, Season, Span]]:
    """Each pair that shares nights, the earlier one first."""
    for earlier, later in combinations(in_order(periods), 2):
        if later.first_night <= earlier.last_night:
            yield earlier, later, Span(later.first_night, min(earlier.last_night, later.last_night))


def spans_of(nights: Iterable[date]) -> list[Span]:
    """The runs of nights that follow each other."""
    spans: list[Span] = []
    for night in sorted(set(nights)):
        if spans and spans[-1].last == night - timedelta(1):
            spans[-1] = Span(spans[-1].first, night)
        else:
            spans.append(Span(night, night))
    return spans
