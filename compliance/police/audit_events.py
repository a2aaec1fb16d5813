"""Changes to the police's tables and settings. Reports have a record of their own."""

from datetime import date

from resort_core.audit_event_base import AuditEvent


class PoliceTableLoaded(AuditEvent):
    table: str
    count: int
    wording = "Loaded the police's table {table}, with {count:,} rows"


class PoliceStartChanged(AuditEvent):
    starts_on: date
    wording = "Arrivals from {starts_on} are reported to the police"
