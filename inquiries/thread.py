"""Adding to an inquiry's thread: a reply to the guest, a message that came in, or a note."""

from typing import Any

from django.utils import timezone

from inquiries.models import Inquiry, Message
from inquiries.status import mark_answered
from reservations import lock
from resort_core import outbox
from resort_core.events import AuditEvent
from resort_core.models import Mail, User
from resort_core.refusals import Refusal
from resort_core.stored_facts import StoredFact, stored

MAX_TEXT = 500_000


def reply(
    *, inquiry: Inquiry, subject: str, text: str, user: User, to: str = "", read_up_to: int | None = None
) -> Mail:
    with lock.locked_hotel():
        inquiry.refresh_from_db()
        mail = write_to_guest(inquiry, subject, text, user=user, to=to)
        mark_answered(inquiry, user, read_up_to)
    return mail


def write_to_guest(
    inquiry: Inquiry, subject: str, text: str, *, user: User | None, to: str = "", kind: str = ""
) -> Mail:
    to = to or inquiry.email
    if "@" not in to:
        raise Refusal("inquiry_without_email", "This request has no e-mail address.")
    last = inquiry.messages.filter(way=Message.Way.IN, thread_id__startswith="<").last()
    mail = outbox.queue(
        to=to,
        subject=subject,
        body=text,
        about=inquiry,
        user=user,
        answers=last.thread_id if last else "",
        kind=kind,
    )
    add_message(
        inquiry,
        Message.Way.OUT,
        text,
        subject=mail.subject,
        sender=str(user or ""),
        thread_id=mail.message_id,
        mail=mail,
    )
    return mail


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
