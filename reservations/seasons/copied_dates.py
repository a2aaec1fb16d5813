"""Where a year's periods fall in the next year, and which feasts then land in another season."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta

from dateutil.easter import easter

from reservations.models import Season
from reservations.seasons.years import periods_of, season_on
from resort_core.dates import YEAR, Span
from resort_core.phrases import Phrase

_DAY = timedelta(1)


def weeks_in(year: int) -> int:
    """Moving by these keeps each calendar week's number, so that dates do not drift over the years."""
    return date(year, 12, 28).isocalendar().week


def moved_dates(periods: Sequence[Season], year: int, weeks: int) -> dict[Season, Span]:
    """Each period of that year with its nights in the next. `periods` are those of all years."""
    own = periods_of(periods, year)
    if not own:
        return {}
    shift = timedelta(weeks=weeks)
    start = own[0].first_night
    end = max(period.last_night for period in own) + _DAY
    # The copy has the nights from `earliest` until the day before `latest`.
    earliest = max(end, start + shift)
    if end - start >= YEAR:
        # A house that has a season for every night gets no hole between its years.
        earliest = end
    latest = _moved_edge(end, shift)
    if following := periods_of(periods, year + 2):
        latest = min(latest, following[0].first_night)
    moved = {}
    for period in own:
        first = earliest if period.first_night == start else max(period.first_night + shift, earliest)
        after = latest if period.last_night + _DAY == end else min(period.last_night + _DAY + shift, latest)
        if first < after:
            moved[period] = Span(first, after - _DAY)
    return moved


def _moved_edge(edge: date, shift: timedelta) -> date:
    """A year that is cut off at New Year is so again."""
    return edge.replace(year=edge.year + 1) if (edge.month, edge.day) == (1, 1) else edge + shift


def _feasts(year: int) -> dict[str, date]:
    sunday = easter(year)
    return {
        "Epiphany": date(year, 1, 6),
        "Shrove Tuesday": sunday - timedelta(47),
        "Easter Sunday": sunday,
        "Whit Sunday": sunday + timedelta(49),
        "Ferragosto": date(year, 8, 15),
        "Christmas Eve": date(year, 12, 24),
        "New Year's Eve": date(year, 12, 31),
    }


def stray_feasts(periods: Sequence[Season], year: int, moved: Mapping[Season, Span]) -> Iterator[Phrase]:
    """Feasts keep their date or follow the moon, so they do not move by whole weeks."""
    copies = [Season(name=old.name, first_night=new.first, last_night=new.last) for old, new in moved.items()]
    own = periods_of(periods, year)
    for feast_year in (year - 1, year, year + 1):
        next_feasts = _feasts(feast_year + 1)
        for feast, day in _feasts(feast_year).items():
            was = season_on(own, day)
            now = season_on([*copies, *own], next_feasts[feast])
            if was and (not now or now.name != was.name):
                yield Phrase(
                    "{feast} is on {day}, in {season}. The year before, it was in {earlier}.",
                    feast=feast,
                    day=next_feasts[feast],
                    season=now or Phrase("no season"),
                    earlier=was,
                )
