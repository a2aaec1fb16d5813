"""A mail's headers: whom it counts as from, its subject, and whether it is a bounce."""

import re
from email import policy
from email.message import Message
from email.utils import getaddresses

from inquiries.intake.character_sets import decoded, encodable
from resort_core.text import one_line

_NO_REPLY = re.compile(r"no[-_.]?reply|do[-_.]?not[-_.]?reply", re.IGNORECASE)
_NAME_LINE = re.compile(r"(?im)^ *n[ao]me *: *(.+)")
_ADDRESS_LINE = re.compile(r"(?i)\be-?mail *:\s*([^\s<>]+@[^\s<>]+\w)")


def header(mail: Message, *names: str) -> str:
    """The values as written, with raw accented letters decoded."""
    values = (value for name, value in mail.raw_items() if name.lower() in names)
    return " ".join(decoded(value.encode(errors="surrogateescape")) for value in values)


def subject_of(mail: Message) -> str:
    return header_words(header(mail, "subject"))


def address_in(mail: Message, name: str) -> tuple[str, str]:
    """The first name and address of that header."""
    person, address = next(iter(getaddresses([one_line(header(mail, name))])), ("", ""))
    return header_words(person), address if "@" in address else ""


def header_words(value: str) -> str:
    return one_line(encodable(str(policy.default.header_factory("subject", one_line(value)))))


def real_sender(source: Message, text: str) -> tuple[str, str]:
    """A portal or a web form names the guest in Reply-To, or else in its text."""
    name, address = address_in(source, "reply-to")
    if not address:
        name, address = address_in(source, "from")
    if not _NO_REPLY.search(address):
        return name, address
    name_line = _NAME_LINE.search(text)
    address_line = _ADDRESS_LINE.search(text)
    return name_line[1] if name_line else "", address_line[1] if address_line else ""


def is_bounce(source: Message) -> bool:
    is_report = "report-type=delivery-status" in header(source, "content-type").lower().replace('"', "")
    return is_report or address_in(source, "from")[1].lower().startswith("mailer-daemon@")
