"""What can happen to the people in a room. These events count them, and name nobody."""

from resort_core.audit_event_base import AuditEvent
from resort_core.phrases import Phrase


class OccupantsSaved(AuditEvent):
    stay_id: int
    added: int = 0
    changed: int = 0
    removed: int = 0

    def phrase(self) -> Phrase:
        parts = []
        if self.added:
            parts.append(Phrase("{count} added", count=self.added))
        if self.changed:
            parts.append(Phrase("{count} changed", count=self.changed))
        if self.removed:
            parts.append(Phrase("{count} removed", count=self.removed))
        return Phrase("Occupants: {parts}", parts=parts)
