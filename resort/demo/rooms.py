"""Rooms for a demo: how many of each type, and who sleeps where."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import accumulate

from reservations.imports.rows import StayRow
from reservations.inventory.rooms import TypeAndRooms
from reservations.models import Stay

_PAST_DAYS = 45


def share_out(rooms: int, weights: Mapping[str, int]) -> dict[str, int]:
    """In proportion, by largest remainder."""
    total = sum(weights.values())
    shares = {name: rooms * weight // total for name, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda name: (-(rooms * weights[name] % total), name))
    for name in by_remainder[: rooms - sum(shares.values())]:
        shares[name] += 1
    return shares


def numbered(types: Sequence[tuple[str, str, int]]) -> list[TypeAndRooms]:
    """From code, name and count. Rooms are numbered 101 to 140, 201 to 240, and so on."""
    numbers = iter(str(100 * (1 + index // 40) + 1 + index % 40) for index in range(sum(t[2] for t in types)))
    return [TypeAndRooms(code, name, [next(numbers) for _ in range(count)]) for code, name, count in types]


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
            if free := [number for number in entry.numbers if free_from[number] <= row.arrival]:
                row.room = max(free, key=free_from.__getitem__)
                free_from[row.room] = row.departure
                break


def fullest_night(stays: Sequence[StayRow]) -> int:
    changes = Counter(row.arrival for row in stays)
    changes.subtract(row.departure for row in stays)
    return max(accumulate(changes[day] for day in sorted(changes)), default=0)
