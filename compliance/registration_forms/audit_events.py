"""What a reservation's trail says of its registration forms."""

from resort_core.audit_event_base import AuditEvent


class RegistrationFormPrinted(AuditEvent):
    number: int
    wording = "Registration form {number} printed"


class RegistrationFormSignedOnPaper(AuditEvent):
    number: int
    wording = "Registration form {number} signed on paper"


class RegistrationFormSignedOnTablet(AuditEvent):
    number: int
    wording = "Registration form {number} signed on a tablet"


class RegistrationFormMarkedUnsigned(AuditEvent):
    number: int
    wording = "Registration form {number} is not signed after all"
