"""Writing to an inquiry's guest, and to whom a reply goes."""

from inquiries.models import Inquiry, Message
from inquiries.status_and_assignment import mark_answered
from inquiries.thread import add_message
from reservations import lock
from resort_core.mail import outbox
from resort_core.models import Mail, Property, User
from resort_core.refusals import Refusal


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


def reply_defaults(inquiry: Inquiry, hotel: Property) -> dict[str, str]:
    defaults = {"to": inquiry.email, "subject": hotel.name}
    last = inquiry.messages.filter(way=Message.Way.IN).last()
    if not last or "@" not in last.sender:
        return defaults
    if last.subject:
        defaults["subject"] = f"Re: {last.subject.removeprefix('Re: ')}"[:200]
    # Whoever wrote last may not be the guest, as after a forward.
    writer = last.sender.rpartition(" ")[2]
    if "@" in writer and not writer.lower().startswith("mailer-daemon"):
        defaults["to"] = writer
    return defaults
