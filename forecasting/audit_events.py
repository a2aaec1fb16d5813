"""What can happen to the budget, to uploaded series and to events."""

from resort_core.audit_event_base import AuditEvent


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
