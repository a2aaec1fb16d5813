"""What an import, and undoing it, does to a record that is here already."""

from reservations.audit_events.stays import StayEvent
from resort_core.audit_event_base import AuditEvent
from resort_core.phrases import Phrase


class ChangedByImport(AuditEvent):
    """The fields' names and not their values, which may be a guest's details."""

    fields: list[str] = []

    def phrase(self) -> Phrase:
        if not self.fields:
            return Phrase("Changed by import")
        return Phrase("Changed by import: {names}", names=[name.replace("_", " ") for name in self.fields])


class RoomLostToGuestsInIt(StayEvent):
    room: str
    wording = "Lost room {room} to guests who are in it"


class EmptiedByUndoneImport(AuditEvent):
    wording = "Its import was undone. Only its reversed bill remains."


class ReservationGoneWithImport(AuditEvent):
    wording = "Its reservation is gone, as the import was undone"
