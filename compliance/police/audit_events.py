"""What is done about the police's reports."""

from datetime import date

from resort_core.audit_event_base import AuditEvent
from resort_core.phrases import Plural


class PoliceTableLoaded(AuditEvent):
    table: str
    count: int
    wording = "Loaded the police's table {table}, with {count:,} rows"


class PoliceStartChanged(AuditEvent):
    starts_on: date
    wording = "Arrivals from {starts_on} are reported to the police"


class PutInPoliceFile(AuditEvent):
    count: int
    file: int
    wording = Plural("{count} person is in police file {file}", "{count} persons are in police file {file}")


class ReportedToPoliceByHand(AuditEvent):
    count: int
    wording = Plural(
        "{count} person marked as reported to the police by hand",
        "{count} persons marked as reported to the police by hand",
    )


class PoliceReportTakenBack(AuditEvent):
    count: int
    wording = Plural(
        "The police report of {count} person taken back", "The police reports of {count} persons taken back"
    )
