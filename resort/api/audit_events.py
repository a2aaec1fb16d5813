"""What happens to the API's tokens."""

from resort_core.audit_event_base import AuditEvent


class ApiTokenMade(AuditEvent):
    wording = "Made"


class ApiTokenRevoked(AuditEvent):
    wording = "Revoked"
