"""The columns of the statements that German, Austrian and Italian banks export, and how they are found."""

from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from billing.bank.entries import MAX_TEXT
from resort_core.tables.csv_and_workbooks import grids
from resort_core.tables.header_row import Header, find_header
from resort_core.tables.layout import Choices, Column, Kind, Layout
from resort_core.tables.options import Options
from resort_core.tables.reader import sample_rows

Record = dict[str, Any]

_VALUE_DATE = "value date,valutadatum,wertstellung,wertstellungsdatum,data valuta,data di valuta,wert,valuta"
_DIRECTIONS = Choices.of(
    {"credit": "Credit", "debit": "Debit"},
    credit="h,haben,a,avere,c,cr,crdt,gutschrift,eingang,accredito,entrata",
    debit="s,soll,d,dare,db,dr,dbit,belastung,lastschrift,ausgang,addebito,uscita",
)
_DATE = Column(
    "date",
    Kind.DATE,
    "booking date,buchungstag,buchungsdatum,buchung,data contabile,data contabilizzazione,data registrazione,"
    f"data operazione,datum,data,{_VALUE_DATE}",
    required=True,
)
_AMOUNT = Column(
    "amount",
    Kind.AMOUNT,
    "betrag,umsatz,buchungsbetrag,importo,importo movimento,importo operazione",
    required=True,
)
_CREDIT = Column(
    "credit",
    Kind.AMOUNT,
    "haben,gutschrift,eingang,eingänge,avere,accrediti,accredito,entrate,importo avere,money in",
    required=True,
)
_DEBIT = Column(
    "debit",
    Kind.AMOUNT,
    "soll,belastung,lastschrift,ausgang,ausgänge,dare,addebiti,addebito,uscite,importo dare,money out",
)


def _words(name: str, aliases: str) -> Column:
    return Column(name, Kind.TEXT, aliases, limit=MAX_TEXT)


_SHARED = (
    Column("value_on", Kind.DATE, _VALUE_DATE),
    Column(
        "direction",
        Kind.CHOICE,
        "soll/haben,s/h,soll/haben-kennzeichen,segno,dare/avere,d/a,debit/credit,credit/debit",
        choices=lambda: _DIRECTIONS,
    ),
    Column("currency", Kind.TEXT, "währung,waehrung,whg,divisa", limit=10),
    _words(
        "payer",
        "name zahlungsbeteiligter,beguenstigter/zahlungspflichtiger,begünstigter/zahlungspflichtiger,"
        "zahlungspflichtige*r,zahlungspflichtiger,empfänger/zahlungspflichtiger,auftraggeber/empfänger,"
        "auftraggeber/begünstigter,begünstigter/auftraggeber,auftraggebername,auftraggeber,partnername,"
        "ordinante,ordinante/beneficiario,controparte,counterparty,name",
    ),
    _words(
        "iban",
        "iban zahlungsbeteiligter,kontonummer/iban,iban/kontonummer,partner iban,auftraggeberkonto,"
        "iban auftraggeber,iban ordinante,iban controparte,kontonummer",
    ),
    _words("account", "iban auftragskonto,auftragskonto,eigene iban,iban kontoinhaber"),
    _words(
        "text",
        "verwendungszweck,vorgang/verwendungszweck,zahlungsgrund,buchungs-details,buchungs-info,umsatztext,"
        "descrizione,descrizione operazione,descrizione operazioni,descrizione movimento,beschreibung,"
        "description,payment reference",
    ),
    _words("details", "descrizione estesa,descrizione completa,dettagli,dettaglio,causale"),
    _words("reference", "zahlungsreferenz,kundenreferenz (end-to-end),kundenreferenz,riferimento"),
    _words("kind", "buchungstext,umsatzart,vorgang,operazione,tipo operazione,causale abi,type"),
    _words("status", "info,stato,contabilizzazione"),
)


def _record(_number: int, _place: int, values: Record) -> Record:
    return values


_SIGNED = Layout((_DATE, _AMOUNT, *_SHARED), _record)
_TWO_COLUMNS = Layout((_DATE, _CREDIT, _DEBIT, *_SHARED), _record)
# Some Austrian banks write no header. Raiffeisen's columns, and those of BAWAG and easybank.
_WITHOUT_HEADER = (
    ("date", "text", "value_on", "amount", "currency"),
    ("account", "text", "date", "value_on", "amount", "currency"),
)


def statement_header(path: Path, options: Options) -> Header[Record]:
    header = find_header(grids(path, options), [_SIGNED, _TWO_COLUMNS], options)
    if header.missing and not options.columns:
        return _without_header(header) or header
    rows = sample_rows(header, 200)
    positions = dict(header.positions)
    # In Italian, "Valuta" is the value date or the currency.
    if "value_on" in positions and any(_is_currency(row[positions["value_on"]]) for row in rows):
        positions["currency"] = positions.pop("value_on")
    # Some cooperative banks give the column with S and H no heading.
    for place in set(range(len(header.headings))) - set(positions.values()):
        if set() < {row[place] for row in rows} - {""} <= {"S", "H"}:
            positions.setdefault("direction", place)
    return replace(header, positions=positions)


def _without_header(header: Header[Record]) -> Header[Record] | None:
    [(_, cells, _)] = islice(header.grid.lines(), header.number - 1, header.number)
    for names in _WITHOUT_HEADER:
        row = dict(zip(names, map(str, cells), strict=False))
        if _is_currency(row.get("currency", "")) and row["date"][:1].isdigit():
            headings = [*names, *[""] * (len(cells) - len(names))]
            positions = {name: place for place, name in enumerate(names)}
            return Header(header.grid, 0, headings, _SIGNED, positions)
    return None


def _is_currency(text: str) -> bool:
    return text == "€" or (len(text) == 3 and text.isalpha())
