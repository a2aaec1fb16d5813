"""Reads a statement that a bank exported as CSV or as a workbook."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial
from pathlib import Path

from billing.bank.entries import (
    MAX_NAME,
    MAX_TEXT,
    StatementEntry,
    StatementFile,
    check_entry_count,
    iban_or_nothing,
)
from billing.bank.table_columns import Record, statement_header
from resort_core.tables.bad_rows import refuse_bad_rows
from resort_core.tables.cell_values import as_text, is_blank
from resort_core.tables.csv_and_workbooks import Cell, Line
from resort_core.tables.currency_signs import currency_signs
from resort_core.tables.header_row import Header
from resort_core.tables.layout import Surroundings
from resort_core.tables.options import Options
from resort_core.tables.reader import read_table
from resort_core.text import fold, keyword

_AMOUNTS = ("amount", "credit", "debit")
# A whole cell, but for a date. A guest may well write "Saldo soggiorno".
_BALANCE = re.compile(
    r"(anfangs|end|schluss|tages|eroffnungs|alter|neuer|letzter|opening|closing)?(saldo|kontostand|balance)"
    r"(contabile|disponibile|iniziale|finale|precedente|progressivo|al|am|vom|per|[0-9])*"
    r"|summen?|totale?|totali|totalemovimenti"
)
_PENDING = re.compile(r"vorgemerkt|offen|pending|noncontabilizzat|dacontabilizzare|autorizzat|inattesa")
_REVERSAL = re.compile(r"\b(storno|storni|ru(e)?ck(buchung|uberweisung|ueberweisung)|retoure?|reversal)\b")
_SIGN_BEHIND = re.compile(r"(?P<number>.*\d) ?(?P<sign>[-+SH])")
_SIGNS = {"+": "credit", "-": "debit"}


def read_statement_table(path: Path, options: Options, currency: str) -> StatementFile:
    # Banks in these countries put the day first, and one day's statement seldom shows it.
    options = replace(options, date_order=options.date_order or "dmy")
    file = StatementFile()
    header = statement_header(path, options)
    grid = replace(header.grid, lines=partial(_movements, header, file))
    table = read_table(replace(header, grid=grid), options, Surroundings(currency))
    # A row that is left out could be a guest's money, so there is no way past a bad one.
    refuse_bad_rows(table.problems, options, has_good_rows=False)
    has_one_date = header.positions["date"] == header.positions.get("value_on")
    file.entries = [_entry(record, currency, has_one_date=has_one_date) for record in table.rows]
    return file


def _movements(header: Header[Record], file: StatementFile) -> Iterator[Line]:
    """The file's lines, with those emptied that are no booked movement. `file` counts them."""
    for number, cells, share in header.grid.lines():
        check_entry_count(number - header.number)
        if number <= header.number or not any(map(as_text, cells)):
            yield number, cells, share
            continue
        row = {name: as_text(cells[place]) for name, place in header.positions.items() if place < len(cells)}
        if _is_balance_or_remark(row, cells):
            file.other_rows += 1
            yield number, [], share
        elif _PENDING.search(keyword(row.get("status", "") + row.get("date", ""))):
            file.pending += 1
            yield number, [], share
        else:
            yield number, _with_plain_signs(header, cells), share


def _is_balance_or_remark(row: dict[str, str], cells: list[Cell]) -> bool:
    has_amount = not all(is_blank(row.get(name, "")) for name in _AMOUNTS)
    if not has_amount and not row.get("date", "")[:1].isdigit():
        return True
    payer = keyword(row.get("payer", ""))
    has_payer = row.get("iban") or (payer and not _BALANCE.fullmatch(payer))
    words = [keyword(cell) for cell in cells if isinstance(cell, str)]
    texts = [row[name] for name in ("text", "details") if row.get(name)]
    # Beside a longer text, "Saldo" is what a guest paid for.
    says_more = any(
        not _BALANCE.fullmatch(keyword(text)) and re.search(r"[^\W\d]{4}", text) for text in texts
    )
    return not (has_payer or says_more) and any(map(_BALANCE.fullmatch, words))


def _with_plain_signs(header: Header[Record], cells: list[Cell]) -> list[Cell]:
    """Banks also write +12,00 and 12,00- and 12,00 S."""
    cells = list(cells)
    _zero_beside_debit(header, cells)
    for name, place in header.positions.items():
        cell = cells[place] if place < len(cells) else None
        if not isinstance(cell, str):
            continue
        if name == "direction":
            cells[place] = _SIGNS.get(cell.strip(), cell)
        elif name in _AMOUNTS and (found := _SIGN_BEHIND.fullmatch(cell.strip())):
            cells[place] = ("-" if found["sign"] in "-S" else "") + found["number"]
        elif name in _AMOUNTS:
            cells[place] = cell.strip().removeprefix("+").strip()
    return cells


def _zero_beside_debit(header: Header[Record], cells: list[Cell]) -> None:
    """The reader requires the credit, so that it finds a row without any amount."""
    places = [header.positions.get(name, len(cells)) for name in ("credit", "debit")]
    if max(places) < len(cells):
        credit, debit = places
        if is_blank(as_text(cells[credit])) and not is_blank(as_text(cells[debit])):
            cells[credit] = 0


def _entry(record: Record, currency: str, *, has_one_date: bool) -> StatementEntry:
    words = {name: value for name, value in record.items() if isinstance(value, str)}
    texts = [words.get("text") or words.get("kind"), words.get("details"), words.get("reference")]
    named_currency = fold(words.get("currency", currency)).upper()
    return StatementEntry(
        account=iban_or_nothing(words.get("account", "")),
        booked_on=None if has_one_date else record["date"],
        value_on=record.get("value_on") or record["date"],
        amount=_amount(record),
        currency=currency if named_currency in currency_signs(currency) else named_currency[:3],
        payer=words.get("payer", "")[:MAX_NAME],
        iban=iban_or_nothing(words.get("iban", "")),
        text=" ".join(text for text in texts if text and text != "NOTPROVIDED")[:MAX_TEXT],
        is_reversal=bool(_REVERSAL.search(fold(words.get("kind", ""))) or _begins_as_reversal(words)),
    )


def _begins_as_reversal(words: dict[str, str]) -> bool:
    """Where there is no column for the payer, the text is the bank's own, and begins with the kind."""
    return "payer" not in words and bool(_REVERSAL.match(fold(words.get("text", ""))))


def _amount(record: Record) -> Decimal:
    if "amount" not in record:
        return Decimal(record["credit"]) - abs(Decimal(record.get("debit") or 0))
    amount: Decimal = record["amount"]
    return -abs(amount) if record.get("direction") == "debit" else amount
