"""No protocol carries the desk's changes back to a portal, so whoever makes one is told."""

from reservations.models import Reservation
from resort_channels.bookings.store import portal_booking_of
from resort_core.phrases import Phrase


def portal_notices(reservation: Reservation) -> list[Phrase]:
    """One, or none."""
    booking = portal_booking_of(reservation)
    if booking is None or booking.is_cancelled:
        return []
    notice = Phrase(
        "This was booked through {portal}, which will not hear of what you do here. "
        "Its price, commission and any fee change only if you change the booking there.",
        portal=booking.portal,
    )
    return [notice]
