"""The rooms that the property has."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from reservations import catalogue, lock
from reservations.inventory.supply_changes import changing_supply
from reservations.models import Assignment, Feed, Room, RoomType, Stay
from resort_core import audit
from resort_core.models import Property, User
from resort_core.refusals import Refusal
from resort_core.tables.cells import label_key
from resort_core.text import natural_order, one_line

MAX_ROOMS = 5000
_RANGE = re.compile(r"(\D*)(\d{1,9}) ?[-–] ?\1(\d{1,9})")


@dataclass(frozen=True)
class TypeAndRooms:
    code: str
    name: str
    numbers: list[str]
    id: int | None = None
    # None leaves it as it is, or at the default for a new type.
    sleeps: int | None = None


def rooms_in_service() -> QuerySet[Room]:
    return Room.objects.filter(is_retired=False)


def parse_numbers(text: str) -> list[str]:
    """Reads "101-110, 201, V1-V4". A dash that does not count upwards is part of the name."""
    numbers = []
    for part in filter(None, map(one_line, re.split(r"[,;\n]", text))):
        match = _RANGE.fullmatch(part)
        if match and int(match[2]) < int(match[3]):
            span = range(int(match[2]), int(match[3]) + 1)[: MAX_ROOMS + 1]
            numbers += [f"{match[1]}{number:0{len(match[2])}}" for number in span]
        else:
            numbers.append(part)
        if len(numbers) > MAX_ROOMS:
            raise Refusal(f"A property can have at most {MAX_ROOMS:,} rooms.")
        if len(numbers[-1]) > 20:
            raise Refusal(f"“{part[:40]}” is longer than 20 characters. Separate room numbers with commas.")
    return numbers


def format_numbers(numbers: Sequence[str]) -> str:
    """The reverse of `parse_numbers`."""
    runs: list[list[str]] = []
    for number in numbers:
        match = _RANGE.fullmatch(f"{runs[-1][0]}-{number}") if runs else None
        if match and number == f"{match[1]}{int(match[2]) + len(runs[-1]):0{len(match[2])}}":
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


def current_rooms() -> list[TypeAndRooms]:
    rooms = list(rooms_in_service())
    return [
        TypeAndRooms(
            kind.code,
            kind.name,
            [room.number for room in rooms if room.room_type_id == kind.pk],
            kind.pk,
            kind.max_guests,
        )
        for kind in RoomType.objects.all()
    ]


def set_rooms(
    types: Sequence[TypeAndRooms], *, user: User | None, seen: int | None = None, accepted: str | None = None
) -> None:
    """Makes the hotel as listed. A room that is left out is retired and keeps its history.

    `accepted` is the answer to the `Question` about what it does to stays and blocks.
    """
    _check(types)
    with lock.locked_hotel() as hotel:
        audit.refuse_if_changed(hotel, *RoomType.objects.all(), seen=seen)
        with changing_supply(accepted=accepted):
            _write(types, hotel, user)
            catalogue.changed()
        audit.record(hotel, "Rooms set: " + ", ".join(f"{len(t.numbers)} {t.name}" for t in types), user=user)


def _save_type(entry: TypeAndRooms, user: User | None) -> RoomType:
    kind = RoomType.objects.get(pk=entry.id) if entry.id else RoomType()
    sleeps = entry.sleeps or kind.max_guests
    if kind.pk and (kind.code, kind.name, kind.max_guests) != (entry.code, entry.name, sleeps):
        audit.record(kind, "Changed: name, code or most guests", user=user)
    # Adults may have every bed, unless the type's own page allows fewer.
    has_own_limit = kind.max_adults < kind.max_guests
    kind.max_adults = min(kind.max_adults, sleeps) if has_own_limit else sleeps
    kind.max_guests = sleeps
    kind.code = entry.code
    kind.name = entry.name
    kind.save()
    return kind


def _write(types: Sequence[TypeAndRooms], hotel: Property, user: User | None) -> None:
    wanted: dict[str, RoomType] = {}
    for entry in types:
        wanted |= dict.fromkeys(entry.numbers, _save_type(entry, user))
    rooms = {room.number: room for room in Room.objects.all()}
    booked = Assignment.objects.filter(date__gte=hotel.business_date).values_list("room", flat=True)
    holding = Stay.objects.filter(status__in=Stay.HOLDING, departure__gte=hotel.business_date)
    in_use = {*booked.distinct(), *holding.values_list("room", flat=True)}
    listed = set(Feed.objects.values_list("room", flat=True))
    for number, room in rooms.items():
        kind_id = wanted[number].pk if number in wanted else None
        if room.pk in in_use and kind_id != room.room_type_id:
            raise Refusal(f"Room {number} has guests or coming stays. Move them to another room first.")
        if room.pk in listed and kind_id != room.room_type_id:
            raise Refusal(f"Room {number} has a portal calendar. Remove or change that first.")
        room.is_retired = kind_id is None
    for position, number in enumerate(sorted(wanted, key=natural_order)):
        room = rooms.setdefault(number, Room(number=number))
        room.room_type = wanted[number]
        room.position = position
    Room.objects.bulk_update(
        [r for r in rooms.values() if r.pk], ["room_type", "position", "is_retired"], 200
    )
    Room.objects.bulk_create([room for room in rooms.values() if not room.pk])


def _check(types: Sequence[TypeAndRooms]) -> None:
    numbers = [number for entry in types for number in entry.numbers]
    if not 1 <= len(numbers) <= MAX_ROOMS:
        raise Refusal(f"A property has from 1 to {MAX_ROOMS:,} rooms.")
    _refuse_repeats("Room", numbers, str.casefold)
    _refuse_repeats("The code", [entry.code for entry in types], label_key)


def _refuse_repeats(noun: str, names: list[str], key: Callable[[str], str]) -> None:
    counts = Counter(map(key, names))
    for name in names:
        if counts[key(name)] > 1:
            raise Refusal(f"{noun} {name} is listed twice.")
