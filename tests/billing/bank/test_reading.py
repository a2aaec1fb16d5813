"""Statements as banks write them. Nothing here touches the database."""

import zipfile
from datetime import date
from decimal import Decimal as D
from io import BytesIO

import pytest

from billing.bank import entries
from billing.bank.statement_files import read_statements
from resort_core.refusals import Refusal
from resort_core.table_exports import download
from resort_core.tables.options import Options
from tests.support.bank import OUR_IBAN, THEIR_IBAN, Movement, camt, csv
from tests.support.files import day, public_format


def read(data, **options):
    [file] = read_statements(data, Options(**options), "EUR")
    return file


def zipped(**files):
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, data in files.items():
            writer.writestr(name.replace("_", "."), data)
    return archive.getvalue()


@pytest.mark.parametrize("version", [2, 4, 8, 10])
def test_camt_versions(version):
    parts = (Movement(100, "B1", "Ann"), Movement(50, "B2", "Bob"))
    data = camt(
        Movement("120.50", "INV-2025-\n00001", "Müller & Co", iban=THEIR_IBAN, reference="R1"),
        Movement(150, batch=parts),
        Movement(160, batch=parts),
        Movement(70, status="PDNG"),
        Movement(-30, is_reversal=True),
        Movement(40, currency="CHF"),
        version=version,
    )
    file = read(data)
    first = file.entries[0]
    assert (first.payer, first.iban, first.text) == ("Müller & Co", THEIR_IBAN, "INV-2025- 00001")
    assert (first.account, first.bank_reference, first.value_on) == (OUR_IBAN, "R1", day(-2))
    # The second batch does not add up, and stays whole.
    assert [each.amount for each in file.entries] == [D("120.50"), 100, 50, 160, -30, 40]
    assert [each.text for each in file.entries[1:4]] == ["B1", "B2", "B1 B2"]
    assert (file.pending, file.entries[4].is_reversal, file.entries[5].currency) == (1, True, "CHF")


@pytest.mark.parametrize(
    ("name", "amounts", "warnings"),
    [("v8.hotel", [420, 305, 111, -45], 0), ("v2.multi.statement", None, 0), ("v8", [D("8.85")], 1)],
)
def test_public_camt_samples(name, amounts, warnings):
    file = read(public_format(f"datev/camt053/camt053.{name}.xml").read_bytes())
    assert file.entries
    assert amounts in (None, [each.amount for each in file.entries])
    assert len(file.warnings) == warnings


TABLES = {
    "savings bank": (
        "Auftragskonto;Buchungstag;Valutadatum;Buchungstext;Verwendungszweck;"
        "Beguenstigter/Zahlungspflichtiger;Betrag;Waehrung;Info\n"
        "1;04.06.25;04.06.25;GUTSCHRIFT;B10009;Neu;9,00;EUR;Umsatz vorgemerkt\n"
        "1;02.06.25;03.06.25;GUTSCHRIFT;Saldo B10001;Müller;1.200,50;EUR;Umsatz gebucht\n"
        "1;03.06.25;03.06.25;LASTSCHRIFT;Strom;Werke;-45,00;EUR;Umsatz gebucht"
    ),
    "Soll and Haben": (
        "Umsätze Girokonto;;Kundennummer: 1\n01.06.2025 - 05.06.2025\nLetzter Kontostand;;;;5,00;EUR\n"
        "Buchungstag;Wert;Begünstigter / Auftraggeber;Verwendungszweck;Soll;Haben;Währung\n"
        "02.06.2025;03.06.2025;Müller;Saldo B10001;;1.200,50;EUR\n"
        "03.06.2025;03.06.2025;Werke;Strom;-45,00;;EUR\n"
        "Kontostand;05.06.2025;;;1.160,50;EUR"
    ),
    "S and H without a heading": (
        "Buchungstag;Valuta;Empfänger/Zahlungspflichtiger;Vorgang/Verwendungszweck;Währung;Umsatz; \n"
        '02.06.2025;03.06.2025;Müller;"Saldo\nB10001";EUR;1.200,50;H\n'
        "03.06.2025;03.06.2025;Werke;Strom;EUR;45,00;S\n\n"
        "01.06.2025;;Anfangssaldo;;EUR;5,00;H"
    ),
    "Austrian, without a header": (
        '02.06.2025;"Müller Saldo B10001";03.06.2025;1200,50;EUR;02.06.2025 08:00:00:000\n'
        '03.06.2025;"Werke Strom";03.06.2025;-45,00;EUR;03.06.2025 08:00:00:000'
    ),
    "Dare and Avere": (
        "Estratto conto;;;;\n;;;;\nData contabile;Data valuta;Descrizione;Dare;Avere\n"
        "01/06/2025;;SALDO INIZIALE AL 01/06/2025;;5,00\n"
        "02/06/2025;03/06/2025;BONIFICO DA Müller Saldo B10001;;1.200,50\n"
        "03/06/2025;03/06/2025;Strom;45,00;\n"
        ";;Saldo finale;;1.160,50\nDocumento senza valore fiscale"
    ),
    "signs, and Valuta as the currency": (
        "Data,Data valuta,Descrizione,Causale,Importo (EUR)\n"
        '02/06/2025,03/06/2025,Müller Saldo B10001,Saldo,"+1.200,50"\n'
        '03/06/2025,03/06/2025,Strom,Utenze,"45,00-"'
    ),
}


