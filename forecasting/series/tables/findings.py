"""What can be wrong with a row or a series in a file of statistics. See `resort_core.tables.findings`."""

from datetime import date

from resort_core.stored_facts import AnyFact
from resort_core.tables.findings import Finding


class BadPeriodHeading(Finding):
    row: int
    column: int
    cause: AnyFact
    wording = "Row {row}, column {column}: {cause}."


class RowWithoutSeries(Finding):
    row: int
    wording = "Row {row} does not name its series."


class EmptyDate(Finding):
    wording = "the date is empty"


class DayTwice(Finding):
    day: date
    wording = "{day:%Y-%m-%d} is there twice for one series"


class SeriesTooShort(Finding):
    name: str
    wording = "“{name}” has fewer than two values."


class SeriesIrregular(Finding):
    name: str
    wording = "“{name}” is not daily, weekly, monthly or quarterly."


class SeriesTooLong(Finding):
    name: str
    most: int
    wording = "“{name}” spans more than the limit of {most:,} periods."
