"""What reading a file finds, as data: a kind and fields. The sentence is made when it is shown.

An import's report stores them, by the rules of `resort_core.stored_facts`. An app declares further kinds in
its `imports.findings` or `import_findings` module.
"""

from datetime import date

import msgspec

from resort_core.phrases import Plural
from resort_core.stored_facts import AnyFact, StoredFact


class Finding(StoredFact):
    pass


class Quoted(Finding):
    text: str
    wording = "“{text}”"


class RowNumber(Finding):
    row: int
    wording = "row {row}"


# Rows that cannot be read


class BadRow(Finding):
    row: int
    heading: str
    cause: AnyFact
    wording = "Row {row}, column “{heading}”: {cause}."


class WrongCellCount(Finding):
    row: int
    count: int
    expected: int
    wording = Plural(
        "Row {row} has {count:,} cell, but the header has {expected}.",
        "Row {row} has {count:,} cells, but the header has {expected}.",
    )


# Their causes


class EmptyCell(Finding):
    wording = "is empty"


class DepartureBeforeArrival(Finding):
    arrival: date
    departure: date
    wording = "the departure, {departure:%Y-%m-%d}, is before the arrival, {arrival:%Y-%m-%d}"


class CellFault(Finding, kw_only=True):
    """What is wrong with a cell's text."""

    text: str = ""


class Unreadable(ValueError):
    """Raised with a `CellFault` that lacks its text, as only the caller knows how much of it may be shown."""

    def about(self, text: str) -> CellFault:
        fault: CellFault = self.args[0]
        return msgspec.structs.replace(fault, text=text)


class NotADate(CellFault):
    wording = "“{text}” is not a date"


class YearOutOfRange(CellFault):
    first: int
    last: int
    wording = "“{text}” is not between {first} and {last}"


class NotANumber(CellFault):
    wording = "“{text}” is not a number"


class NotACount(CellFault):
    most: int
    wording = "“{text}” is not a whole number from 0 to {most:,}"


class AmountTooLarge(CellFault):
    limit: int
    wording = "“{text}” is over the limit of {limit:,}"


class AmountInForeignCurrency(CellFault):
    currency: str
    wording = "“{text}” is not in the property's currency, {currency}"


class ForeignCurrency(CellFault):
    currency: str
    wording = "“{text}” is not the property's currency, {currency}"


class ShortenedBySpreadsheet(CellFault):
    wording = "“{text}” was shortened by a spreadsheet. Export the file again, and do not save it there"


class TextTooLong(CellFault):
    most: int
    wording = "“{text}” is longer than {most:,} characters"


class NotOneOf(CellFault):
    codes: list[str]
    wording = "“{text}” is not one of {codes}"


class UnknownValue(CellFault):
    wording = "“{text}” is not a known value"


class AlsoInRow(CellFault):
    row: int
    wording = "“{text}” is also in row {row}"


# Notices


class UnusedColumns(Finding):
    wording = "Columns that are not used"


class TotalsRows(Finding):
    wording = "Rows of totals, left out"


class RowsOfAnotherKind(Finding):
    wording = "Rows of another kind, left out"


class UnknownLeftEmpty(Finding):
    column: str
    wording = "Unknown {column}, left empty"
