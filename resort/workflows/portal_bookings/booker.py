"""What a revision says about its guest: their contact details and their notes."""

from reservations.guest_matching import is_part_of_same_name, is_same_name
from reservations.lock import LockedHotel
from reservations.models import Reservation
from reservations.sales.new_reservation import name_guest
from resort_channels.bookings.known_reservations import is_placeholder
from resort_channels.bookings.profiles import contact_for
from resort_channels.bookings.remarks import Remarks
from resort_channels.bookings.revision import Revision
from resort_channels.models import PortalBooking
from resort_core.phrases import Phrase

_LONGEST_NOTES = 5000


def follow_booker(
    hotel: LockedHotel,
    booking: PortalBooking,
    revision: Revision,
    previous: Revision | None,
    remarks: Remarks,
) -> None:
    """Only what differs from the `previous` revision. Another guest is for the desk to enter."""
    reservation = booking.reservation
    assert reservation is not None
    booker = revision.booker
    guest = reservation.guest
    notes = [] if previous and previous.notes == revision.notes else [revision.notes]
    if guest and booker.name and not (previous and previous.booker == booker):
        if is_part_of_same_name(booker.name, guest.name):
            notes.append(contact_for(booker, hotel, guest).note)
        elif not previous and is_placeholder(guest.name, booking):
            contact = contact_for(booker, hotel)
            name_guest(reservation, contact.guest)
            notes.append(contact.note)
        elif not (previous and is_same_name(previous.booker.name, booker.name)):
            other_name = Phrase("The portal has another name for the guest than the reservation has.")
            remarks.add("other_guest", other_name)
    add_notes(reservation, *notes)
    reservation.save(update_fields=["notes", "guest", "country", "repeat_guest"])


def add_notes(reservation: Reservation, *notes: str) -> None:
    """It does not save them."""
    new = [note for note in notes if note not in reservation.notes]
    reservation.notes = "\n".join(filter(None, [reservation.notes, *new]))[:_LONGEST_NOTES]
