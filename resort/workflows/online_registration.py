"""The registration that a guest fills in before arriving."""

from typing import Any

from online.audit_events import RegistrationFilledIn
from online.booking_summary import BookingSummary
from online.models import Booking
from reservations.reservation_edits import locked_for_sales, log
from resort_core.refusals import Refusal


def register(*, booking: Booking, registration: dict[str, Any]) -> None:
    """It fills the gaps in the guest's profile, and corrects what the guest had registered before."""
    with locked_for_sales() as hotel:
        booking.refresh_from_db()
        if not (BookingSummary(booking, hotel).expected and booking.guest):
            raise Refusal("registration_closed", "The guests have arrived.")
        guest = booking.guest
        earlier = booking.registration or {}
        booking.registration = registration
        booking.save(update_fields=["registration"])
        gaps = [
            name
            for name in ("address", "country", "phone")
            if getattr(guest, name) in ("", earlier.get(name))
        ]
        vars(guest).update({name: registration[name] for name in gaps if registration[name]})
        guest.save(update_fields=[*gaps, "changed_at"])
        log(booking.reservation, RegistrationFilledIn(), user=None)
