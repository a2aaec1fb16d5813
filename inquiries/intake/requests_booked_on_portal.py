"""What a portal's booking does to the requests that have its id, and when it is left to staff."""

from inquiries.audit_events import InquiryBooked
from inquiries.intake.portal_requests import add_to_thread, inquiries_of, inquiries_under, is_stored, paired
from inquiries.models import Inquiry, Quotation
from inquiries.offers.open_offers import end_quotations
from inquiries.status_and_assignment import mark_lost, mark_won
from reservations import lock
from reservations.models import Stay
from resort_channels.alpinebits.guest_requests import GuestRequest, Status
from resort_channels.models import Channel, PortalBooking
from resort_core import audit


def is_left_to_staff(channel: Channel, item: GuestRequest) -> bool:
    """For an item that is no request, and under whose id no booking has been received."""
    inquiries = [each for each in inquiries_of(channel, item) if each.kind != Inquiry.Kind.OTHER]
    # Staff enter these by hand, or have done so. Booking one here as well would take a second room.
    if any(each.kind == Inquiry.Kind.BOOKING or _is_booked_here(each) for each in inquiries):
        return True
    # A request that was never booked is only changed or withdrawn. A bare status gives nothing to book.
    return bool(inquiries) and not (item.status is Status.RESERVED and item.booking.rooms)


def free_offered_rooms(channel: Channel, item: GuestRequest) -> None:
    """The room that an offer holds for this very guest may be the last."""
    if inquiries_of(channel, item):
        with lock.locked_hotel():
            for inquiry in _booked(inquiries_of(channel, item), item):
                end_quotations(inquiry, Quotation.Outcome.WITHDRAWN)


def follow_booking(channel: Channel, item: GuestRequest, booking: PortalBooking) -> None:
    """A stay that was asked for, and that the booking leaves out, is still a request."""
    if not inquiries_of(channel, item):
        return
    with lock.locked_hotel():
        if is_stored(channel, item):
            return
        inquiries = inquiries_of(channel, item)
        requests = [inquiry for inquiry in inquiries if inquiry.is_for_sale]
        if booking.is_cancelled:
            for inquiry in requests:
                mark_lost(inquiry, inquiry.lost_because or Inquiry.Loss.WITHDRAWN)
        else:
            for inquiry in _booked(inquiries, item):
                _win(inquiry, booking)
        add_to_thread(channel, item, inquiries)


def link_won_requests(booking: PortalBooking) -> None:
    """Under the lock. They were won while the booking still waited for its reservation."""
    if booking.reservation and booking.channel.protocol == Channel.Protocol.ALPINEBITS:
        unlinked = inquiries_under(booking.channel, booking.code).filter(reservation=None)
        for inquiry in unlinked.exclude(booked_at=None):
            _win(inquiry, booking)


def _win(inquiry: Inquiry, booking: PortalBooking) -> None:
    mark_won(inquiry, booking.reservation)
    if booking.reservation:
        audit.record(inquiry, InquiryBooked(booking.reservation.reference), user=None)


def _booked(inquiries: list[Inquiry], item: GuestRequest) -> list[Inquiry]:
    pairs = paired(inquiries, item)
    return [inquiry for inquiry, stay in pairs if inquiry and inquiry.is_for_sale and "arrival" in stay]


def _is_booked_here(inquiry: Inquiry) -> bool:
    if not inquiry.booked_at:
        return False
    stays = Stay.objects.filter(reservation=inquiry.reservation_id, status__in=Stay.SOLD)
    return not inquiry.reservation_id or stays.exists()
