"""Finds payment card numbers in text, and leaves phone numbers and IBANs alone."""

import re

from stdnum import iban, luhn

from resort_core.text import one_line, printable

# Text that is copied from a web page has typeset dashes and invisible spaces.
_GAP = r"[\s./_*\u00ad\u200b\u2010-\u2015\u2212-]{1,4}"
_FOURS = rf"[0-9]{{4}}(?:(?:{_GAP})?[0-9]{{4}}){{3}}"
# Unbroken, in fours with any of the gaps, or as American Express and Diners do it. Candidates may overlap.
_LAYOUTS = (
    r"[0-9]{14,19}",
    _FOURS,
    rf"{_FOURS}{_GAP}[0-9]{{3}}",
    rf"[0-9]{{4}}{_GAP}[0-9]{{6}}{_GAP}[0-9]{{4,5}}",
    rf"[0-9]{{4}}(?:{_GAP}[0-9]{{4}}){{2}}{_GAP}[0-9]{{2,3}}",
)
_CANDIDATES = [re.compile(rf"(?<![0-9])(?=({layout})(?![0-9]))") for layout in _LAYOUTS]
# Every layout has this, and nearly no other text does.
_HINT = re.compile(rf"[0-9]{{4}}(?:{_GAP})?[0-9]{{4}}")
# The schemes' first digits and lengths. A phone number has at most 15 digits, and none that long
# begins as an American Express or a Diners card does.
_ISSUED = re.compile(r"(?:2[2-7]|[3-6][0-9])[0-9]{14,17}|3[47][0-9]{13}|3[0689][0-9]{12}")
# The beginning of an IBAN, up to where the candidate starts.
_SPACED_IBAN_SO_FAR = re.compile(r"\b[A-Z]{2}[0-9]{2}\s(?:[A-Z0-9]{4}\s){0,3}\Z")
_CODE_WORDS = "cv[vc]2?|security code|pr(?:ü|ue)f(?:nummer|ziffer)|sicherheitscode|codice di sicurezza"
_SECURITY_CODE = re.compile(rf"((?:{_CODE_WORDS})[ :=.#-]{{0,4}})[0-9]{{3,4}}(?![0-9])", re.IGNORECASE)


def typed_text(text: str, *, keeps_lines: bool = False) -> str:
    """What a field of a form or of the API accepts of words that may be stored for years.

    Control characters go first, because one between the digits would hide a card number.
    """
    return without_card_numbers(printable(text) if keeps_lines else one_line(text))


def without_card_numbers(text: str) -> str:
    """Keeps the last four digits of whatever has a card number's length, first digits and check digit.

    A security code that is named in the same text goes too. Without a card, it may be a door's.
    """
    if not _HINT.search(text):
        return text
    masked = text
    for candidates in _CANDIDATES:
        masked = _masked(masked, candidates)
    return text if masked == text else _SECURITY_CODE.sub(r"\1•••", masked)


def _masked(text: str, candidates: re.Pattern[str]) -> str:
    pieces = []
    end = 0
    for found in candidates.finditer(text):
        digits = re.sub("[^0-9]", "", found[1])
        if _ISSUED.fullmatch(digits) and luhn.is_valid(digits) and not _is_in_iban(text, *found.span(1)):
            pieces += [text[end : found.start()], f"•••• {digits[-4:]}"]
            end = found.end(1)
    return "".join(pieces) + text[end:]


def _is_in_iban(text: str, start: int, end: int) -> bool:
    if _SPACED_IBAN_SO_FAR.search(text, max(start - 25, 0), start):
        return True
    # Unbroken, an Austrian one is two letters and 18 digits.
    return start >= 2 and text[start - 2 : start].isalpha() and bool(iban.is_valid(text[start - 2 : end]))
