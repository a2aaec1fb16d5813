"""What can happen to the budget, to uploaded series, to events and to recommendations."""

from decimal import Decimal

from resort_core.audit_event_base import AuditEvent
from resort_core.dates import Span
from resort_core.phrases import Fact, Phrase, Plural


class BudgetChanged(AuditEvent):
    year: int
    wording = "Changed the budget for {year}"


class SeriesUploaded(AuditEvent):
    wording = "Uploaded"


class ForecastEventEntered(AuditEvent):
    wording = "Entered"


class StudyInputChanged(AuditEvent):
    """A series or an event."""

    wording = "Changed"


class RecommendationsAccepted(AuditEvent):
    count: int
    nights: Span
    is_automatic: bool = False

    def phrase(self) -> Phrase:
        what = Phrase(Plural("{count:,} recommendation", "{count:,} recommendations"), count=self.count)
        if self.is_automatic:
            return Phrase("Automatic mode accepted {what} for {nights}", what=what, nights=self.nights)
        return Phrase("Accepted {what} for {nights}", what=what, nights=self.nights)


class RecommendationsUndone(AuditEvent):
    count: int
    nights: Span
    wording = Plural(
        "Undid {count:,} recommendation for {nights}", "Undid {count:,} recommendations for {nights}"
    )


class NightsLocked(AuditEvent):
    nights: Span
    wording = "Locked {nights} against recommendations"


class NightsUnlocked(AuditEvent):
    nights: Span
    wording = "Unlocked {nights} for recommendations"


_SETTING_NAMES = {
    "loss_percent": "bookings lost of 100",
    "room_cost": "cost of an occupied room",
    "floor_percent": "floor in percent",
    "ceiling_percent": "ceiling in percent",
    "step_percent": "largest step in percent",
    "longest_min_stay": "longest minimum stay",
    "is_automatic": "automatic mode",
}


class SettingChange(Fact):
    name: str
    before: bool | Decimal | None
    after: bool | Decimal | None
    room_type: str = ""

    def phrase(self) -> Phrase:
        name: object = _SETTING_NAMES.get(self.name, self.name)
        if self.room_type:
            name = Phrase("{name} of {room_type}", name=name, room_type=self.room_type)
        if isinstance(self.after, bool):
            return Phrase("{name} on", name=name) if self.after else Phrase("{name} off", name=name)
        before = Phrase("none") if self.before is None else self.before
        after = Phrase("none") if self.after is None else self.after
        return Phrase("{name} from {before} to {after}", name=name, before=before, after=after)


class RecommendationSettingsChanged(AuditEvent):
    changes: list[SettingChange]
    wording = "Changed: {changes}"
