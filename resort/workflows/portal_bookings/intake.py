"""Taking a revision in. It is committed first, so whatever goes wrong in booking it loses nothing."""

import logging

from django.db import OperationalError

from billing.ledger import open_ledger
from inquiries.intake.requests_booked_on_portal import link_won_requests
from reservations.reservation_edits import locked_for_sales
from resort.workflows.portal_bookings.reservation import ReservationUpdate
from resort_channels.bookings.earlier_bookings import has_ended_before_connection
from resort_channels.bookings.remarks import Remarks, save_remarks, save_state
from resort_channels.bookings.revision import Revision
from resort_channels.bookings.store import forget_old_names, needing_a_look, store_revision
from resort_channels.models import Channel, PortalBooking
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.stored_phrases import stored_phrase
from resort_core.workers.wake_up import wake_worker

logger = logging.getLogger(__name__)
_State = PortalBooking.State
_AT_A_TIME = 50


def receive(channel: Channel, revision: Revision) -> PortalBooking:
    """Stores the revision and books it. It can come twice, and raises only if it cannot be stored."""
    booking = store_revision(channel, revision)
    if booking.state == _State.DUE:
        _book_or_leave_due(booking)
    return booking


def retry_waiting(*, channel: Channel, user: User | None) -> int:
    """After a change of the mapping. Returns how many no longer wait."""
    waiting = list(channel.bookings.filter(state=_State.WAITING).order_by("id"))
    for booking in waiting:
        _book_or_leave_due(booking, user)
    return sum(not booking.is_open for booking in waiting)


def tend_portal_bookings() -> None:
    """For the tick: books what a busy database or a dead worker has left, and forgets old names."""
    for booking in needing_a_look().filter(state=_State.DUE).order_by("id")[:_AT_A_TIME]:
        _book_or_leave_due(booking)
    forget_old_names()


def reload_locked(booking: PortalBooking) -> None:
    """Under the hotel's lock. A revision that comes meanwhile waits, and is then due by itself."""
    booking.refresh_from_db(from_queryset=PortalBooking.objects.select_for_update())


def book_standing(booking: PortalBooking, user: User | None) -> Remarks:
    """Under both locks. Brings the reservation into line with the revision that stands, or says why not."""
    remarks = Remarks()
    try:
        with open_ledger(user) as ledger:
            trouble = ReservationUpdate(ledger, booking, remarks).run()
    except OperationalError:
        raise
    except Exception as error:
        trouble = _as_refusal(error)
        remarks.clear()
        booking.refresh_from_db()
    booking.failure = stored_phrase(trouble) if trouble else None
    save_remarks(booking, remarks)
    save_state(booking, _State.WAITING if trouble else _State.DONE)
    link_won_requests(booking)
    wake_worker("exchange_with_channels")
    return remarks


def _book_or_leave_due(booking: PortalBooking, user: User | None = None) -> None:
    try:
        with locked_for_sales():
            reload_locked(booking)
            if booking.is_open and has_ended_before_connection(booking):
                old = Refusal(
                    "portal_stay_before_channel", "The stay ended before the channel was connected."
                )
                booking.failure = stored_phrase(old)
                save_state(booking, _State.DISMISSED)
            elif booking.is_open:
                book_standing(booking, user)
    except Exception:
        logger.exception("A portal's booking is stored, and will be tried again")


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    logger.error("A portal's booking could not be booked", exc_info=error)
    return Refusal(
        "portal_booking_crashed",
        "Resort failed to book it ({error}). The log has the details.",
        error=type(error).__name__,
    )
