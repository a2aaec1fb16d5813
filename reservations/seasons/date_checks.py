"""Which dates a year's periods may have, and the nights that they leave out."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta

from reservations.catalogue import Catalogue
from reservations.models import Season
from reservations.seasons.years import first_and_last, overlaps, periods_by_night, periods_of, spans_of
from resort_core.dates import Span, nights_between
from resort_core.refusals import Refusal

MAX_PERIODS = 60
MAX_SEASONS = 20


def widest_year(year: int) -> Span:
    """A year may begin with the winter before it, or end with the winter after it."""
    return Span(date(year - 1, 7, 1), date(year + 1, 6, 30))


def check_dates(year: int, name: str, nights: Span) -> None:
    if nights.last < nights.first:
        raise Refusal(
            "season_runs_backward",
            "{name}: the last night, {last}, is before the first, {first}.",
            name=name,
            first=nights.first,
            last=nights.last,
        )
    room = widest_year(year)
    if nights.first < room.first or nights.last > room.last:
        raise Refusal(
            "season_outside_year",
            "{name}, {nights}, is too far from {year}. That year's seasons lie within {room}.",
            name=name,
            nights=nights,
            year=year,
            room=room,
        )


def check_year(year: int, periods: Sequence[Season], changed: Collection[Season]) -> None:
    """`periods` are those of all years. An overlap that was stored is refused only once it is touched."""
    own = periods_of(periods, year)
    if len(own) > MAX_PERIODS or len({period.name for period in own}) > MAX_SEASONS:
        raise Refusal(
            "too_many_seasons",
            "A year has at most {seasons} seasons in {periods} periods.",
            seasons=MAX_SEASONS,
            periods=MAX_PERIODS,
        )
    for earlier, later, shared in overlaps(periods):
        if earlier in changed or later in changed:
            raise Refusal(
                "seasons_overlap",
                "{one} and {other} both have {nights}. A night can be in only one season.",
                one=_named(earlier, year),
                other=_named(later, year),
                nights=shared,
            )


def _named(period: Season, year: int) -> str:
    return period.name if period.price_year == year else f"{period.name} of {period.price_year}"


def gaps(catalogue: Catalogue, year: int, since: date) -> list[Span]:
    """The coming nights on which the house is open, and which are in no season."""
    covered = periods_by_night(catalogue.seasons, since)
    return spans_of(
        night
        for night in nights_of_year(periods_of(catalogue.seasons, year), year)
        if night >= since and night not in covered and catalogue.open_rooms(night)
    )


def nights_of_year(periods: Sequence[Season], year: int) -> list[date]:
    """The calendar year, and as far as its periods reach beyond it. None, if it has no periods."""
    if not periods:
        return []
    first, last = first_and_last(periods)
    first = min(first, date(year, 1, 1))
    last = min(max(last, date(year, 12, 31)), widest_year(year).last)
    return nights_between(first, last + timedelta(1))
