"""The steps of every import: read the file, plan against what is stored, then write."""

import gc
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Generic, Protocol

from resort_core.imports import revisions
from resort_core.imports.findings import ChangedDuringImport, ReadAsExport
from resort_core.imports.report import MAX_LISTED, Listing, Report
from resort_core.imports.staging import staging
from resort_core.models import Import, Property
from resort_core.refusals import ChoiceNeeded
from resort_core.tables.bad_rows import in_row_order
from resort_core.tables.header_row import Header
from resort_core.tables.layout import Layout, Row, Surroundings
from resort_core.tables.options import Options
from resort_core.tables.reader import Table, open_table, read_table
from resort_core.workers.progress import Progress, no_progress

UNNAMED_SOURCE = "import"


class NumberedRow(Protocol):
    number: int
    reference: str


class Importer(ABC, Generic[Row]):
    layouts: Sequence[Layout[Row]]

    def __init__(self, options: Options, progress: Progress = no_progress) -> None:
        self.hotel = Property.current()
        self.options = options
        self.progress = progress

    def open(self, path: Path) -> Header[Row]:
        return open_table(path, self.layouts, self.options)

    def read(self, header: Header[Row]) -> Table[Row]:
        surroundings = Surroundings(self.hotel.currency, self.hotel.time_zone)
        return read_table(header, self.options, surroundings, self.progress)

    def preview(self, table: Table[Row]) -> Report:
        """What `load` would do. Writes nothing."""
        return _with_problems(self.plan(table), table)

    def load(self, table: Table[Row], batch: Import) -> Report:
        with staging(batch):
            report = _with_problems(self.plan(table), table)
            table.refuse_problems(self.options)
            # The collector would walk all the rows again after every few batches: a third of the time.
            gc.freeze()
            try:
                self.write(batch, report)
            finally:
                gc.unfreeze()
        return report

    def source_of(self, table: Table[Row]) -> str:
        name = self.options.source.strip() or table.hotel or table.header.layout.source or UNNAMED_SOURCE
        return name.lower()[:100]

    @abstractmethod
    def plan(self, table: Table[Row]) -> Report:
        """Compares the rows with what is stored, and rejects those that do not suit the property."""

    @abstractmethod
    def write(self, batch: Import, report: Report) -> None:
        """Carries out the plan, inside `staging`, and ends with `publishing`."""


def _with_problems(report: Report, table: Table[Row]) -> Report:
    if table.header.layout.source:
        report.summary.append(ReadAsExport(table.header.layout.source))
    report.bad_rows = Listing(len(table.problems), [*in_row_order(table.problems)[:MAX_LISTED]])
    return report


def leave_out_overtaken(rows: Mapping[int, NumberedRow], batch: Import, report: Report) -> None:
    """A clerk has got to their records since the plan was made. `rows` are by the records' ids."""
    for _, row in sorted(rows.items()):
        report.conflicts.add(ChangedDuringImport(row.number, row.reference))
    revisions.forget(batch, rows)
    report.changed -= len(rows)


def refuse_other_source(*, matched: int, unrelated: int, source: str) -> None:
    """Two systems can both count from 1. Their rows must not overwrite each other."""
    if unrelated > 1 and unrelated > matched / 2:
        raise ChoiceNeeded(
            "file_of_another_source",
            "{unrelated:,} of the {matched:,} references that were imported before from the source "
            "“{source}” now stand for something else altogether. If this file comes from another "
            "system, give it a source name of its own.",
            unrelated=unrelated,
            matched=matched,
            source=source,
            option="source",
        )
