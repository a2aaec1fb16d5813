"""A few rows in the shape of the police's tables, with invented codes, and the real tables."""

from datetime import date

from compliance.models.police import PoliceTable
from compliance.police.table_files import CodeRow, load_tables, replace_tables
from tests.support.files import public_format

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


def load_small_tables():
    kind = PoliceTable.Kind
    replace_tables(tables={kind.TOWNS: TOWNS, kind.STATES: STATES, kind.DOCUMENTS: DOCUMENTS}, user=None)


def load_real_tables():
    """Skips the test where they are absent."""
    paths = sorted(public_format("alloggiati/tables").iterdir())
    return load_tables(files=[(path.name, path) for path in paths], user=None)
