"""Changes of the season grid. What they did to the calendar is in the history of prices."""

from decimal import Decimal

from resort_core.audit_event_base import AuditEvent
from resort_core.phrases import Phrase, Plural


class SeasonDatesChanged(AuditEvent):
    # Empty where only the weekend changed.
    seasons: list[str]

    def phrase(self) -> Phrase:
        if self.seasons:
            return Phrase("Dates changed: {seasons}", seasons=self.seasons)
        return Phrase("Weekend nights changed")


class SeasonPricesChanged(AuditEvent):
    plan: str
    seasons: list[str]
    wording = "Prices of {plan} changed: {seasons}"


class GridTakenFromCalendar(AuditEvent):
    plan: str
    wording = "Seasons and prices of {plan} taken from the calendar"


class DeparturesReset(AuditEvent):
    plan: str
    count: int
    wording = Plural(
        "{count:,} calendar price of {plan} reset to the grid",
        "{count:,} calendar prices of {plan} reset to the grid",
    )


class YearCopied(AuditEvent):
    source: int
    percent: Decimal
    rounding: Decimal
    wording = "Copied from {source}, changed by {percent}% and rounded to {rounding}"
