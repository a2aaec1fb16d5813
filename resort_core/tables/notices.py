"""Things worth knowing about a file that do not stop its import, counted and with a few examples."""

from dataclasses import dataclass, field

from resort_core.phrases import Phrase
from resort_core.stored_facts import AnyFact, Verbatim
from resort_core.tables.findings import Finding

_MOST_EXAMPLES = 5


@dataclass
class Notice:
    about: AnyFact
    count: int = 0
    examples: list[AnyFact] = field(default_factory=list)

    def __str__(self) -> str:
        has_more = self.count > len(self.examples) == _MOST_EXAMPLES
        examples = [*self.examples, "…"] if has_more else self.examples
        return str(
            Phrase("{about}: {count:,} ({examples})", about=self.about, count=self.count, examples=examples)
        )


@dataclass
class Notices:
    # In the order in which they first came up.
    entries: list[Notice] = field(default_factory=list)

    def add(self, about: Finding, example: AnyFact | str, count: int = 1) -> None:
        """An example that is text is a row's reference."""
        notice = self.of(about)
        if notice is None:
            notice = Notice(about)
            self.entries.append(notice)
        notice.count += count
        if len(notice.examples) < _MOST_EXAMPLES:
            example = Verbatim(example) if isinstance(example, str) else example
            if example not in notice.examples:
                notice.examples.append(example)

    def of(self, about: Finding) -> Notice | None:
        for notice in self.entries:
            if notice.about == about:
                return notice
        return None
