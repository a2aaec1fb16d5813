"""What happens to the API's tokens."""

from resort_core.events import AuditEvent


class ApiTokenMade(AuditEvent):
    wording = "Made"


class ApiTokenRevoked(AuditEvent):
    wording = "Revoked"
