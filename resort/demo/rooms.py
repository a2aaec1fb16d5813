"""Rooms for a demo: how many of each type, and who sleeps where."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from itertools import accumulate, count, islice

from reservations.imports.stay_row import StayRow
from reservations.inventory.rooms import TypeAndRooms
from reservations.models import Stay
from resort_core.money import apportion

_PAST_DAYS = 45


def share_rooms(rooms: int, weights: Mapping[str, int]) -> dict[str, int]:
    """In proportion, by largest remainder."""
    shares = apportion(rooms, [Decimal(weight) for weight in weights.values()])
    return dict(zip(weights, shares, strict=True))


def numbered_rooms(types: Sequence[tuple[str, str, int]]) -> list[TypeAndRooms]:
    """From code, name and count. Rooms are numbered 101 to 140, 201 to 240, and so on."""
    numbers = map(_room_number, count())
    return [TypeAndRooms(code, name, list(islice(numbers, rooms))) for code, name, rooms in types]


def _room_number(index: int) -> str:
    floor, place = divmod(index, 40)
    return str(100 * (floor + 1) + place + 1)


def give_rooms(stays: Sequence[StayRow], types: Sequence[TypeAndRooms], today: date) -> None:
    """In order of arrival, which leaves nobody out unless the whole hotel is full.

    `types` runs from cheapest to dearest. Overflow goes up, and down only if nothing dearer is free.
    """
    free_from = {number: date.min for entry in types for number in entry.numbers}
    rank = {entry.code: index for index, entry in enumerate(types)}
    live = [
        row
        for row in stays
        if row.status in Stay.SOLD and row.length and (today - row.departure).days < _PAST_DAYS
    ]
    for row in sorted(live, key=lambda row: (row.arrival, -rank[row.room_type], row.number)):
        own = rank[row.room_type_given or row.room_type]
        for entry in (*types[own:], *reversed(types[:own])):
            free = [number for number in entry.numbers if free_from[number] <= row.arrival]
            if free:
                # The one that was left last, so that long gaps stay whole.
                row.room = max(free, key=free_from.__getitem__)
                free_from[row.room] = row.departure
                break


def fullest_night(stays: Sequence[StayRow]) -> int:
    changes = Counter(row.arrival for row in stays)
    changes.subtract(row.departure for row in stays)
    return max(accumulate(changes[day] for day in sorted(changes)), default=0)
