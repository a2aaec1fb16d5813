"""A booking that a clerk makes: the guest's contact details, the rooms, and the inquiry that it answers."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from decimal import Decimal

from inquiries.status_and_assignment import note_booking
from reservations.guest_contact import Contact, settle_contact
from reservations.models import Guest, Reservation
from reservations.pricing.stay_request import StayRequest
from reservations.room_assignment.move_confirmation import only_accepted_moves
from reservations.sales.new_reservation import book
from resort_core.models import User


def book_at_desk(
    *,
    reservation: Reservation,
    guest: Guest,
    typed_contact: Mapping[str, str],
    stay_requests: Sequence[StayRequest],
    user: User,
    contact_choice: str = "",
    walk_in: bool = False,
    option_until: datetime | None = None,
    accept_dirty: bool = False,
    accepted_moves: str = "",
    override: str = "",
    expected_total: Decimal | None = None,
    inquiry_id: int = 0,
    read_up_to: int = 0,
) -> Contact:
    """Saves the reservation, and returns its booker. A refusal leaves the guest's profile as it was too.

    `read_up_to` is the inquiry's last message that the clerk was shown.
    """
    with only_accepted_moves(accepted_moves):
        contact = settle_contact(guest=guest, typed=typed_contact, choice=contact_choice, user=user)
        reservation.notes = "\n".join(filter(None, [reservation.notes, contact.note]))
        book(
            reservation=reservation,
            guest=contact.guest,
            stay_requests=stay_requests,
            user=user,
            option_until=None if walk_in else option_until,
            check_in=walk_in,
            accept_dirty=accept_dirty,
            override=override,
            expected_total=expected_total,
        )
        if inquiry_id:
            note_booking(inquiry_id=inquiry_id, reservation=reservation, user=user, read_up_to=read_up_to)
    return contact
