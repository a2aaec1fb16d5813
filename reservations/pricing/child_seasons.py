"""Children's prices by season: as the set-up has them today, and the part that a stay keeps."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from reservations.catalogue import Catalogue
from reservations.models import ChildBand
from reservations.pricing.child_and_per_person_prices import Payer
from reservations.seasons.years import in_order


class ChildSeason(NamedTuple):
    """What children of those ages pay on those nights. Stays store these as rows."""

    first_night: date
    last_night: date
    from_age: int
    up_to_age: int
    percent: Decimal
    amount: Decimal | None

    @property
    def payer(self) -> Payer:
        return Payer(self.percent / 100, self.amount)

    def covers(self, night: date, age: int) -> bool:
        return self.first_night <= night <= self.last_night and self.from_age <= age <= self.up_to_age


ChildSeasons = tuple[ChildSeason, ...]


def with_lowest_ages(bands: Sequence[ChildBand]) -> Iterator[tuple[int, ChildBand]]:
    """Each band begins where the younger one ends."""
    return zip([0, *(band.up_to_age + 1 for band in bands)], bands, strict=False)


def child_seasons(bands: Sequence[ChildBand], catalogue: Catalogue) -> ChildSeasons:
    """In the order of the seasons, because the first holds where two overlap."""
    if not catalogue.child_prices:
        return ()
    rows = []
    for season in in_order(catalogue.seasons):
        nights = (season.first_night, season.last_night)
        for from_age, band in with_lowest_ages(bands):
            if price := catalogue.child_prices.get((band.pk, season.name, season.price_year)):
                percent = band.percent if price.percent is None else price.percent
                rows.append(ChildSeason(*nights, from_age, band.up_to_age, percent, price.amount))
    return tuple(rows)


def seasons_of_stay(
    days: Sequence[date], todays: ChildSeasons, had: Sequence[date] = (), booked: ChildSeasons = ()
) -> ChildSeasons:
    """The days that it `had` keep what was booked, and the others take today's prices, as their rate does."""
    first = days[0]
    last = days[-1]
    if not had:
        return _within(todays, first, last)
    earlier = _within(todays, first, min(last, had[0] - timedelta(1)))
    later = _within(todays, max(first, had[-1] + timedelta(1)), last)
    return earlier + _within(booked, max(first, had[0]), min(last, had[-1])) + later


def _within(seasons: Iterable[ChildSeason], first: date, last: date) -> ChildSeasons:
    return tuple(
        season._replace(first_night=max(season.first_night, first), last_night=min(season.last_night, last))
        for season in seasons
        if first <= last and season.first_night <= last and first <= season.last_night
    )
