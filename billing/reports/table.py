"""What every report returns: columns, rows, charts and notes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from resort_core.dates import short
from resort_core.money import format_money, round_money
from resort_core.templatetags.ui import change, signed

UNKNOWN = "Not known"
CORRECTIONS = (
    "A closed day never changes. What is billed or corrected later counts on the day that it is done."
)
NOT_POSTED = (
    "Nights that were not billed here count at their booked price: those to come, and imported ones, "
    "whose tax and board are worked out from the set-up."
)
Style = Literal[
    "text", "prose", "day", "month", "count", "signed", "decimal", "money", "whole money", "share", "change"
]


class Column(NamedTuple):
    heading: str
    style: Style = "text"
    is_last_year: bool = False

    @property
    def is_number(self) -> bool:
        return self.style not in ("text", "prose", "day", "month")

    def shown(self, value: Any, currency: str) -> str:
        if value is None:
            return "–"
        if isinstance(value, str):
            return value
        match self.style:
            case "day":
                return short(value)
            case "month":
                return f"{value:%B %Y}"
            case "money" | "whole money":
                return format_money(value, currency, whole=self.style != "money")
            case "signed":
                return signed(value)
            case "decimal":
                return f"{round(value, 1) + 0:,.1f}".replace("-", "−")
            case "share":
                return f"{value:.1%}"
            case "change":
                return change(value)
        return f"{value:,}"

    def exported(self, value: Any, currency: str) -> Any:
        """Numbers stay numbers. A share is in percent. Adding zero turns -0.0 into 0.0."""
        if value is None or isinstance(value, str):
            return value
        if self.style in ("share", "change"):
            return round(Decimal(value) * 100, 1) + 0
        if self.style == "decimal":
            return round(value, 1) + 0
        return round_money(Decimal(value), currency) + 0 if self.style.endswith("money") else value

    @property
    def export_heading(self) -> str:
        return f"{self.heading}, %" if self.style in ("share", "change") else self.heading


class Chart(NamedTuple):
    """Of columns, by their place, against the first one."""

    title: str
    columns: tuple[int, ...]


@dataclass
class ReportTable:
    columns: Sequence[Column]
    rows: list[list[Any]]
    total: list[Any] | None = None
    charts: Sequence[Chart] = ()
    notes: list[str] = field(default_factory=list)
    # By a row's place: the page that it leads to.
    links: dict[int, str] = field(default_factory=dict)

    def with_sums(self) -> "ReportTable":
        self.total = ["Total", *map(self._sum_of, range(1, len(self.columns)))]
        return self

    def _sum_of(self, place: int) -> Any:
        style = self.columns[place].style
        if style not in ("count", "signed", "money"):
            return ""
        zero = Decimal(0) if style == "money" else 0
        return sum((row[place] or 0 for row in self.rows), zero)


def ratio(part: Decimal | int, whole: Decimal | int) -> Decimal | None:
    return Decimal(part) / whole if whole else None


def growth(now: Decimal | int | None, before: Decimal | int | None) -> Decimal | None:
    return Decimal(now) / before - 1 if now is not None and before and before > 0 else None
