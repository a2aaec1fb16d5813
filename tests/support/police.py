"""A few rows in the shape of the police's tables, with invented codes; the real tables; and arrivals."""

from datetime import date

from compliance.models.police import PoliceTable
from compliance.police.reports import file_content
from compliance.police.table_files import CodeRow, load_tables, replace_tables
from reservations.occupants.person import Document, Person
from resort.workflows.check_in import check_in
from tests.support.desk import sell, stay_request
from tests.support.files import public_format
from tests.support.occupants import occupy

ITALY = "100000100"
GERMANY = "900000001"
TOWNS = [
    CodeRow("800000001", "ANDRIA", "BA", date(2009, 7, 26)),
    CodeRow("800000002", "ANDRIA", "BT"),
    CodeRow("800000003", "BOLZANO", "BZ"),
    CodeRow("800000004", "ROMA", "RM"),
    CodeRow("800000005", "MILANO", "MI"),
    CodeRow("800000006", "CASTRO", "BG"),
    CodeRow("800000007", "CASTRO", "LE"),
]
STATES = [
    CodeRow(ITALY, "ITALIA", "ES"),
    CodeRow(GERMANY, "GERMANIA", "ES"),
    CodeRow("900000002", "AUSTRIA", "ES"),
]
DOCUMENTS = [CodeRow("IDENT", "CARTA"), CodeRow("PASOR", "PASSAPORTO"), CodeRow("PATEN", "PATENTE")]

DARIO = Person(
    surname="D’Esempio",
    given_names="Niccolò Dario",
    sex="M",
    born_on=date(1975, 6, 20),
    birth_country="IT",
    birth_place="Andria (BT)",
    citizenship="IT",
    document=Document(kind="identity_card", number="ca 00000 aa", issuing_country="IT", issued_in="Bozen"),
)


def arrive(*people, nights=3, adults=2, stay=None):
    """Books today, enters the people, and checks in."""
    stay = stay or sell(stay_request(0, nights, adults=adults))
    occupy(stay, *people)
    check_in(stay=stay, user=None, accept_dirty=True)
    stay.refresh_from_db()
    return stay


def lines_of(batch):
    return file_content(batch).decode().split("\r\n")


def heads_of(batch):
    """Each line's type, arrival, days and given names."""
    return [f"{line[:2]} {line[2:7]} {line[12:14]} {line[64:94].strip()}" for line in lines_of(batch)]


def load_small_tables():
    kind = PoliceTable.Kind
    replace_tables(tables={kind.TOWNS: TOWNS, kind.STATES: STATES, kind.DOCUMENTS: DOCUMENTS}, user=None)


def load_real_tables():
    """Skips the test where they are absent."""
    paths = sorted(public_format("alloggiati/tables").iterdir())
    return load_tables(files=[(path.name, path) for path in paths], user=None)
