"""What the report of any import can say, beside what reading the file finds."""

from resort_core.stored_facts import AnyFact
from resort_core.tables.findings import Finding


class ReadAsExport(Finding):
    system: str
    wording = "Read as {system}'s export."


class ChangedDuringImport(Finding):
    row: int
    reference: str
    wording = "Row {row}, {reference}: changed during the import."


class RecordCount(Finding):
    """An importer's kind says what it counts, as in "3 reservations"."""

    count: int


class KeptForLaterImport(Finding):
    file_name: str
    records: AnyFact
    wording = "Kept, because “{file_name}” has them too: {records}."


class Undone(Finding):
    removed: AnyFact
    restored: int
    wording = "{removed} removed, {restored:,} put back as before the import."
