"""The rooms that the hotel has, and how a list of room numbers is written."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from reservations import catalogue, lock
from reservations.audit_events.rooms import RoomCount, RoomsSet
from reservations.audit_events.setup import RoomTypeChanged
from reservations.inventory.supply_changes import changing_supply
from reservations.models import Assignment, Feed, Room, RoomType, Stay
from resort_core import audit
from resort_core.models import Property, User
from resort_core.refusals import Refusal
from resort_core.text import label_key, natural_order, one_line

MAX_ROOMS = 5000
_LONGEST_NUMBER = 20
_RANGE = re.compile(r"(?P<prefix>\D*)(?P<first>\d{1,9}) ?[-–] ?(?P=prefix)(?P<last>\d{1,9})")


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
    for written in re.split(r"[,;\n]", text):
        part = one_line(written)
        if not part:
            continue
        match = _RANGE.fullmatch(part)
        if match and int(match["first"]) < int(match["last"]):
            # One more than the limit is enough to refuse it.
            count = min(int(match["last"]) - int(match["first"]), MAX_ROOMS) + 1
            numbers += [_number_in(match, place) for place in range(count)]
        else:
            numbers.append(part)
        if len(numbers) > MAX_ROOMS:
            raise Refusal(
                "too_many_room_numbers", "A property can have at most {most:,} rooms.", most=MAX_ROOMS
            )
        if len(numbers[-1]) > _LONGEST_NUMBER:
            raise Refusal(
                "room_number_too_long",
                "“{number}” is longer than {most} characters. Separate room numbers with commas.",
                number=part[:40],
                most=_LONGEST_NUMBER,
            )
    return numbers


def _number_in(match: re.Match[str], place: int) -> str:
    """The range's number at that place, with the first one's leading zeros."""
    digits = str(int(match["first"]) + place).zfill(len(match["first"]))
    return match["prefix"] + digits


def format_numbers(numbers: Sequence[str]) -> str:
    """The reverse of `parse_numbers`."""
    runs: list[list[str]] = []
    for number in numbers:
        match = _RANGE.fullmatch(f"{runs[-1][0]}-{number}") if runs else None
        if match and number == _number_in(match, len(runs[-1])):
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


def current_rooms() -> list[TypeAndRooms]:
    numbers = defaultdict(list)
    for room in rooms_in_service():
        numbers[room.room_type_id].append(room.number)
    return [
        TypeAndRooms(kind.code, kind.name, numbers[kind.pk], id=kind.pk, sleeps=kind.max_guests)
        for kind in RoomType.objects.all()
    ]


def set_rooms(
    types: Sequence[TypeAndRooms], *, user: User | None, seen: int | None = None, accepted: str | None = None
) -> None:
    """Makes the hotel's rooms as listed. A room that is left out is retired and keeps its history.

    `accepted` is the answer to the `Question` about what it does to stays and blocks.
    """
    _check(types)
    with lock.locked_hotel() as hotel:
        audit.refuse_if_changed(hotel, *RoomType.objects.all(), seen=seen)
        with changing_supply(accepted=accepted):
            _write(types, hotel, user)
            catalogue.changed()
        counts = [RoomCount(len(entry.numbers), entry.name) for entry in types]
        audit.record(hotel, RoomsSet(counts), user=user)


def _save_type(entry: TypeAndRooms, user: User | None) -> RoomType:
    kind = RoomType.objects.get(pk=entry.id) if entry.id else RoomType()
    sleeps = entry.sleeps or kind.max_guests
    if kind.pk and (kind.code, kind.name, kind.max_guests) != (entry.code, entry.name, sleeps):
        audit.record(kind, RoomTypeChanged(), user=user)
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
            raise Refusal(
                "room_has_stays",
                "Room {room} has guests or coming stays. Move them to another room first.",
                room=number,
            )
        if room.pk in listed and kind_id != room.room_type_id:
            raise Refusal(
                "room_has_calendar",
                "Room {room} has a portal calendar. Remove or change that first.",
                room=number,
            )
        room.is_retired = kind_id is None
    for position, number in enumerate(sorted(wanted, key=natural_order)):
        room = rooms.setdefault(number, Room(number=number))
        room.room_type = wanted[number]
        room.position = position
    stored = [room for room in rooms.values() if room.pk]
    Room.objects.bulk_update(stored, ["room_type", "position", "is_retired"], batch_size=200)
    Room.objects.bulk_create([room for room in rooms.values() if not room.pk])


def _check(types: Sequence[TypeAndRooms]) -> None:
    numbers = [number for entry in types for number in entry.numbers]
    if not 1 <= len(numbers) <= MAX_ROOMS:
        raise Refusal("room_count_out_of_range", "A property has from 1 to {most:,} rooms.", most=MAX_ROOMS)
    if repeated := _repeated(numbers, str.casefold):
        raise Refusal("room_listed_twice", "Room {room} is listed twice.", room=repeated[0])
    codes = [entry.code for entry in types]
    if repeated := _repeated(codes, label_key):
        raise Refusal(
            "room_type_code_listed_twice", "The code {type_code} is listed twice.", type_code=repeated[0]
        )


def _repeated(names: list[str], key: Callable[[str], str]) -> list[str]:
    counts = Counter(map(key, names))
    return [name for name in names if counts[key(name)] > 1]
