"""How a reservation was booked, in ROSS1000's words."""

from compliance.models.guest_statistics import NOT_SPECIFIED
from reservations.catalogue import Catalogue
from reservations.models import Company, Reservation
from resort_core.text import keyword

_THROUGH_PORTAL = "INDIRETTA WEB"
_THROUGH_AGENT = "INDIRETTA TRADIZIONALE"
# A reservation's channel is free text. These are the ones that Resort itself writes, and the large portals.
_CHANNELS = {
    "DIRETTA WEB": ("Booking site", "Website"),
    "DIRETTA TRADIZIONALE": ("Direct", "Walk-in", "Phone", "E-mail", "In person"),
    _THROUGH_PORTAL: ("Portal", "Booking.com", "Airbnb", "Expedia", "Vrbo"),
    _THROUGH_AGENT: ("Agent",),
}
_BY_KEYWORD = {keyword(name): value for value, names in _CHANNELS.items() for name in names}


def booking_channel(reservation: Reservation, catalogue: Catalogue) -> str:
    if broker := catalogue.broker(reservation.agent_id, reservation.channel):
        return _THROUGH_PORTAL if broker.kind == Company.Kind.PORTAL else _THROUGH_AGENT
    if reservation.portal_code:
        return _THROUGH_PORTAL
    return _BY_KEYWORD.get(keyword(reservation.channel), NOT_SPECIFIED)
