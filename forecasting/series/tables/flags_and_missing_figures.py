"""A single figure, with the flags and marks that statistical offices put around it."""

import re

from forecasting.series.tables.sheets import Number
from resort_core.tables.findings import Unreadable
from resort_core.tables.numbers import read_amount

_FOOTNOTE = r"[*†‡⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾]+\)?|\[\w{1,3}\]|\s\(\d\)|\s\d\)"
# Provisional, estimated, break and so on. Not k, m or bn, which would change the figure's size.
_FLAGS = r"(?!bn)[bcdefnprsuvz]{1,3}|\s[BCDEFPRSUV]|\([A-Za-z]{1,3}\)|%"
_FLAGGED = re.compile(rf"(?:\s?(?:{_FOOTNOTE}|{_FLAGS}))+$")
_NOTED = re.compile(rf"(?:\s?(?:{_FOOTNOTE}|\([^\W\d]+\.?\)))+$")
# A raised figure loses its height in a CSV file, so that 2024¹) becomes 20241).
_NOTE_ON_A_YEAR = re.compile(r"(?<=^\d{4})\.?\d\)$")
_MISSING = re.compile(
    r"(?:[:.…/*x–—-]{0,4}|#?n[/.]? ?[adv]\.?|nan|null|none|k\. ?a\.|\(\w\)|\[\w\])(?: ?\(?@?[a-z]{1,2}\)?)?",
    re.IGNORECASE,
)
# Weather services write -999 for no reading.
_NO_READING = re.compile(r"-9{3,4}(?:[.,][09]+)?")
# Nearly every cell is one of these, which read the same with either decimal mark.
_PLAIN = re.compile(r"-?[0-9]{1,9}(?:\.(?:[0-9]{1,2}|[0-9]{4,20}))?")
_LONGEST = 40


def without_footnote(label: str) -> str:
    return _NOTE_ON_A_YEAR.sub("", _NOTED.sub("", label)) if len(label) <= _LONGEST else label


def is_missing(cell: str) -> bool:
    """A flag may follow the mark, as in “: c”. Letters alone are a code, such as a country's."""
    if cell[:1].isdecimal():
        return False
    if _NO_READING.fullmatch(cell):
        return True
    is_code = cell.isalpha() and cell.lower() not in ("x", "na", "nd", "nan", "null", "none")
    return not is_code and bool(_MISSING.fullmatch(cell))


def digits_of(cell: str) -> str | None:
    """The cell without its flags; None if that is no number."""
    if _PLAIN.fullmatch(cell):
        return cell
    if len(cell) > _LONGEST or not any(map(str.isdecimal, cell)):
        return None
    # Google Trends writes this for a little above zero.
    if cell.replace(" ", "") == "<1":
        return Number("0.5")
    text = _FLAGGED.sub("", cell).removeprefix("+")
    # Offices put a figure in brackets when it is less reliable.
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1]
    if _PLAIN.fullmatch(text):
        return text
    try:
        read_amount(text, "point", "")
    except Unreadable:
        return None
    return text


def is_figure(cell: str) -> bool:
    return isinstance(cell, Number) or digits_of(cell) is not None


def read_figure(cell: str, mark: str) -> float | None:
    """None for a missing value. Raises `Unreadable`."""
    if is_missing(cell):
        return None
    digits = cell if isinstance(cell, Number) else digits_of(cell) or cell
    if _PLAIN.fullmatch(digits):
        return float(digits)
    return float(read_amount(digits, "point" if isinstance(digits, Number) else mark, ""))
