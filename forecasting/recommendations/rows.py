"""Recommendations as the list shows them: a row for each run of like nights, with its room types inside."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from forecasting.models import Recommendation
from forecasting.recommendations.reasons import reason_of
from reservations.catalogue import Catalogue
from resort_core.dates import Span
from resort_core.money import format_money
from resort_core.phrases import Phrase
from resort_core.text import plural

MOST_NIGHTS = 7


def gain_of(recommendations: Iterable[Recommendation]) -> Decimal:
    return sum((each.gain for each in recommendations), Decimal(0))


@dataclass
class Line:
    """One room type of a row."""

    room_type: str
    recommendations: list[Recommendation]
    currency: str

    @property
    def ids(self) -> str:
        return ",".join(str(each.pk) for each in self.recommendations)

    @property
    def gain(self) -> Decimal:
        return gain_of(self.recommendations)

    @property
    def before(self) -> str:
        return self._range([each.before for each in self.recommendations])

    @property
    def proposed(self) -> str:
        return self._range([each.proposed for each in self.recommendations])

    @property
    def rises(self) -> bool:
        return sum(each.proposed - each.before for each in self.recommendations) > 0

    @property
    def change(self) -> Decimal:
        """Of a price, as a share of what it is now."""
        proposed = sum((each.proposed for each in self.recommendations), Decimal(0))
        return proposed / sum(each.before for each in self.recommendations) - 1

    def _range(self, values: list[Decimal]) -> str:
        if self.recommendations[0].kind == Recommendation.Kind.MIN_STAY:
            shortest = max(int(min(values)), 1)
            longest = max(int(max(values)), 1)
            return plural(longest, "night") if shortest == longest else f"{shortest}–{longest} nights"
        ends = sorted({min(values), max(values)})
        is_whole = not any(end % 1 for end in ends)
        return "–".join(format_money(end, self.currency, whole=is_whole) for end in ends)


class Likeness(NamedTuple):
    """What all the recommendations of a row share, so that its reason is true of each."""

    kind: str
    state: str
    reason: str
    rises: bool


class Row:
    def __init__(
        self, by_night: dict[date, list[Recommendation]], catalogue: Catalogue, currency: str
    ) -> None:
        self.nights = list(by_night)
        self.span = Span(self.nights[0], self.nights[-1])
        everything = [each for night in by_night.values() for each in night]
        self.whole = Line("", everything, currency)
        self.gain = self.whole.gain
        self.kind = everything[0].kind
        self.state = everything[0].state
        self.lines = [
            Line(kind.name, own, currency)
            for kind in catalogue.types.values()
            if (own := [each for each in everything if each.room_type_id == kind.pk])
        ]
        # The room type that gains most stands for the row.
        self.main = max(self.lines, key=lambda line: line.gain)

    @property
    def reason(self) -> Phrase:
        """With the figures of the room type whose prices the row shows."""
        return reason_of(self.main.recommendations)

    @property
    def grid(self) -> list[tuple[Line, list[Line | None]]]:
        """Each room type, with a line of its own for each night on which it changes."""
        grid = []
        for line in self.lines:
            by_night = {each.night: Line("", [each], line.currency) for each in line.recommendations}
            grid.append((line, [by_night.get(night) for night in self.nights]))
        return grid


def rows_of(recommendations: Iterable[Recommendation], catalogue: Catalogue, currency: str) -> list[Row]:
    """The greatest gain first. A night's like changes share a row, which keeps its room types in order."""
    by_night = defaultdict(list)
    for each in recommendations:
        likeness = Likeness(each.kind, each.state, each.reason, each.proposed > each.before)
        by_night[likeness, each.night].append(each)
    runs: list[dict[date, list[Recommendation]]] = []
    previous = None
    for (likeness, night), own in sorted(by_night.items()):
        if previous != (likeness, night.toordinal() - 1) or len(runs[-1]) == MOST_NIGHTS:
            runs.append({})
        runs[-1][night] = own
        previous = (likeness, night.toordinal())
    rows = [Row(run, catalogue, currency) for run in runs]
    return sorted(rows, key=lambda row: (-row.gain, row.span.first))
