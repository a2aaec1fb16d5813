"""Changes of prices and restrictions."""

from decimal import Decimal

from reservations.models.rate_history import RateField
from resort_core.audit_event_base import AuditEvent
from resort_core.dates import Span
from resort_core.phrases import Fact, Phrase

WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


class CellValue(Fact):
    """None removes a price."""

    field: RateField
    value: bool | Decimal | None

    def phrase(self) -> Phrase:
        name = self.field.value.replace("_", " ")
        if isinstance(self.value, Decimal):
            return Phrase("{name} {number}", name=name, number=self.value)
        return Phrase("{name} on", name=name) if self.value else Phrase("{name} off", name=name)


class RateCalendarEdited(AuditEvent):
    """What was entered. What that changed is in `RateChangeLine`."""

    # Empty for all plans.
    plan: str
    room_types: list[str]
    nights: Span
    # From 0 on Monday.
    weekdays: list[int]
    values: list[CellValue]
    percent: Decimal | None = None

    def phrase(self) -> Phrase:
        nights: list[object] = [self.nights]
        if len(self.weekdays) < len(WEEKDAYS):
            nights.append(" ".join(WEEKDAYS[weekday] for weekday in self.weekdays))
        entered: list[object] = [*self.values]
        if self.percent is not None:
            entered.append(Phrase("price by {percent}%", percent=self.percent))
        return Phrase(
            "{plan}; {room_types}; {nights}: {entered}",
            plan=self.plan or Phrase("All plans"),
            room_types=self.room_types,
            nights=nights,
            entered=entered,
        )
