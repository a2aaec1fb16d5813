"""Turns a mail into a request, or adds it to its thread. No mail is ever answered automatically."""

import re
import uuid
from dataclasses import dataclass
from datetime import timedelta
from email.message import Message as Source
from typing import Any

from django.db.models import Q
from django.utils import timezone
from imap_tools import MailMessage

from inquiries.actions import record_inquiry, update_request
from inquiries.intake.mail_text import address_in, attachments_of, body_of, header, subject_of
from inquiries.intake.suggestions import suggest, unquoted
from inquiries.mail_about_bookings import reservation_meant, reservation_of
from inquiries.models import Inquiry, Message
from inquiries.models.inquiry import MAX_MESSAGE
from inquiries.status import reopen
from inquiries.thread import MAX_TEXT, add_message, shortened
from inquiries.undelivered_mail import note_not_delivered
from reservations import lock
from reservations.guest_matching import email_key, has_email
from reservations.models import Reservation
from resort_core import outbox
from resort_core.audit_events import MailBounced
from resort_core.card_numbers import without_card_numbers
from resort_core.models import Mail, Property
from resort_core.text import one_line

SOURCE = "e-mail"
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,290}>")
_REPLY = re.compile(r"\s*(?:re|aw|r|antw)\s*:", re.IGNORECASE)
_NO_REPLY = re.compile(r"no[-_.]?reply|do[-_.]?not[-_.]?reply", re.IGNORECASE)
_NAME_LINE = re.compile(r"(?im)^ *n[ao]me *: *(.+)")
_ADDRESS_LINE = re.compile(r"(?i)\be-?mail *:\s*([^\s<>]+@[^\s<>]+\w)")
_AWAY = re.compile(
    r"automatic reply|automatische antwort|risposta automatica|out of office|abwesen", re.IGNORECASE
)
# A delivery report that is no failure, in the words of RFC 3464.
_NOT_FAILED = re.compile(r"(?im)^action: *(?:delayed|delivered|relayed|expanded)")
_FOLLOWED_FOR = timedelta(days=60)
_MOST_ATTACHMENTS = 100


@dataclass
class _Letter:
    name: str
    address: str
    subject: str
    text: str
    # The Message-IDs of the mail that it answers, or reports on.
    answers: list[str]

    def record(self, **values: Any) -> Inquiry:
        return record_inquiry(
            guest=self.name,
            email=self.address,
            source=SOURCE,
            message=self.text[:MAX_MESSAGE] or self.subject,
            **values,
        )


def receive_mail(mail: MailMessage, *, is_partial: bool = False) -> Inquiry | None:
    """None for a mail that is known already, or that Resort wrote itself."""
    source = mail.obj
    letter = _read(source, is_partial)
    own_ids = _MESSAGE_ID.findall(header(source, "message-id"))
    key = _key(mail, own_ids, letter)
    with lock.locked_hotel() as hotel:
        if Message.objects.filter(key=key).exists() or Mail.objects.filter(message_id__in=own_ids).exists():
            return None
        if _is_bounce(source):
            inquiry = _take_bounce(letter, has_failed=not _NOT_FAILED.search(source.as_string()))
        elif _is_absence_note(source, letter):
            inquiry = _take_absence_note(letter)
        else:
            inquiry = _take_letter(letter, hotel)
        add_message(
            inquiry,
            Message.Way.IN,
            letter.text,
            key=key,
            thread_id=own_ids[0] if own_ids else "",
            subject=letter.subject,
            sender=f"{letter.name} {letter.address}".strip()[:300],
        )
    return inquiry


def _take_letter(letter: _Letter, hotel: Property) -> Inquiry:
    inquiry = _thread_of(letter)
    reservation = None if inquiry else _reservation_answered(letter)
    if not (inquiry or reservation):
        inquiry = _thread_by_subject(letter)
    if inquiry:
        reopen(inquiry)
        _fill_gaps(inquiry, letter.text, hotel)
        return inquiry
    words = f"{letter.subject}. {letter.text}"
    wanted = suggest(words, hotel.business_date, hotel.country)
    reservation = reservation or reservation_meant(letter.address, words, wanted, hotel.business_date)
    if not reservation:
        return letter.record(is_unconfirmed=True, **vars(wanted))
    about_it = Inquiry.objects.filter(kind=Inquiry.Kind.STAY, reservation=reservation)
    # A portal's no-reply mail may name no address. Those about one booking are one thread too.
    is_same_writer = has_email([letter.address]) if letter.address else Q(email="")
    inquiry = about_it.filter(is_same_writer).last()
    if inquiry:
        reopen(inquiry)
        return inquiry
    return letter.record(kind=Inquiry.Kind.STAY, reservation=reservation, language=wanted.language)


def _take_bounce(letter: _Letter, *, has_failed: bool) -> Inquiry:
    ours = Mail.objects.filter(message_id__in=letter.answers).order_by("id").last()
    if ours and not outbox.readable().filter(pk=ours.pk).exists():
        # A bounce quotes the mail, and with a password link a clerk could become the manager.
        letter.text = f"[A mail to {ours.to} has come back. Its text is for them alone.]"
    if ours and has_failed:
        outbox.give_up(ours, MailBounced(), on_failure=note_not_delivered)
    if inquiry := _thread_of(letter):
        if not inquiry.reopened_at:
            reopen(inquiry)
        return inquiry
    return letter.record(kind=Inquiry.Kind.OTHER)


