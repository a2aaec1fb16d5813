"""Adding a message or a note to an inquiry's thread."""

from typing import Any

from django.utils import timezone

from inquiries.models import Inquiry, Message
from resort_core.audit_event_base import AuditEvent
from resort_core.models import Mail
from resort_core.stored_facts import StoredFact, stored

MAX_TEXT = 500_000


def add_note(
    inquiry: Inquiry,
    event: AuditEvent,
    text: str = "",
    *,
    cause: StoredFact | None = None,
    mail: Mail | None = None,
) -> None:
    """`text` is in the guest's own words."""
    add_message(inquiry, Message.Way.EVENT, text, event=event, cause=stored(cause), mail=mail)


def add_message(
    inquiry: Inquiry, way: Message.Way, text: str, *, event: AuditEvent | None = None, **values: Any
) -> None:
    """`values` are its other fields."""
    if event:
        values["event"] = stored(event)
    inquiry.messages.create(way=way, text=shortened(text, MAX_TEXT), at=timezone.now(), **values)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]}\n[Cut after {length:,} characters.]"
