"""Cleaning, folding and sorting text."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal

from anyascii import anyascii

_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff]")
_NOT_WORD = re.compile(r"[\W_]+")
# Letters that Unicode does not split into a base letter and an accent.
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def printable(text: str) -> str:
    text = _TERMINAL_CODES.sub("", text)
    text = _CONTROL_CHARACTERS.sub("", text)
    return unicodedata.normalize("NFC", text).strip()


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def xml_text(text: str) -> str:
    """One line, without the characters that XML forbids."""
    return one_line(text.replace("\ufffe", "").replace("\uffff", ""))


def spelt_within(text: str, is_allowed: Callable[[str], object], unspelt: str = "") -> str:
    """Any other letter is spelt in ASCII. `unspelt` stands for one that cannot be."""
    return "".join(letter if is_allowed(letter) else anyascii(letter) or unspelt for letter in text)


def fold(text: str) -> str:
    """Without case or accents, for searching."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_STROKED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def keyword(text: str) -> str:
    """Letters and digits only, so that "Check-In", "check_in" and "CHECK IN." are one word."""
    return _NOT_WORD.sub("", fold(text))


def spelling_key(text: str) -> str:
    """Like `keyword`, but a text of nothing but marks, such as "#", stays itself."""
    return keyword(text) or text


def label_key(text: str) -> str:
    """Like `keyword`, but "Suite+" is another room type than "Suite"."""
    return keyword(text.replace("+", "plus").replace("*", "star")) or text


def plural(count: int, one: str, many: str = "") -> str:
    many = many or f"{one}s"
    return f"{count:,} {one if count == 1 else many}"


def natural_order(text: str) -> list[int | str]:
    """Sorts room 9 before room 10."""
    # Every second part is a number.
    parts = re.split(r"(\d+)", text)
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def plain_number(number: Decimal) -> str:
    """Without needless zeros: 7.5, not 7.500."""
    return f"{Decimal(number).normalize():f}"
