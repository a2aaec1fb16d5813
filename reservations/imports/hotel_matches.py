"""Matches a file's room types, rooms and guests with the property's."""

from collections import Counter
from collections.abc import Sequence

from reservations.imports.room_assignment import Claim
from reservations.imports.rows import StayRow
from reservations.imports.stored_rows import GUEST_FIELDS, model_values
from reservations.models import Guest, Room, RoomType, Stay
from resort_core.models import Import
from resort_core.tables.cells import label_key
from resort_core.tables.layout import Notices
from resort_core.text import fold


class Inventory:
    def __init__(self) -> None:
        types = list(RoomType.objects.all())
        self.types = {kind.code: kind for kind in types}
        self._codes = {label_key(kind.name): kind.code for kind in types}
        self._codes |= {label_key(kind.code): kind.code for kind in types}
        rooms = Room.objects.select_related("room_type")
        self._rooms = {room.number.casefold(): room for room in rooms}
        sizes = Counter(room.room_type.code for room in rooms if not room.is_retired)
        self._largest = max(sizes, key=sizes.__getitem__)
        self._has_one_type = len(sizes) == 1

    def claim(self, row: StayRow, reservation_id: int, stay_id: int, number: str) -> Claim:
        room = self._room(number, row.status)
        return Claim(
            reservation_id, stay_id, row.reference, row.status, row.arrival, row.departure, number, room
        )

    def match(self, row: StayRow, notices: Notices) -> None:
        """Puts the property's own codes into the row."""
        room = self._room(row.room, row.status)
        if row.room and not room:
            notices.add("In a room that the property does not have", row.reference)
        given = self._code(row.room_type_given)
        row.room_type_given = (
            room.room_type.code if room and (row.status in Stay.LIVE or not given) else given
        )
        row.room_type = self._code(row.room_type) or row.room_type_given
        if not row.room_type:
            row.room_type = self._largest
            if not self._has_one_type:
                notices.add(f"Without a room type, counted as {self.types[self._largest]}", row.reference)
        codes = filter(None, (row.room_type, row.room_type_given))
        if new := next((code for code in codes if self.types[code].pk is None), ""):
            notices.add("Of a new room type, which has no rooms yet", f"“{new}”")

    def stage_new_types(self, rows: Sequence[StayRow], batch: Import) -> None:
        used = {code for row in rows for code in (row.room_type, row.room_type_given)}
        for code, kind in sorted(self.types.items()):
            if kind.pk is None and code in used:
                kind.batch = batch
                kind.save()

    def type_ids(self, row: StayRow) -> dict[str, int | None]:
        given = self.types[row.room_type_given].pk if row.room_type_given else None
        return {"room_type_id": self.types[row.room_type].pk, "room_type_given_id": given}

    def night_type_id(self, row: StayRow) -> int:
        """A coming stay takes a room of the type it was given. History stays as it was booked."""
        return self.types[(row.status in Stay.LIVE and row.room_type_given) or row.room_type].pk

    def _room(self, number: str, status: str) -> Room | None:
        room = self._rooms.get(number.casefold())
        return None if room and room.is_retired and status in Stay.LIVE else room

    def _code(self, text: str) -> str:
        if not text or text in self.types:
            return text
        code = self._codes.setdefault(label_key(text), text)
        if code not in self.types:
            self.types[code] = RoomType(code=code, name=code)
        return code


class GuestList:
    """A name alone identifies nobody; with the same contact details, it is the same guest."""

    def __init__(self, batch: Import) -> None:
        self._batch = batch
        known = Guest.objects.exclude(email="", phone="").values_list("id", *GUEST_FIELDS.values())
        self._ids: dict[tuple[object, ...], int] = {tuple(details): pk for pk, *details in known}

    def stage(self, rows: Sequence[StayRow]) -> list[int | None]:
        keys = [self._key(row) for row in rows]
        new = {
            key: Guest(
                batch=self._batch,
                search_name=fold(row.guest_name),
                country=row.country,
                **model_values(row, GUEST_FIELDS),
            )
            for key, row in zip(keys, rows, strict=True)
            if key and key not in self._ids
        }
        Guest.objects.bulk_create(new.values())
        self._ids |= {key: guest.pk for key, guest in new.items()}
        return [self._ids[key] if key else None for key in keys]

    @staticmethod
    def _key(row: StayRow) -> tuple[object, ...]:
        details = tuple(getattr(row, name) for name in GUEST_FIELDS)
        if row.email or row.phone:
            return details
        return (row.reference,) if any(details) else ()
