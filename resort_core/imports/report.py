"""What an import did or would do. It is stored as findings, and put into words when it is shown."""

from dataclasses import dataclass, field
from typing import Any

from resort_core.phrases import Phrase, Plural
from resort_core.stored_facts import AnyFact, read_stored, stored
from resort_core.tables.notices import Notices

MAX_LISTED = 500


@dataclass
class Listing:
    """Rows that need a person: how many there are, and a finding for each of the first."""

    count: int = 0
    findings: list[AnyFact] = field(default_factory=list)

    def add(self, finding: AnyFact) -> None:
        self.count += 1
        if len(self.findings) < MAX_LISTED:
            self.findings.append(finding)

    @property
    def lines(self) -> list[str]:
        return [str(finding) for finding in self.findings]


@dataclass
class Report:
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    # About the file as a whole.
    summary: list[AnyFact] = field(default_factory=list)
    notices: Notices = field(default_factory=Notices)
    bad_rows: Listing = field(default_factory=Listing)
    conflicts: Listing = field(default_factory=Listing)
    # Rows whose booking is here already from another file.
    twins: Listing = field(default_factory=Listing)
    # The stored records that they are. If their own import is undone, this one takes them over.
    twin_ids: list[int] = field(default_factory=list)
    misfits: Listing = field(default_factory=Listing)
    # What undoing the import left as it was.
    kept: Listing = field(default_factory=Listing)

    def as_json(self) -> dict[str, Any]:
        data: dict[str, Any] = stored(self)
        return data

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Report":
        return read_stored(data, cls)

    @property
    def headline(self) -> Phrase:
        return Phrase(
            Plural(
                "{added:,} added, {changed:,} changed, {unchanged:,} unchanged, {count:,} conflict, "
                "{skipped:,} skipped",
                "{added:,} added, {changed:,} changed, {unchanged:,} unchanged, {count:,} conflicts, "
                "{skipped:,} skipped",
            ),
            added=self.added,
            changed=self.changed,
            unchanged=self.unchanged,
            count=self.conflicts.count,
            skipped=self.bad_rows.count,
        )

    @property
    def facts(self) -> list[str]:
        return [str(finding) for finding in self.summary]

    @property
    def notice_lines(self) -> list[str]:
        return [str(notice) for notice in self.notices.entries]

    @property
    def listings(self) -> list[tuple[Phrase, Listing]]:
        titled = [
            (Phrase("Rows that cannot be read"), self.bad_rows),
            (Phrase("Conflicts, left untouched"), self.conflicts),
            (Phrase("Here already from another source, left out"), self.twins),
            (Phrase("Kept as they are, because they have been worked on since"), self.kept),
            (Phrase("Without a room to go to"), self.misfits),
        ]
        return [(title, listing) for title, listing in titled if listing.count]
