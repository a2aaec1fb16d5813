"""Turns a mail into a request, or adds it to its thread. No mail is ever answered automatically."""

import re
import uuid
from datetime import date, timedelta

from django.utils import timezone
from imap_tools import MailMessage
from lxml import etree, html

from inquiries.handling import add_message, record_inquiry, reopen, update_request
from inquiries.intake.suggesting import suggest
from inquiries.layout import MAX_MESSAGE
from inquiries.models import Inquiry, Message
from reservations import locking
from resort.core.card_numbers import without_card_numbers
from resort.core.models import Mail
from resort.core.text import one_line, printable

SOURCE = "e-mail"
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,290}>")
_REPLY = re.compile(r"\s*(?:re|aw|r|antw)\s*:", re.IGNORECASE)
_NO_REPLY = re.compile(r"no[-_.]?reply|do[-_.]?not[-_.]?reply", re.IGNORECASE)
_FORM_LINES = re.compile(r"(?im)^ *n[ao]me *: *(.+)"), re.compile(r"(?i)\be-?mail *:\s*([^\s<>]+@[^\s<>]+\w)")
_AWAY = re.compile(
    r"automatic reply|automatische antwort|risposta automatica|out of office|abwesen", re.IGNORECASE
)
_FOLLOWED_FOR = timedelta(days=60)


def receive_mail(mail: MailMessage, *, too_large: bool = False) -> Inquiry | None:
    """None for a mail that is known already, or that Resort wrote itself."""
    own_ids = _MESSAGE_ID.findall(_header(mail, "message-id"))
    subject, text = _clean(one_line(mail.subject))[:300], _clean(_text(mail, too_large))
    # Some senders use one Message-ID for all their mail, or none.
    key = uuid.uuid5(uuid.NAMESPACE_URL, ascii((own_ids, mail.from_, mail.date_str, subject, text)))
    name, address = _writer(mail, text)
    with locking.locked_house() as house:
        if Message.objects.filter(key=key).exists() or Mail.objects.filter(message_id__in=own_ids).exists():
            return None
        is_bounce, is_absence = _is_bounce(mail), _is_absence_note(mail)
        if inquiry := _thread_of(mail, address, subject, text if is_bounce else ""):
            if is_bounce or not is_absence:
                reopen(inquiry)
            if not (is_bounce or is_absence):
                _fill_gaps(inquiry, text, house.business_date)
        elif is_bounce or is_absence:
            inquiry = record_inquiry(
                guest=name, email=address, source=SOURCE, message=text[:MAX_MESSAGE], kind=Inquiry.Kind.OTHER
            )
            if not is_bounce:
                Inquiry.objects.filter(pk=inquiry.pk).update(
                    lost_at=timezone.now(), lost_because=Inquiry.Loss.NO_REQUEST
                )
        else:
            wanted = suggest(f"{subject}. {text}", house.business_date)
            inquiry = record_inquiry(
                guest=name,
                email=address,
                source=SOURCE,
                message=text[:MAX_MESSAGE],
                is_unconfirmed=True,
                **vars(wanted),
            )
        add_message(
            inquiry,
            Message.Way.IN,
            text,
            key=key,
            thread_id=own_ids[0] if own_ids else "",
            subject=subject,
            sender=f"{name} {address}".strip()[:300],
        )
    return inquiry


def _fill_gaps(inquiry: Inquiry, text: str, today: date) -> None:
    """A reply may give the dates or the party that the first mail left out."""
    found = vars(suggest(re.sub(r"(?m)^>.*", "", text), today))
    gaps = [
        name
        for name in ("arrival", "departure", "adults", "children_ages")
        if found[name] and not getattr(inquiry, name)
    ]
    if inquiry.arrival and inquiry.arrival != found["arrival"]:
        gaps = [name for name in gaps if name != "departure"]
    if gaps and not inquiry.booked_at:
        update_request(inquiry, {name: found[name] for name in gaps})
        Inquiry.objects.filter(pk=inquiry.pk).update(is_unconfirmed=True)


def _writer(mail: MailMessage, text: str) -> tuple[str, str]:
    """A portal or a web form names the guest in Reply-To, or else in its text."""
    writer = next(iter(mail.reply_to_values), mail.from_values)
    name, address = (writer.name, writer.email) if writer else ("", "")
    if _NO_REPLY.search(address):
        name, address = (found[1] if (found := line.search(text)) else "" for line in _FORM_LINES)
    return _clean(one_line(name))[:200], _clean(one_line(address))[:254]


def _header(mail: MailMessage, *names: str) -> str:
    return " ".join(str(value) for name in names for value in mail.obj.get_all(name, ()))


def _clean(text: str) -> str:
    return without_card_numbers(printable(text.encode(errors="replace").decode()))


def _text(mail: MailMessage, too_large: bool) -> str:
    if too_large:
        return "[This mail is too large to be read here. It is in the mailbox.]"
    plain, rich = mail.text.replace("\r\n", "\n").strip(), _text_of_html(mail.html)
    # Some senders' plain part only says to open the other.
    text = rich if 1.5 * len(plain.split()) < len(rich.split()) else plain
    if names := [one_line(part.filename) or part.content_type for part in mail.attachments]:
        text += f"\n\n[Attached, and left in the mailbox: {', '.join(names)}]"
    return text


def _text_of_html(source: str) -> str:
    try:
        page = html.document_fromstring(source.encode(errors="replace"), html.HTMLParser(encoding="utf-8"))
    except etree.ParserError:
        return source
    etree.strip_elements(page, "head", "script", "style", with_tail=False)
    for element in page.iter("br", "p", "div", "tr", "li", "td", "th", "h1", "h2", "h3"):
        element.tail = (" " if element.tag in ("td", "th") else "\n") + (element.tail or "")
    return re.sub(r"\n\s*\n\s*", "\n\n", "".join(map(str, page.itertext())))


def _is_bounce(mail: MailMessage) -> bool:
    return "report-type=delivery-status" in _header(mail, "content-type").lower().replace(
        '"', ""
    ) or mail.from_.lower().startswith("mailer-daemon@")


def _is_absence_note(mail: MailMessage) -> bool:
    """`auto-generated` or `bulk` alone is not enough: so portals and web forms send real requests."""
    says = _header(mail, "auto-submitted", "precedence").lower()
    return (
        ("auto-generated" in says and bool(_AWAY.match(mail.subject)))
        or "auto-replied" in says
        or "auto_reply" in says
        or bool(_header(mail, "x-autoreply", "x-autorespond"))
    )


def _thread_of(mail: MailMessage, address: str, subject: str, quoted: str) -> Inquiry | None:
    named = _header(mail, "in-reply-to", "references") + quoted
    if _is_bounce(mail):
        named += mail.obj.as_string()
    answered = Message.objects.filter(thread_id__in=_MESSAGE_ID.findall(named)[-200:]).exclude(
        inquiry__guest_key=""
    )
    if message := answered.select_related("inquiry").last():
        return message.inquiry
    if address and _REPLY.match(subject):
        # Some mail programs name nothing that they answer.
        recent = Inquiry.objects.filter(
            guest_key=address.lower(), received_at__gte=timezone.now() - _FOLLOWED_FOR
        )
        return recent.order_by("id").last()
    return None
