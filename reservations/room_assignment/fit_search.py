"""Fits stays into rooms, each stay in one room. Stretches of time are the bits of an integer."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

# With locked stays in the way the problem is NP-hard, and the search runs under the lock.
_STEPS_PER_SEARCH = 20_000
_STEPS_IN_ALL = 100_000
_NEVER = 10**6


class Slot(NamedTuple):
    """The bits that a stay needs, from `start` up to, and not including, `end`."""

    stay: int
    start: int
    end: int
    room: int | None = None

    @property
    def time(self) -> int:
        return (1 << self.end) - (1 << self.start)


def arrange(fixed: Mapping[int, int], assigned: Sequence[Slot], waiting: Sequence[Slot]) -> dict[int, int]:
    """By stay, a room for every assigned one, and for as many waiting ones as fit, earlier ones first.

    `fixed` has each room, the best first, with the time that nothing may take. Assigned stays move
    only if a waiting one cannot be fitted otherwise.
    """
    taken = dict(fixed)
    rooms = {}
    displaced = []
    for slot in assigned:
        if slot.room is not None and not taken[slot.room] & slot.time:
            taken[slot.room] |= slot.time
            rooms[slot.stay] = slot.room
        else:
            displaced.append(slot)
    slots = {slot.stay: slot for slot in (*assigned, *waiting)}
    steps_left = _STEPS_IN_ALL
    for slot in (*displaced, *waiting):
        free_room = _snuggest_free_room(taken, slot)
        if free_room is not None:
            rooms[slot.stay] = free_room
            taken[free_room] |= slot.time
        elif steps_left > 0 and _has_space_each_night(taken, slot):
            settled = [slots[stay]._replace(room=room) for stay, room in rooms.items()]
            found, steps = _rearranged(fixed, [*settled, slot._replace(room=None)])
            steps_left -= steps
            if found is not None:
                rooms = found
                taken = dict(fixed)
                for stay, room in rooms.items():
                    taken[room] |= slots[stay].time
    return rooms


def _snuggest_free_room(taken: Mapping[int, int], slot: Slot) -> int | None:
    """Next to other stays, which keeps long gaps for long stays."""
    free = [room for room, time in taken.items() if not time & slot.time]
    just_before = (0b11 << slot.start) >> 2
    just_after = 0b11 << slot.end
    neighbours = just_before | just_after
    return max(free, key=lambda room: (taken[room] & neighbours).bit_count(), default=None)


def _has_space_each_night(taken: Mapping[int, int], slot: Slot) -> bool:
    taken_in_every_room = slot.time
    for time in taken.values():
        taken_in_every_room &= time
    return not taken_in_every_room


def _rearranged(fixed: Mapping[int, int], slots: list[Slot]) -> tuple[dict[int, int] | None, int]:
    """With as few moves as it can, or else with any. Also returns the steps that it took."""
    found, steps = _search(fixed, slots, keep_rooms=True)
    if found is not None:
        return found, steps
    found, further_steps = _search(fixed, slots, keep_rooms=False)
    return found, steps + further_steps


def _search(
    fixed: Mapping[int, int], slots: list[Slot], *, keep_rooms: bool
) -> tuple[dict[int, int] | None, int]:
    """In order of arrival, going back on a choice when a later stay finds no room."""
    slots = sorted(slots, key=lambda slot: (slot.start, slot.room is None, -slot.end))
    taken = dict(fixed)
    claimed = Counter[int]()
    for slot in slots:
        if slot.room is not None:
            claimed[slot.room] |= slot.time

    def rooms_to_try(slot: Slot) -> Iterator[int]:
        time = slot.time
        start = slot.start
        if keep_rooms and slot.room is not None and not taken[slot.room] & time:
            yield slot.room

        def rank(room: int) -> tuple[int, ...]:
            """The room whose next fixed night comes soonest, if nobody else's has to be taken."""
            ahead = taken[room] >> start
            lowest_bit = ahead & -ahead
            next_taken_in = lowest_bit.bit_length() or _NEVER
            taken_from_others = (claimed[room] & time).bit_count() if keep_rooms else 0
            return taken_from_others, next_taken_in, room != slot.room

        free = [room for room in taken if not taken[room] & time]
        # Rooms with the same future are as good as each other.
        futures = set()
        for room in sorted(free, key=rank):
            future = taken[room] >> start
            if future not in futures:
                futures.add(future)
                yield room

    chosen: list[int] = []
    untried = [rooms_to_try(slots[0])]
    limit = len(slots) + _STEPS_PER_SEARCH
    for step in range(limit):
        room = next(untried[-1], None)
        if room is None:
            untried.pop()
            if not chosen:
                return None, step
            given_up = chosen.pop()
            taken[given_up] &= ~slots[len(chosen)].time
            continue
        taken[room] |= slots[len(chosen)].time
        chosen.append(room)
        if len(chosen) == len(slots):
            rooms = {slot.stay: room for slot, room in zip(slots, chosen, strict=True)}
            return rooms, step - len(slots)
        untried.append(rooms_to_try(slots[len(chosen)]))
    return None, limit
