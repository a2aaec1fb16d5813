"""The count as tables: by residence, by day, and by both."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from functools import cache
from typing import NamedTuple

from billing.reports.table import Column, ReportTable
from compliance.guest_statistics.daily_count import Day, Movement
from compliance.guest_statistics.groups import Groups
from compliance.guest_statistics.provinces import provinces
from compliance.guest_statistics.residences import Residence, split_countries
from compliance.police.states import ITALY
from resort_core.text import keyword

_RESIDENCE = (Column("Residence"), Column("Code"))
_IN_A_PERIOD = (Column("Arrivals", "count"), Column("Departures", "count"), Column("Nights", "count"))
_ON_A_DAY = (Column("The night before", "count"), *_IN_A_PERIOD)
_WHO_COUNTS = (
    "Persons of any age who checked in, by where they live and by their own arrival and departure. "
    "A night belongs to the day of its evening. Day use is left out."
)
_CORRECTIONS = (
    "A correction changes the night that it is about. The city tax return and the reports have it on the "
    "day that it was made, so their nights can differ."
)


class _Row(NamedTuple):
    """Rows are sorted as these are."""

    rank: int
    sort_name: str
    name: str
    code: str


class Tables:
    def __init__(self, days: Sequence[Day], hotel_country: str, groups: Groups) -> None:
        self._days = days
        self._hotel_country = hotel_country
        self._groups = groups
        self._group_of = {country: name for name, countries in groups.items() for country in countries}
        self._row = cache(self._row_of)

    def by_residence(self, *, joins_provinces: bool = False) -> ReportTable:
        sums = self._by_row(self._days, joins_provinces)
        rows = [[row.name, row.code, *astuple(movement)[1:]] for row, movement in sums]
        return ReportTable([*_RESIDENCE, *_IN_A_PERIOD], rows, notes=[_WHO_COUNTS, _CORRECTIONS]).with_sums()

    def by_region(self) -> ReportTable:
        return self.by_residence(joins_provinces=True)

    def by_day(self) -> ReportTable:
        rooms = (Column(name, "count") for name in ("Rooms on offer", "Beds on offer", "Rooms occupied"))
        rows = [
            [
                day.date,
                "Open" if day.is_open else "Closed",
                *day.offered,
                day.rooms_occupied,
                *astuple(day.total),
            ]
            for day in self._days
        ]
        note = "Rooms that are closed or out of order are not on offer. Complimentary rooms are occupied."
        columns = [Column("Day", "day"), Column("Hotel"), *rooms, *_ON_A_DAY]
        return _with_sums(ReportTable(columns, rows, notes=[_WHO_COUNTS, note]))

    def by_day_and_residence(self) -> ReportTable:
        rows = [
            [day.date, row.name, row.code, *vars(movement).values()]
            for day in self._days
            for row, movement in self._by_row([day], False)
        ]
        return _with_sums(
            ReportTable([Column("Day", "day"), *_RESIDENCE, *_ON_A_DAY], rows, notes=[_WHO_COUNTS])
        )

    def _by_row(self, days: Iterable[Day], joins_provinces: bool) -> list[tuple[_Row, Movement]]:
        sums: dict[_Row, Movement] = defaultdict(Movement)
        for day in days:
            for residence, movement in day.by_residence.items():
                sums[self._row(residence, joins_provinces)].add(movement)
        return sorted(sums.items())

    def _row_of(self, residence: Residence, joins_provinces: bool) -> _Row:
        """Residents first, then a country that is split too, the other countries, groups and the unknown."""
        country = residence.country
        name = residence.name(self._hotel_country)
        code = residence.code
        if group := self._group_of.get(country):
            return _Row(3, keyword(group), group, " ".join(self._groups[group]))
        if joins_provinces and country == ITALY and residence.region in provinces():
            name = f"Italy: {provinces()[residence.region].region}"
            code = ITALY
        if country == self._hotel_country:
            rank = 0
        elif country in split_countries(self._hotel_country):
            rank = 1
        else:
            rank = 2 if country else 4
        # Those without a region end their country's rows.
        return _Row(rank, keyword(name) if residence.region or rank > 1 else "~", name, code)


def _with_sums(table: ReportTable) -> ReportTable:
    """The sum of the nights before would mean nothing."""
    total = table.with_sums().total
    assert total is not None
    total[-len(_ON_A_DAY)] = ""
    return table
