import re
import unicodedata
from decimal import Decimal

_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff]")
_NOT_WORD = re.compile(r"[\W_]+")
# Unbroken, in fours, or as American Express and Diners group theirs. Candidates may overlap.
_GAP = r"[\s.–-]{1,4}"
_CARD_NUMBER = re.compile(
    rf"(?<![0-9])(?=([2-6][0-9]{{3}}"
    rf"(?:[0-9]{{9,15}}|(?:{_GAP}[0-9]{{4}}){{3}}|{_GAP}[0-9]{{6}}{_GAP}[0-9]{{4,5}}))(?![0-9]))"
)
_INSIDE_IBAN = re.compile(r"\b[A-Z]{2}[0-9]{2}\s(?:[A-Z0-9]{4}\s){0,3}\Z")
# Letters that Unicode does not split into a base letter and an accent.
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def printable(text: str) -> str:
    return unicodedata.normalize("NFC", _CONTROL_CHARACTERS.sub("", _TERMINAL_CODES.sub("", text))).strip()


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def fold(text: str) -> str:
    """Without case or accents, for searching."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_STROKED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def keyword(text: str) -> str:
    """Letters and digits only, so that "Check-In", "check_in" and "CHECK IN." are one word."""
    return _NOT_WORD.sub("", fold(text))


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def natural_order(text: str) -> list[int | str]:
    """Sorts room 9 before room 10."""
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d+)", text))]


def plain_number(number: Decimal) -> str:
    """Without needless zeros: 7.5, not 7.500."""
    return f"{Decimal(number).normalize():f}"


def without_card_numbers(text: str) -> str:
    """Keeps the last four digits of whatever has a card number's length, first digit and check digit."""
    pieces, end = [], 0
    for found in _CARD_NUMBER.finditer(text):
        digits = [int(character) for character in found[1] if character.isdigit()][::-1]
        check = sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])
        if check % 10 == 0 and not _INSIDE_IBAN.search(text, max(found.start() - 25, 0), found.start()):
            pieces += [text[end : found.start()], f"•••• {''.join(map(str, digits[3::-1]))}"]
            end = found.end(1)
    return "".join(pieces) + text[end:]
