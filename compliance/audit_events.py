"""The events of this package's folders, so that every process can read them."""

from compliance.guest_statistics import audit_events as guest_statistics
from compliance.police import audit_events as police
from compliance.registration_forms import audit_events as registration_forms

__all__ = ["guest_statistics", "police", "registration_forms"]
