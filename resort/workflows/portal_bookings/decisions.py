"""What staff do about a portal's booking that needs a look.

`seen` is the id of the last revision that they were shown, so that no decision covers a later one.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from billing.ledger import open_ledger
from reservations.models import Reservation
from reservations.reservation_edits import locked_for_sales
from resort.workflows.audit_events import PortalBookingDismissed
from resort.workflows.portal_bookings.bill import PortalBill
from resort.workflows.portal_bookings.intake import book_standing, reload_locked
from resort.workflows.portal_bookings.links import link_known
from resort_channels.bookings.known_reservations import stays_of
from resort_channels.bookings.remarks import Remarks, save_remarks, save_state
from resort_channels.bookings.stored_revisions import standing_of
from resort_channels.models import PortalBooking
from resort_core import audit
from resort_core.consequence_warnings import ask_first
from resort_core.models import User
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal

_State = PortalBooking.State


def try_again(
    *, booking: PortalBooking, user: User | None, seen: int | None = None, types: Mapping[str, int] = {}
) -> None:
    """Also one that was dismissed. `types` are those chosen for rooms without a mapping, by `choice_key`."""
    with _deciding(booking, seen):
        booking.chosen_types |= types
        booking.save(update_fields=["chosen_types"])
        book_standing(booking, user)


def link_booking(
    *,
    booking: PortalBooking,
    reference: str,
    user: User | None,
    seen: int | None = None,
    accepted: str | None = None,
) -> None:
    """The reservation takes over what can be read of the booking, and otherwise stands as it is."""
    with _deciding(booking, seen), open_ledger(user) as ledger:
        if booking.reservation:
            raise Refusal(
                "portal_booking_linked", "It has its reservation: {reference}.", reference=booking.reservation
            )
        # The hotel's own comes before an imported one with the same reference.
        reservation = Reservation.objects.filter(reference__iexact=reference).order_by("source").first()
        if reservation is None:
            raise Refusal(
                "no_reservation_for_portal_booking",
                "There is no reservation {reference}.",
                reference=reference,
                field="reference",
            )
        stays = stays_of(reservation, booking)
        if not stays:
            raise Refusal(
                "reservation_of_other_portal_booking",
                "{reference} stands for another booking already.",
                reference=reservation,
                field="reference",
            )
        linked = Phrase(
            "{reference} of {guest}, {dates}, stands for this booking, and follows the portal's changes.",
            reference=reservation,
            guest=reservation.title,
            dates=stays[0].dates,
        )
        remarks = Remarks()
        link_known(ledger, booking, stays, remarks)
        booking.save()
        # Who collects holds even where its prices cannot be taken over.
        PortalBill(ledger, booking, standing_of(booking.revisions.all()).revision, None, remarks).route()
        save_remarks(booking, remarks)
        remarks += book_standing(booking, user)
        ask_first([linked, *remarks], accepted=accepted)
        booking.failure = None
        save_state(booking, _State.DONE)


def dismiss_booking(*, booking: PortalBooking, user: User | None, seen: int | None = None) -> None:
    """It is kept, and a later revision is tried as usual."""
    with _deciding(booking, seen):
        if booking.is_open:
            audit.record(booking, PortalBookingDismissed(), user=user)
            save_state(booking, _State.DISMISSED)


def mark_seen(*, booking: PortalBooking, up_to: int) -> None:
    """`up_to` is the id of the last remark that was shown."""
    with locked_for_sales():
        reload_locked(booking)
        booking.remarks.filter(pk__lte=up_to).update(is_seen=True)
        save_state(booking, _State(booking.state))


@contextmanager
def _deciding(booking: PortalBooking, seen: int | None) -> Iterator[None]:
    with locked_for_sales():
        reload_locked(booking)
        if booking.state == _State.DONE:
            raise Refusal("portal_booking_settled", "This booking is settled already.")
        if seen is not None and booking.revisions.filter(pk__gt=seen).exists():
            raise Refusal(
                "portal_booking_revised", "Nothing was done, because the portal has sent a further revision."
            )
        yield
