"""Counts and amounts, with either decimal mark and with or without a currency."""

import re
import unicodedata
from decimal import Decimal

from resort_core.tables.currencies import currency_signs
from resort_core.tables.files import Cell

MAX_AMOUNT = 10**10

_PARTS = re.compile(r"(-?)([^\d.,-]*)(-?)([\d.,' ’]*\d(?:[eE][+-]?\d{1,2})?)(?:[.,]-)?([^\d.,-]*)")
_GROUPED = re.compile(r"[1-9]\d{0,2}([ ,.'’])\d{3}(?:\1\d{3})+")
_SHORTENED = re.compile(r"(?P<first>\d)[.,](?P<decimals>\d+)[eE]\+(?P<exponent>\d\d?)")
_EXPONENT = r"(?:[eE][+-]?\d+)?"
_FORMS = {
    "point": re.compile(rf"(?:\d*|[1-9]\d{{0,2}}(?:[,' ’]\d{{2,3}})*[,' ’]\d{{3}})(?:\.\d+)?{_EXPONENT}"),
    "comma": re.compile(rf"(?:\d*|[1-9]\d{{0,2}}(?:[.' ’]\d{{3}})+)(?:,\d+)?{_EXPONENT}"),
}


def possible_marks(cell: Cell) -> set[str] | None:
    """Which decimal marks a cell allows; None if the mark makes no difference."""
    parts = _split(cell) if isinstance(cell, str) else None
    readings = _readings(parts[4]) if parts else {}
    return None if not readings or readings.get("point") == readings.get("comma") else set(readings)


def read_amount(cell: Cell, mark: str, currency: str) -> Decimal:
    """`mark` decides only cells that read both ways. Raises ValueError with the cause."""
    parts = _split(cell)
    readings = _readings(parts[4]) if parts else {}
    if not parts or not readings:
        raise ValueError("is not a number")
    for sign in filter(None, (parts[2].strip(), parts[5].strip())):
        if sign.upper() not in currency_signs(currency):
            is_money = sign.upper() in currency_signs("")
            raise ValueError(
                f"is not in the property's currency, {currency}" if is_money else "is not a number"
            )
    amount = readings.get(mark if isinstance(cell, str) else "point", next(iter(readings.values())))
    if amount >= MAX_AMOUNT:
        raise ValueError(f"is over the limit of {MAX_AMOUNT:,}")
    return -amount if parts[1] or parts[3] else amount


def read_count(cell: Cell, highest: int) -> int:
    text = unicodedata.normalize("NFKC", str(cell)).replace(",", ".")
    # "1.000" may be a thousand, so at most two places are taken for decimals.
    is_number = re.fullmatch(r"\d{1,9}(\.\d\d?|(\.\d{1,15})?[eE]\+?\d\d?)?", text)
    if not is_number or Decimal(text) > highest or Decimal(text) % 1:
        raise ValueError(f"is not a whole number from 0 to {highest:,}")
    return int(Decimal(text))


def as_reference(text: str) -> str:
    """Undoes what a spreadsheet does to a long number. Raises ValueError if it has dropped digits."""
    plain = unicodedata.normalize("NFKC", text)
    if plain.isdecimal() or _GROUPED.fullmatch(plain):
        return re.sub(r"\D", "", plain)
    if short := _SHORTENED.fullmatch(plain):
        if len(short["decimals"]) != int(short["exponent"]):
            raise ValueError(
                "was shortened by a spreadsheet. Export the file again, and do not save it there"
            )
        return short["first"] + short["decimals"]
    return text


def _split(cell: Cell) -> re.Match[str] | None:
    text = unicodedata.normalize("NFKC", str(cell)).replace("−", "-")
    return _PARTS.fullmatch(text) if len(text) <= 40 else None


def _readings(digits: str) -> dict[str, Decimal]:
    readings = {}
    for mark, form in _FORMS.items():
        if form.fullmatch(digits.strip()):
            ungrouped = re.sub("[,' ’]" if mark == "point" else "[.' ’]", "", digits)
            readings[mark] = Decimal(ungrouped.replace(",", "."))
    return readings
