"""A mail's words, whatever character set it declares or fails to."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email import policy
from email.message import Message
from email.utils import collapse_rfc2231_value, getaddresses

import html_text
from lxml import etree, html

from resort_core.text import one_line, printable

_META_CHARSET = re.compile(rb"<meta[^>]{0,200}charset=[\"']?([\w-]+)", re.IGNORECASE)
# Programs write these when they do not know better, whatever the text is in.
_DEFAULT_CHARSETS = ("", "utf-8", "us-ascii", "iso-8859-1", "latin1", "windows-1252")
_WITHIN_A_LINE = ("a", "b", "em", "font", "i", "small", "span", "strong", "sub", "sup", "u", "wbr")


def header(mail: Message, *names: str) -> str:
    """The values as written, with raw accented letters decoded."""
    values = (value for name, value in mail.raw_items() if name.lower() in names)
    return " ".join(_decoded(value.encode(errors="surrogateescape")) for value in values)


def subject_of(mail: Message) -> str:
    return _header_words(header(mail, "subject"))


def address_in(mail: Message, name: str) -> tuple[str, str]:
    """The first name and address of that header."""
    person, address = next(iter(getaddresses([one_line(header(mail, name))])), ("", ""))
    return _header_words(person), address if "@" in address else ""


def body_of(mail: Message) -> str:
    parts = [part for part in mail.walk() if _is_text(part)]
    plain = "\n".join(_text(part) for part in parts if part.get_content_subtype() == "plain")
    rich = "\n".join(_text_of_html(_text(part)) for part in parts if part.get_content_subtype() == "html")
    # Some senders' plain part only says to open the other.
    text = rich if 1.5 * len(plain.split()) < len(rich.split()) else plain
    return _printable(text.replace("\r\n", "\n"))


def attachments_of(mail: Message) -> Iterator[str]:
    """The name of each part that is not shown as text, or its type if it has none."""
    for part in mail.walk():
        if part.get_content_maintype() != "multipart" and not _is_text(part):
            yield _file_name(part) or part.get_content_type()


def _file_name(part: Message) -> str:
    # The parser would replace raw accented letters, so it is given them decoded.
    copy = Message()
    for name in ("content-disposition", "content-type"):
        copy[name] = header(part, name)
    return _header_words(collapse_rfc2231_value(copy.get_filename("")))


def _is_text(part: Message) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not part.get_filename()


def _header_words(value: str) -> str:
    return one_line(_printable(str(policy.default.header_factory("subject", one_line(value)))))


def _printable(text: str) -> str:
    return printable(text.encode(errors="replace").decode())


def _text(part: Message) -> str:
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes):
        return ""
    own = _META_CHARSET.search(data)
    return _decoded(data, part.get_content_charset() or (own[1].decode().lower() if own else ""))


def _decoded(data: bytes, declared: str = "") -> str:
    """Text in another character set is hardly ever valid UTF-8. What is neither is taken as Western."""
    if declared not in _DEFAULT_CHARSETS:
        with suppress(LookupError, ValueError):
            return data.decode(declared, errors="replace")
    text = data.decode(errors="replace")
    # One broken byte, as where a text was cut, must not garble all the others.
    broken = text.count("\ufffd")
    if not broken or broken * 2 < sum(not letter.isascii() for letter in text):
        return text
    return data.decode("cp1252", errors="replace")


def _text_of_html(source: str) -> str:
    try:
        page = html.document_fromstring(source.encode(errors="replace"), html.HTMLParser(encoding="utf-8"))
    except etree.ParserError:
        return source
    # The library drops a link's address, which may be the only way to the guest's message.
    for link in page.iter("a"):
        address = link.get("href", "")
        label = "".join(map(str, link.itertext())).strip()
        if label and address.startswith("http") and label not in address:
            link.tail = f" ({address}){link.tail or ''}"
    etree.strip_elements(page, "head", with_tail=False)
    # It also puts a space at every tag, and mail programs open these in the middle of a word or a number.
    etree.strip_tags(page, *_WITHIN_A_LINE)
    return html_text.extract_text(page)
