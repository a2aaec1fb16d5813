"""Fits stays into rooms, each stay in one room. Stretches of time are the bits of an integer."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

# With locked stays in the way the problem is NP-hard, and the search runs under the lock.
_STEPS_PER_SEARCH = 20_000
_STEPS_IN_ALL = 100_000


class Item(NamedTuple):
    key: int
    start: int
    end: int
    room: int | None = None

    @property
    def nights(self) -> int:
        return (1 << self.end) - (1 << self.start)


def arrange(fixed: Mapping[int, int], placed: Sequence[Item], waiting: Sequence[Item]) -> dict[int, int]:
    """A room for every placed item, and for as many waiting ones as can be fitted, earlier ones first.

    `fixed` has each room, the best first, with the nights that nothing may take. Placed items move
    only if a waiting one cannot be fitted otherwise.
    """
    taken = dict(fixed)
    rooms = {}
    for item in placed:
        if item.room is not None and not taken[item.room] & item.nights:
            taken[item.room] |= item.nights
            rooms[item.key] = item.room
    items = {item.key: item for item in (*placed, *waiting)}
    budget = _STEPS_IN_ALL
    for item in (*(item for item in placed if item.key not in rooms), *waiting):
        free = [room for room, nights in taken.items() if not nights & item.nights]
        if free:
            # Next to other stays, which keeps long gaps for long stays.
            neighbours = (3 << item.end) | (3 << item.start >> 2)
            rooms[item.key] = max(free, key=lambda room: (taken[room] & neighbours).bit_count())
            taken[rooms[item.key]] |= item.nights
        elif budget > 0 and _has_space_each_night(taken, item):
            wanted = [items[key]._replace(room=room) for key, room in rooms.items()] + [
                item._replace(room=None)
            ]
            found, steps = _search(fixed, wanted, keep_rooms=True)
            if found is None:
                found, more_steps = _search(fixed, wanted, keep_rooms=False)
                steps += more_steps
            budget -= steps
            if found is not None:
                rooms = found
                taken = dict(fixed)
                for key, room in rooms.items():
                    taken[room] |= items[key].nights
    return rooms


def _has_space_each_night(taken: Mapping[int, int], item: Item) -> bool:
    full = item.nights
    for nights in taken.values():
        full &= nights
    return not full


def _search(
    fixed: Mapping[int, int], items: list[Item], *, keep_rooms: bool
) -> tuple[dict[int, int] | None, int]:
    """In order of arrival, going back on a choice when a later item finds no room."""
    items = sorted(items, key=lambda item: (item.start, item.room is None, -item.end))
    taken = dict(fixed)
    claimed = Counter[int]()
    for item in items:
        if item.room is not None:
            claimed[item.room] |= item.nights

    def options(item: Item) -> Iterator[int]:
        nights = item.nights
        start = item.start
        if keep_rooms and item.room is not None and not taken[item.room] & nights:
            yield item.room

        def rank(room: int) -> tuple[int, ...]:
            ahead = taken[room] >> start
            # The room whose next fixed night comes soonest, if nobody else's has to be taken.
            tightness = (ahead & -ahead).bit_length() or 10**6
            disturbs = (claimed[room] & nights).bit_count() if keep_rooms else 0
            return disturbs, tightness, room != item.room

        # Rooms with the same future are as good as each other.
        futures = set()
        for room in sorted((room for room in taken if not taken[room] & nights), key=rank):
            if taken[room] >> start not in futures:
                futures.add(taken[room] >> start)
                yield room

    chosen: list[int] = []
    pending = [options(items[0])]
    limit = len(items) + _STEPS_PER_SEARCH
    for step in range(limit):
        room = next(pending[-1], None)
        if room is None:
            pending.pop()
            if not chosen:
                return None, step
            last = chosen.pop()
            taken[last] &= ~items[len(chosen)].nights
            continue
        taken[room] |= items[len(chosen)].nights
        chosen.append(room)
        if len(chosen) == len(items):
            return {item.key: room for item, room in zip(items, chosen, strict=True)}, step - len(items)
        pending.append(options(items[len(chosen)]))
    return None, limit
