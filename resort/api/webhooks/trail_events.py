"""The events that entries of the audit trail stand for."""

from collections.abc import Iterator, Sequence

from inquiries.audit_events import InquiryEntered
from reservations.audit_events.profiles import ConsentRecorded, ProfileErased, ProfilesMerged
from reservations.audit_events.rooms import RoomMarked
from reservations.models import Guest, Reservation, Room
from resort.api.webhooks.event_types import EventType
from resort.api.webhooks.payloads import Event, record, room
from resort.api.webhooks.reservation_events import ReservationEvents
from resort_core.audit_events import FieldsChanged, ImportPublished, ImportUndone
from resort_core.models import AuditEntry, Import

_RESERVATION = Reservation._meta.label_lower


def trail_events(entries: Sequence[AuditEntry]) -> Iterator[Event]:
    if not entries:
        return
    rooms = Room.objects.in_bulk()
    ids = {entry.subject_id for entry in entries if entry.subject_type == _RESERVATION}
    of_reservation = ReservationEvents(ids, rooms)
    for entry in entries:
        if entry.subject_type == _RESERVATION:
            yield from of_reservation(entry)
        elif entry.subject_type == Guest._meta.label_lower:
            yield from _of_guest(entry)
        else:
            yield from _of_other(entry, rooms)


def _of_guest(entry: AuditEntry) -> Iterator[Event]:
    guest = {"guest": record("guests", entry.subject_id)}
    match entry.event:
        case FieldsChanged() | ConsentRecorded(saved=FieldsChanged()):
            yield Event(EventType.GUEST_CHANGED, entry.at, guest)
        case ProfilesMerged(other_id=other_id):
            yield Event(EventType.GUEST_MERGED, entry.at, guest | {"former_guest": {"id": other_id}})
        case ProfileErased(guest_id=guest_id):
            yield Event(EventType.GUEST_ERASED, entry.at, {"guest": {"id": guest_id}})


def _of_other(entry: AuditEntry, rooms: dict[int, Room]) -> Iterator[Event]:
    pk = entry.subject_id
    match entry.event:
        case RoomMarked(state=state):
            yield Event(EventType.ROOM_STATE_CHANGED, entry.at, {"room": room(rooms.get(pk)), "state": state})
        case InquiryEntered():
            yield Event(EventType.INQUIRY_CREATED, entry.at, {"inquiry": record("inquiries", pk)})
        case ImportPublished():
            yield from _of_import(EventType.IMPORT_PUBLISHED, entry)
        case ImportUndone():
            yield from _of_import(EventType.IMPORT_UNDONE, entry)


def _of_import(kind: EventType, entry: AuditEntry) -> Iterator[Event]:
    """A rooming list is only staged like an import: each of its reservations has an event."""
    imports = Import.objects.filter(pk=entry.subject_id, kind__in=Import.Kind.values)
    for found in imports.values("id", "kind"):
        yield Event(kind, entry.at, {"import": found})
