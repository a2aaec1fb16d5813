"""DATEV's file of bookings: an EXTF Buchungsstapel, in format version 13."""

import re
from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple

from anyascii import anyascii

from compliance.accounting.datev_columns import COLUMNS, TEXT_COLUMNS
from resort_core.refusals import Refusal
from resort_core.text import one_line, spelt_within

MAX_ROWS = 99_999
# The key that keeps an automatic account from working out VAT on one booking.
NO_AUTOMATIC_TAX = "40"
_ENCODING = "cp1252"


class Header(NamedTuple):
    made_at: datetime
    adviser_number: int
    client_number: int
    fiscal_year_from: date
    account_length: int
    first: date
    last: date
    label: str
    # "03", "04" or empty.
    chart: str


class Row(NamedTuple):
    # A debit to `account` if it is above zero, else a credit.
    amount: Decimal
    account: str
    contra_account: str
    tax_key: str
    day: date
    reference: str
    text: str
    due_on: date | None = None


def batch(header: Header, rows: Sequence[Row]) -> bytes:
    if len(rows) > MAX_ROWS:
        raise Refusal("batch_too_long", "A DATEV batch has at most {most:,} bookings.", most=MAX_ROWS)
    lines = [_header(header), COLUMNS, *map(_row, rows)]
    return "".join(";".join(line) + "\r\n" for line in lines).encode(_ENCODING)


def _quoted(text: str, length: int = 60) -> str:
    spelt = spelt_within(text, lambda letter: letter.encode(_ENCODING, "ignore"))
    fitted = one_line(spelt)[:length]
    return '"' + fitted.replace('"', '""') + '"'


def _header(header: Header) -> list[str]:
    fields = {
        1: '"EXTF"',
        2: "700",
        3: "21",
        4: '"Buchungsstapel"',
        5: "13",
        6: f"{header.made_at:%Y%m%d%H%M%S}000",
        8: '"RE"',
        9: '"Resort"',
        11: str(header.adviser_number),
        12: str(header.client_number),
        13: f"{header.fiscal_year_from:%Y%m%d}",
        14: str(header.account_length),
        15: f"{header.first:%Y%m%d}",
        16: f"{header.last:%Y%m%d}",
        17: _quoted(header.label, 30),
        # Ordinary bookkeeping, for any purpose, and not locked, so that the adviser can still correct it.
        19: "1",
        20: "0",
        21: "0",
        22: '"EUR"',
        27: _quoted(header.chart),
    }
    empty_texts = dict.fromkeys((10, 18, 24, 30, 31), '""')
    return [(fields | empty_texts).get(place, "") for place in range(1, 32)]


_EMPTY_ROW = {place: '""' if place in TEXT_COLUMNS else "" for place in range(1, len(COLUMNS) + 1)}


def _row(row: Row) -> list[str]:
    fields = {
        1: f"{abs(row.amount):.2f}".replace(".", ","),
        2: '"S"' if row.amount > 0 else '"H"',
        3: '"EUR"',
        7: row.account,
        8: row.contra_account,
        9: _quoted(row.tax_key),
        10: f"{row.day:%d%m}",
        11: _quoted(re.sub(r"[^A-Za-z0-9$&%*+/-]+", "-", anyascii(row.reference)), 36),
        14: _quoted(row.text),
        114: "0",
        117: f"{row.due_on:%d%m%Y}" if row.due_on else "",
    }
    return list((_EMPTY_ROW | fields).values())
