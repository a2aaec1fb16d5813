"""What can happen to a room, and to the room that a stay is in. Rooms are named by their numbers."""

from datetime import date

from reservations.audit_events.stays import StayEvent
from reservations.models import Room
from resort_core.audit_event_base import AuditEvent, Written
from resort_core.dates import Span
from resort_core.phrases import Fact, Phrase


class RoomMarked(AuditEvent):
    state: Room.State

    def phrase(self) -> Phrase:
        return {
            Room.State.DIRTY: Phrase("Marked as dirty"),
            Room.State.CLEAN: Phrase("Marked as clean"),
            Room.State.INSPECTED: Phrase("Marked as inspected"),
        }[self.state]


class OutageBegun(AuditEvent):
    nights: Span
    fault: str
    wording = "Out of order {nights}: {fault}"


class OutageEnded(AuditEvent):
    wording = "Back in order"


class RoomCount(Fact):
    rooms: int
    room_type: str
    wording = "{rooms} {room_type}"


class RoomsSet(AuditEvent):
    counts: list[RoomCount]
    wording = "Rooms set: {counts}"


class RoomAssignedAutomatically(StayEvent):
    room: str
    wording = "Given room {room} automatically"


class MovedToMakeSpace(StayEvent):
    old_room: str
    new_room: str
    wording = "Room {old_room} → {new_room}, to make space for another stay"


class MovedForOutage(StayEvent):
    old_room: str
    new_room: str
    wording = "Room {old_room} is out of order; moved to room {new_room}"


class RoomLostToOutage(StayEvent):
    room: str
    wording = "Room {room} is out of order; it needs another"


class RoomWentOutOfOrder(AuditEvent):
    room: str
    wording = "Room {room} is out of order"


class RoomWasTaken(AuditEvent):
    room: str
    wording = "Room {room} is taken"


class RoomWasUnknown(AuditEvent):
    room: str
    wording = "Room {room} does not exist"


class RoomTypeOversold(AuditEvent):
    night: date
    wording = "Its room type is oversold on {night}"


class RoomTypeClosed(AuditEvent):
    night: date
    wording = "Its room type is closed on {night}"


WhyWithoutRoom = (
    RoomWentOutOfOrder | RoomWasTaken | RoomWasUnknown | RoomTypeOversold | RoomTypeClosed | Written
)
