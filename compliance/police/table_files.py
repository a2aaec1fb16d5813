"""Loading the portal's code tables. A file's codes tell which table it is, whatever it is called."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from django.utils import timezone

from compliance.models.police import PoliceCode, PoliceSettings, PoliceTable
from compliance.police.audit_events import PoliceTableLoaded
from reservations import lock
from resort_core import audit
from resort_core.bulk_writes import insert_rows
from resort_core.business_date import calendar_date
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.tables.bad_rows import in_row_order
from resort_core.tables.dates import possible_orders, read_moment
from resort_core.tables.findings import Unreadable
from resort_core.tables.layout import Column, Kind, Layout, Surroundings
from resort_core.tables.options import Options
from resort_core.tables.reader import open_table, read_table
from resort_core.text import keyword

MAX_BYTES = 5_000_000
MAX_ROWS = 30_000
MAX_FILES = len(PoliceTable.Kind)
_FIRST_YEAR = 1861
# What the table of states has for a province: "estero".
_ABROAD = "ES"


class CodeRow(NamedTuple):
    code: str
    name: str
    province: str = ""
    ended_on: date | None = None


Tables = dict[PoliceTable.Kind, list[CodeRow]]
_Record = dict[str, Any]

_LAYOUT: Layout[_Record] = Layout(
    (
        Column("codice", Kind.TEXT, required=True, limit=20, is_identifier=True),
        Column("descrizione", Kind.TEXT, required=True),
        Column("provincia", Kind.TEXT, limit=2),
        # Read here, because these dates go back further than any booking's.
        Column("DataFineVal", Kind.TEXT),
    ),
    # Some programs write every number with a decimal.
    lambda number, place, record: record | {"row": number, "codice": record["codice"].removesuffix(".0")},
)


def load_tables(*, files: Sequence[tuple[str, Path]], user: User | None) -> Tables:
    """`files` are names and paths. All are read before any table is replaced."""
    if len(files) > MAX_FILES:
        raise Refusal("police_too_many_files", "Choose at most {most} files.", most=MAX_FILES)
    tables: Tables = {}
    for name, path in files:
        try:
            kind, rows = _read(path)
        except Refusal as cause:
            raise Refusal(
                "police_table_unreadable", "Nothing was loaded. {file}: {cause}", file=name, cause=cause
            ) from None
        if kind in tables:
            raise Refusal("police_table_twice", "Nothing was loaded. Two files hold {table}.", table=kind)
        tables[kind] = rows
    replace_tables(tables=tables, user=user)
    return tables


def replace_tables(*, tables: Tables, user: User | None, is_sample: bool = False) -> None:
    with lock.locked_hotel() as hotel:
        for kind, rows in tables.items():
            loaded = PoliceCode.objects.filter(table=kind)
            # The portal's tables keep their ended rows, so they only grow.
            if len(rows) < (before := loaded.count()) / 2:
                raise Refusal(
                    "police_table_shrinks",
                    "Nothing was loaded. The file with {table} has {rows:,} rows, and the loaded table has "
                    "{before:,}. Download the whole table again.",
                    table=kind,
                    rows=len(rows),
                    before=before,
                )
            loaded.delete()
            PoliceTable(kind=kind, loaded_at=timezone.now(), user=user, is_sample=is_sample).save()
            values = [(kind.value, keyword(row.name)[:100], *row) for row in rows]
            insert_rows(PoliceCode, ["table_id", "key", *CodeRow._fields], values)
            audit.record(hotel, PoliceTableLoaded(kind.label, len(rows)), user=user)
        # From the first day that the portal still takes.
        PoliceSettings.objects.get_or_create(defaults={"starts_on": calendar_date(hotel) - timedelta(1)})


def _read(path: Path) -> tuple[PoliceTable.Kind, list[CodeRow]]:
    header = open_table(path, [_LAYOUT], Options())
    if any(islice(header.grid.lines(), MAX_ROWS, None)):
        raise Refusal("police_table_too_long", "It has over {most:,} rows.", most=MAX_ROWS)
    table = read_table(header, Options(), Surroundings())
    if table.problems:
        raise Refusal("police_table_bad_row", "{problem}", problem=in_row_order(table.problems)[0])
    [(kind, _)] = Counter(map(_kind_of, table.rows)).most_common(1)
    for record in table.rows:
        if not kind or _kind_of(record) != kind:
            raise Refusal(
                "police_code_odd",
                "Row {row}, with the code “{code}”, does not look like the portal's. A town or state has "
                "nine digits and a province, a document five characters, and a guest type two digits.",
                row=record["row"],
                code=record["codice"],
            )
    assert kind
    if kind in (PoliceTable.Kind.TOWNS, PoliceTable.Kind.STATES) and "DataFineVal" not in header.positions:
        raise Refusal("police_table_undated", "The column DataFineVal is missing.")
    return kind, _code_rows(table.rows)


def _kind_of(record: _Record) -> PoliceTable.Kind | None:
    code = record["codice"]
    province = (record.get("provincia") or "").upper()
    if re.fullmatch("[0-9]{9}", code) and re.fullmatch("[A-Z]{2}", province):
        return PoliceTable.Kind.STATES if province == _ABROAD else PoliceTable.Kind.TOWNS
    if re.fullmatch("[A-Za-z][A-Za-z0-9]{4}", code):
        return PoliceTable.Kind.DOCUMENTS
    return PoliceTable.Kind.GUEST_TYPES if re.fullmatch("[0-9]{2}", code) else None


def _code_rows(records: list[_Record]) -> list[CodeRow]:
    # The portal writes the day first. A spreadsheet may have turned that round.
    dates = {record.get("DataFineVal") or "" for record in records}
    order = "mdy" if any(possible_orders(text) == {"mdy"} for text in dates) else "dmy"
    rows = (
        CodeRow(
            record["codice"].upper(),
            record["descrizione"].upper(),
            (record.get("provincia") or "").upper(),
            _ended_on(record, order),
        )
        for record in records
    )
    return list(dict.fromkeys(rows))


def _ended_on(record: _Record, order: str) -> date | None:
    text = record.get("DataFineVal")
    if not text:
        return None
    try:
        day = read_moment(text, order, _FIRST_YEAR).date()
    except Unreadable:
        raise Refusal(
            "police_table_bad_date", "Row {row}: “{text}” is not a date.", row=record["row"], text=text
        ) from None
    # A spreadsheet may have shortened 1947 to 47.
    is_shortened = str(day.year) not in text and day.year > timezone.now().year
    return day.replace(year=day.year - 100) if is_shortened else day
