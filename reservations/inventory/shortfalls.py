"""The coming nights on which a room type has fewer rooms than are promised."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import chain
from typing import Any

from django.db.models import Count
from django.db.models.expressions import RawSQL

from reservations.catalogue import catalogue_of
from reservations.inventory.availability import BlockHolds, Supply, TypeAndNight, taken_nights
from reservations.models import Block, RoomType
from resort_core.dates import Span, nights_between
from resort_core.models import Property
from resort_core.phrases import Phrase, Plural


@dataclass
class ShortfallRun:
    """Nights in a row on which a type lacks the same number of rooms."""

    room_type: RoomType
    first_night: date
    last_night: date
    rooms: int
    # Those that still hold rooms of the type on these nights.
    blocks: list[Block]

    def phrase(self) -> Phrase:
        return Phrase(
            Plural(
                "{room_type} is {count:,} room short, {nights}.",
                "{room_type} is {count:,} rooms short, {nights}.",
            ),
            room_type=self.room_type,
            count=self.rooms,
            nights=self.nights,
        )

    @property
    def nights(self) -> Span:
        return Span(self.first_night, self.last_night)


def shortfalls(hotel: Property) -> Counter[TypeAndNight]:
    """By how many rooms stays, options and group blocks together exceed the supply."""
    return _excess(hotel, BlockHolds(hotel, hotel.business_date, date.max).by_night())


def oversold(hotel: Property) -> Counter[TypeAndNight]:
    """The same for stays and options alone."""
    return _excess(hotel, {})


def shortfall_runs(hotel: Property, missing: Mapping[TypeAndNight, int]) -> list[ShortfallRun]:
    """Joins shortfalls into runs of nights, the earliest first."""
    if not missing:
        return []
    types = catalogue_of(hotel).types
    runs: list[ShortfallRun] = []
    for (type_id, night), rooms in sorted(missing.items()):
        previous = (type_id, night - timedelta(1))
        if missing.get(previous) == rooms:
            runs[-1].last_night = night
        else:
            runs.append(ShortfallRun(types[type_id], night, night, rooms, []))
    _name_blocks(hotel, runs)
    return sorted(runs, key=lambda run: run.first_night)


def _name_blocks(hotel: Property, runs: list[ShortfallRun]) -> None:
    holds = BlockHolds(hotel, hotel.business_date, date.max)
    blocks = Block.objects.filter(release_on__gt=hotel.business_date).in_bulk()
    for run in runs:
        type_id = run.room_type.pk
        holding: set[int] = set()
        for night in nights_between(run.first_night, run.last_night + timedelta(1)):
            holding.update(pk for pk in holds.blocks_on(type_id, night) if holds.held(type_id, night, pk))
        run.blocks = [blocks[pk] for pk in sorted(holding)]


class _PerType(RawSQL):
    """The number that is given for a night's room type, or zero."""

    def __init__(self, numbers: Mapping[int, int]) -> None:
        cases = "WHEN %s THEN %s " * len(numbers)
        sql = f"CASE room_type_id {cases}ELSE 0 END" if numbers else "0"
        super().__init__(sql, list(chain.from_iterable(numbers.items())))

    def get_group_by_cols(self) -> list[Any]:
        """Worked out once for each group. Django would group by it, and so work it out for every night."""
        return []


def _excess(hotel: Property, held: Mapping[TypeAndNight, int]) -> Counter[TypeAndNight]:
    """The database leaves out the nights that cannot be short, which is nearly all."""
    today = hotel.business_date
    supply = Supply(hotel, today, date.max)
    most_held: Counter[int] = Counter()
    for (type_id, _), rooms in held.items():
        most_held[type_id] = max(most_held[type_id], rooms)
    spare = _fewest_rooms(hotel, supply)
    spare.subtract(most_held)
    coming = taken_nights().filter(date__gte=today)
    counts = coming.values_list("room_type", "date").annotate(taken=Count("*"))
    promised = Counter(held)
    for type_id, night, taken in counts.filter(taken__gt=_PerType(spare)):
        promised[type_id, night] += taken
    balances = Counter({key: rooms - supply.on(*key) for key, rooms in promised.items()})
    # The plus keeps only the counts above zero.
    return +balances


def _fewest_rooms(hotel: Property, supply: Supply) -> Counter[int]:
    """No type has fewer than this on any coming night."""
    catalogue = catalogue_of(hotel)
    today = hotel.business_date
    closed_types = {closure.room_type_id for closure in catalogue.closures if closure.last_night >= today}
    fewest: Counter[int] = Counter()
    # A closure without a type is the whole hotel's.
    if None not in closed_types:
        fewest.update({pk: size for pk, size in catalogue.sizes.items() if pk not in closed_types})
    broken = {outage.room_id for outage in supply.outages} & set(catalogue.rooms)
    fewest.subtract(catalogue.rooms[pk].room_type_id for pk in broken)
    fewest.subtract(feed.room_type_id for feed in catalogue.feeds.values())
    return fewest
