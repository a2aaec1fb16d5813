"""Matches a file's room types and rooms with the property's. An unknown type is created, without rooms."""

from collections import Counter
from collections.abc import Sequence

from reservations.imports import findings
from reservations.imports.room_assignment import Claim
from reservations.imports.stay_row import StayRow
from reservations.models import Room, RoomType, Stay
from resort_core.models import Import
from resort_core.refusals import Refusal
from resort_core.tables.findings import Quoted
from resort_core.tables.notices import Notices
from resort_core.text import label_key

MAX_ROOM_TYPES = 200


class RoomTypeMatcher:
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
            notices.add(findings.UnknownRoom(), row.reference)
        row.room_type_given = self._code(row.room_type_given)
        # A room may have changed its type since, so history keeps the type that the file names.
        if room and (row.status in Stay.LIVE or not row.room_type_given):
            row.room_type_given = room.room_type.code
        row.room_type = self._code(row.room_type) or row.room_type_given
        if not row.room_type:
            row.room_type = self._largest
            if not self._has_one_type:
                notices.add(findings.WithoutRoomType(str(self.types[self._largest])), row.reference)
        for code in (row.room_type, row.room_type_given):
            if code and self.types[code].pk is None:
                notices.add(findings.NewRoomType(), Quoted(code))
                break

    def refuse_too_many(self) -> None:
        if len(self.types) > MAX_ROOM_TYPES:
            raise Refusal(
                "import_too_many_room_types",
                "There would be over {most} room types. Is the right column chosen for them?",
                most=MAX_ROOM_TYPES,
            )

    def stage_new_types(self, rows: Sequence[StayRow], batch: Import) -> None:
        used = {row.room_type for row in rows} | {row.room_type_given for row in rows}
        for code, kind in sorted(self.types.items()):
            if kind.pk is None and code in used:
                kind.batch = batch
                kind.save()

    def type_ids(self, row: StayRow) -> dict[str, int | None]:
        given = self.types[row.room_type_given].pk if row.room_type_given else None
        return {"room_type_id": self.types[row.room_type].pk, "room_type_given_id": given}

    def night_type_id(self, row: StayRow) -> int:
        """A coming stay takes a room of the type it was given. History stays as it was booked."""
        takes_given = row.status in Stay.LIVE and row.room_type_given
        return self.types[row.room_type_given if takes_given else row.room_type].pk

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