@pytest.mark.parametrize("name", TABLES)
def test_tables_of_banks(name):
    income, expense = read(TABLES[name].encode("cp1252"), encoding="cp1252").entries
    assert (income.amount, expense.amount, income.currency) == (D("1200.50"), -45, "EUR")
    assert (income.booked_on, income.value_on) == (date(2025, 6, 2), date(2025, 6, 3))
    assert "Müller" in income.payer + income.text
    assert "Saldo B10001" in income.text


def test_valuta_can_be_the_currency():
    [entry] = read(b"Data;Operazione;Dettagli;Valuta;Importo\n02/06/2025;Bonifico;B10001;CHF;10,00").entries
    assert (entry.currency, entry.value_on, entry.text) == ("CHF", date(2025, 6, 2), "Bonifico B10001")


def test_a_workbook_and_headings_that_the_user_names():
    rows = [[date(2025, 6, 2), D("12.50"), "B10001"]]
    book = b"".join(download("statement", "xlsx", ("Tag", "Geld", "Notiz"), rows))
    with pytest.raises(Refusal, match="No column was found for date"):
        read(book)
    [entry] = read(book, columns={"date": "Tag", "amount": "Geld", "text": "Notiz"}).entries
    assert (entry.value_on, entry.amount, entry.text) == (date(2025, 6, 2), D("12.50"), "B10001")


def test_a_zip_of_daily_files():
    data = zipped(a_xml=camt(Movement(1)), b_XML=camt(Movement(2)), c_pdf=b"%PDF", _a_xml=b"\0")
    assert [file.entries[0].amount for file in read_statements(data, Options(), "EUR")] == [1, 2]


_ENTITY = b'<?xml version="1.0"?><!DOCTYPE d [<!ENTITY e "expanded">]>'


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (camt(Movement(1))[:-20], "no well-formed XML"),
        (camt(Movement(1)).replace(b'<?xml version="1.0"?>', _ENTITY), "DOCTYPE"),
        (camt(Movement(1)).replace(b"BkToCstmrStmt", b"BkToCstmrAcctRpt"), "no camt.053"),
        (b"<html></html>", "no camt.053"),
        (camt(Movement(1)).replace(b">1</Amt>", b">NaN</Amt>"), "line 2 has no valid Amt"),
        (camt(Movement(1)).replace(b"<Dt>2025", b"<Dt>0025"), "no valid BookgDt"),
        (zipped(a_xml=b"<x"), "a.xml: The file is no well-formed"),
        (zipped(a_pdf=b"%PDF"), "must hold"),
        (zipped(a_xml=camt(Movement(1)))[:-30], "damaged"),
        (b"%PDF-1.7", "PDF and MT940"),
        (b"", "empty"),
        (csv(Movement(1), Movement(2)).replace(b"2,00", b"zwei"), "Row 3, column “Betrag”"),
        (csv(Movement(1), Movement(2)).replace(b"2,00", b""), "Row 3, column “Betrag”: is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)


@pytest.mark.parametrize(
    ("limit", "write"),
    [
        ("MAX_ENTRIES", camt),
        ("MAX_ENTRIES", csv),
        ("MAX_FILE_BYTES", csv),
        ("MAX_UNPACKED_BYTES", lambda *movements: zipped(a_xml=camt(*movements))),
    ],
)
def test_limits(monkeypatch, limit, write):
    monkeypatch.setattr(entries, limit, 2)
    with pytest.raises(Refusal, match="limit"):
        read(write(*[Movement(1)] * 3))
