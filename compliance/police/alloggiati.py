"""The file that Alloggiati Web takes: a line of 168 characters for each guest, in capitals and ASCII."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from anyascii import anyascii

LINE_LENGTH = 168
MOST_LINES = 1000
MOST_DAYS = 30
SURNAME_LENGTH = 50
GIVEN_NAMES_LENGTH = 30
NUMBER_LENGTH = 20

# As in a passport's machine-readable lines.
_TWO_LETTERS = str.maketrans({"Ä": "AE", "Å": "AA", "Ö": "OE", "Ø": "OE", "Ü": "UE"})


@dataclass(frozen=True, kw_only=True)
class Record:
    """Towns, states and the document's kind are the police's codes."""

    guest_type: str
    arrival: date
    days: int
    surname: str
    given_names: str
    is_male: bool
    born_on: date
    # Both empty for somebody who was born abroad.
    birth_town: str
    birth_province: str
    birth_state: str
    citizenship: str
    # All three empty for a member of a family or group.
    document_kind: str = ""
    document_number: str = ""
    issued_in: str = ""


def line_of(record: Record) -> str:
    cells = (
        (record.guest_type, 2),
        (f"{record.arrival:%d/%m/%Y}", 10),
        (f"{record.days:02}", 2),
        (plain_name(record.surname), SURNAME_LENGTH),
        (plain_name(record.given_names), GIVEN_NAMES_LENGTH),
        ("1" if record.is_male else "2", 1),
        (f"{record.born_on:%d/%m/%Y}", 10),
        (record.birth_town, 9),
        (record.birth_province, 2),
        (record.birth_state, 9),
        (record.citizenship, 9),
        (record.document_kind, 5),
        (plain_document_number(record.document_number), NUMBER_LENGTH),
        (record.issued_in, 9),
    )
    return "".join(text[:width].ljust(width) for text, width in cells)


def file_of(lines: Iterable[str]) -> bytes:
    """No line end follows the last line."""
    return "\r\n".join(lines).encode("ascii")


def plain_name(name: str) -> str:
    """Letters, apostrophes and single spaces."""
    capitals = unicodedata.normalize("NFC", name).upper().translate(_TWO_LETTERS)
    words = re.findall(r"[A-Z][A-Z']*", anyascii(capitals).upper().replace("`", "'"))
    return " ".join(words)


def plain_document_number(number: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", anyascii(number).upper())


def is_latin(text: str) -> bool:
    """Other scripts have several spellings in Latin letters, and only the document's is right."""
    letters = (unicodedata.name(letter, "") for letter in text if letter.isalpha())
    return all("LATIN" in name or name.startswith("MODIFIER") for name in letters)
