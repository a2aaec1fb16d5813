"""Changes to the statistics' settings. The ROSS1000 files have a record of their own."""

from resort_core.audit_event_base import AuditEvent


class StatisticsSettingsChanged(AuditEvent):
    wording = "Changed the settings of the guest statistics"
