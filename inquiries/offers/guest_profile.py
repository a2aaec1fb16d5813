"""The profile to which an offer's option or booking goes."""

from inquiries.models import Inquiry
from reservations.guest_matching import guest_with_email_and_name
from reservations.models import Guest


def guest_for(inquiry: Inquiry, name: str = "") -> Guest:
    """The profile with this address and name, or a new one. Whoever accepts has read mail to that address."""
    name = name or inquiry.guest
    details = {field: getattr(inquiry, field) for field in ("email", "phone", "country", "language")}
    return guest_with_email_and_name(inquiry.email, name) or Guest(name=name, **details)