def _take_absence_note(letter: _Letter) -> Inquiry:
    """No person wrote it, so it is kept without waiting for an answer."""
    closed = {"lost_at": timezone.now(), "lost_because": Inquiry.Loss.NO_REQUEST}
    return (
        _thread_of(letter) or _thread_by_subject(letter) or letter.record(kind=Inquiry.Kind.OTHER, **closed)
    )


def _fill_gaps(inquiry: Inquiry, text: str, hotel: Property) -> None:
    """A reply may give the dates or the party that the first mail left out."""
    if not inquiry.is_for_sale:
        return
    found = vars(suggest(unquoted(text), hotel.business_date, hotel.country))
    gaps = [
        name
        for name in ("arrival", "departure", "adults", "children_ages")
        if found[name] and not getattr(inquiry, name)
    ]
    if inquiry.arrival and inquiry.arrival != found["arrival"]:
        gaps = [name for name in gaps if name != "departure"]
    if gaps:
        update_request(inquiry, {name: found[name] for name in gaps})
        Inquiry.objects.filter(pk=inquiry.pk).update(is_unconfirmed=True)


def _read(source: Source, is_partial: bool) -> _Letter:
    notes = ""
    attachments = list(attachments_of(source))[:_MOST_ATTACHMENTS]
    if attachments:
        names = ", ".join(name[:100] for name in attachments)
        notes += f"\n\n[Attached, and left in the mailbox: {names}]"
    if is_partial:
        notes += "\n\n[This mail is very large, and only its beginning was read. The rest is in the mailbox.]"
    # Masked before anything is cut, which could leave part of a number.
    body = without_card_numbers(body_of(source))
    text = shortened(body, MAX_TEXT - 20_000) + without_card_numbers(notes)
    name, address = _writer(source, text)
    named = header(source, "in-reply-to", "references")
    if _is_bounce(source):
        named += text + source.as_string()
    return _Letter(
        name=one_line(name)[:200],
        address=one_line(address)[:254],
        subject=without_card_numbers(subject_of(source))[:300],
        text=text.strip(),
        answers=_MESSAGE_ID.findall(named)[-200:],
    )


def _key(mail: MailMessage, own_ids: list[str], letter: _Letter) -> uuid.UUID:
    """Some senders use one Message-ID for all their mail, or none."""
    marks = (own_ids, mail.from_, mail.date_str, letter.subject, letter.text, *mail.reply_to)
    return uuid.uuid5(uuid.NAMESPACE_URL, ascii(marks))


def _writer(source: Source, text: str) -> tuple[str, str]:
    """A portal or a web form names the guest in Reply-To, or else in its text."""
    name, address = address_in(source, "reply-to")
    if not address:
        name, address = address_in(source, "from")
    if not _NO_REPLY.search(address):
        return name, address
    name_line = _NAME_LINE.search(text)
    address_line = _ADDRESS_LINE.search(text)
    return name_line[1] if name_line else "", address_line[1] if address_line else ""


def _is_bounce(source: Source) -> bool:
    is_report = "report-type=delivery-status" in header(source, "content-type").lower().replace('"', "")
    return is_report or address_in(source, "from")[1].lower().startswith("mailer-daemon@")


def _is_absence_note(source: Source, letter: _Letter) -> bool:
    """Portals and web forms mark real requests as automatic too. Theirs are in somebody else's name."""
    if letter.address and letter.address != address_in(source, "from")[1]:
        return False
    # From a no-reply address, and in answer to nothing.
    if not (letter.address or letter.answers):
        return False
    says = header(source, "auto-submitted", "precedence").lower()
    return (
        ("auto-generated" in says and bool(_AWAY.match(letter.subject)))
        or "auto-replied" in says
        or "auto_reply" in says
        or header(source, "x-autoreply", "x-autorespond").strip().lower() not in ("", "no", "false")
    )


def _thread_of(letter: _Letter) -> Inquiry | None:
    # An erased guest's request has no key.
    answered = Message.objects.filter(thread_id__in=letter.answers).exclude(inquiry__guest_key="")
    message = answered.select_related("inquiry").last()
    return message.inquiry if message else None


def _reservation_answered(letter: _Letter) -> Reservation | None:
    ours = Mail.objects.filter(message_id__in=letter.answers).defer("file").order_by("id").last()
    return reservation_of(ours) if ours else None


def _thread_by_subject(letter: _Letter) -> Inquiry | None:
    """Some mail programs name nothing that they answer."""
    if not (letter.address and _REPLY.match(letter.subject)):
        return None
    since = timezone.now() - _FOLLOWED_FOR
    recent = Inquiry.objects.filter(guest_key=email_key(letter.address), received_at__gte=since)
    return recent.exclude(kind=Inquiry.Kind.OTHER).order_by("id").last()
