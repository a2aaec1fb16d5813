"""Counts and amounts, with either decimal mark and with or without a currency."""

import re
import unicodedata
from decimal import Decimal

from resort_core.tables.csv_and_workbooks import Cell
from resort_core.tables.currency_signs import currency_signs
from resort_core.tables.findings import (
    AmountInForeignCurrency,
    AmountTooLarge,
    NotACount,
    NotANumber,
    ShortenedBySpreadsheet,
    Unreadable,
)

MAX_AMOUNT = 10**10

_PARTS = re.compile(
    r"(?P<minus>-?)(?P<before>[^\d.,-]*)(?P<inner_minus>-?)"
    r"(?P<digits>[\d.,' ’]*\d(?:[eE][+-]?\d{1,2})?)(?:[.,]-)?(?P<after>[^\d.,-]*)"
)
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
    readings = _readings(parts["digits"]) if parts else {}
    if readings.get("point") == readings.get("comma"):
        return None
    return set(readings)


def read_amount(cell: Cell, mark: str, currency: str) -> Decimal:
    """`mark` decides only cells that read both ways. Raises `Unreadable`."""
    parts = _split(cell)
    readings = _readings(parts["digits"]) if parts else {}
    if not parts or not readings:
        raise Unreadable(NotANumber())
    for sign in filter(None, (parts["before"].strip(), parts["after"].strip())):
        if sign.upper() not in currency_signs(currency):
            is_money = sign.upper() in currency_signs("")
            raise Unreadable(AmountInForeignCurrency(currency) if is_money else NotANumber())
    # A workbook's own numbers are spelt with a point.
    preferred = mark if isinstance(cell, str) else "point"
    amount = readings.get(preferred, next(iter(readings.values())))
    if amount >= MAX_AMOUNT:
        raise Unreadable(AmountTooLarge(MAX_AMOUNT))
    return -amount if parts["minus"] or parts["inner_minus"] else amount


def read_count(cell: Cell, highest: int) -> int:
    text = unicodedata.normalize("NFKC", str(cell)).replace(",", ".")
    # "1.000" may be a thousand, so at most two places are taken for decimals.
    is_number = re.fullmatch(r"\d{1,9}(\.\d\d?|(\.\d{1,15})?[eE]\+?\d\d?)?", text)
    if not is_number or Decimal(text) > highest or Decimal(text) % 1:
        raise Unreadable(NotACount(highest))
    return int(Decimal(text))


def as_reference(text: str) -> str:
    """Undoes what a spreadsheet does to a long number. Raises `Unreadable` if it has dropped digits."""
    plain = unicodedata.normalize("NFKC", text)
    if plain.isdecimal() or _GROUPED.fullmatch(plain):
        return re.sub(r"\D", "", plain)
    if short := _SHORTENED.fullmatch(plain):
        if len(short["decimals"]) != int(short["exponent"]):
            raise Unreadable(ShortenedBySpreadsheet())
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
