"""The events that any app may record, and those of staff accounts and the property."""

from resort_core.events import AuditEvent
from resort_core.wording import Phrase


class Added(AuditEvent):
    wording = "Added"


class Saved(AuditEvent):
    wording = "Saved"


class FieldsChanged(AuditEvent):
    """The fields' names and not their values, which may be a guest's details."""

    fields: list[str]

    def phrase(self) -> Phrase:
        names = [name.removesuffix("_id").replace("_", " ") for name in self.fields]
        return Phrase("Changed: {names}", names=names)


class Deleted(AuditEvent):
    name: str
    wording = "Deleted {name}"


class GuestErased(AuditEvent):
    wording = "A guest's data was erased"


class ImportChangesUndone(AuditEvent):
    wording = "An import's changes were undone"
