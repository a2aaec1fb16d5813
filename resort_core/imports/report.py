from dataclasses import asdict, dataclass, field
from typing import Any

from resort_core.tables.layout import Notices
from resort_core.text import plural

MAX_LISTED = 500


@dataclass
class Listing:
    """Rows that need a person: how many there are, and a line for each of the first."""

    count: int = 0
    lines: list[str] = field(default_factory=list)

    def add(self, line: str) -> None:
        self.count += 1
        if len(self.lines) < MAX_LISTED:
            self.lines.append(line)


@dataclass
class Report:
    """What an import did or, after a check, would do."""

    added: int = 0
    changed: int = 0
    unchanged: int = 0
    facts: list[str] = field(default_factory=list)
    notices: Notices = field(default_factory=Notices)
    bad_rows: Listing = field(default_factory=Listing)
    conflicts: Listing = field(default_factory=Listing)
    twins: Listing = field(default_factory=Listing)
    # The stored records that they are. If their own import is undone, this one takes them over.
    twin_ids: list[int] = field(default_factory=list)
    misfits: Listing = field(default_factory=Listing)
    # What undoing the import left as it was.
    kept: Listing = field(default_factory=Listing)

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Report":
        listings = ("bad_rows", "conflicts", "twins", "misfits", "kept")
        parts: dict[str, Any] = {name: Listing(**stored.get(name, {})) for name in listings}
        parts["notices"] = Notices(**stored["notices"])
        return cls(**stored | parts)

    @property
    def headline(self) -> str:
        counts = f"{self.added:,} added, {self.changed:,} changed, {self.unchanged:,} unchanged"
        return f"{counts}, {plural(self.conflicts.count, 'conflict')}, {self.bad_rows.count:,} skipped"

    @property
    def notice_lines(self) -> list[str]:
        lines = []
        for text, count in self.notices.counts.items():
            examples = self.notices.examples[text]
            lines.append(
                f"{text}: {count:,} ({', '.join(examples)}{', …' if count > len(examples) == 5 else ''})"
            )
        return lines

    @property
    def listings(self) -> list[tuple[str, Listing]]:
        titled = [
            ("Rows that cannot be read", self.bad_rows),
            ("Conflicts, left untouched", self.conflicts),
            ("Here already from another source, left out", self.twins),
            ("Kept as they are, because they have been worked on since", self.kept),
            ("Without a room to go to", self.misfits),
        ]
        return [(title, listing) for title, listing in titled if listing.count]
