"""Which dates a year's periods may have, and the nights that they leave out."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta

from reservations.catalogue import Catalogue
from reservations.models import Season
from reservations.seasons.years import overlaps, periods_of, spans_of
from resort_core.dates import Span, nights_between
from resort_core.refusals import Refusal

MAX_PERIODS = 60
MAX_SEASONS = 20


def check_dates(year: int, name: str, nights: Span) -> None:
    """A year may begin with the winter before it, or end with the winter after it."""
    if nights.last < nights.first:
        raise Refusal(
            "season_runs_backward",
            "{name}: the last night, {last}, is before the first, {first}.",
            name=name,
            first=nights.first,
            last=nights.last,
        )
    room = Span(date(year - 1, 7, 1), date(year + 1, 6, 30))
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
    own = periods_of(catalogue.seasons, year)
    if not own:
        return []
    first = max(min(own[0].first_night, date(year, 1, 1)), since)
    last = max(date(year, 12, 31), *(period.last_night for period in own))
    return spans_of(
        night
        for night in nights_between(first, last + timedelta(1))
        if not any(period.covers(night) for period in catalogue.seasons) and catalogue.open_rooms(night)
    )
