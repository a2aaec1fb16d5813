"""A reservation that was here before its booking came stands for it from then on."""

from collections.abc import Sequence

import msgspec

from billing.ledger import Ledger
from reservations.models import Reservation, Stay
from reservations.pricing.cancellation_and_deposit_terms import Terms
from reservations.reservation_edits import log
from reservations.sales.options import confirm_option
from resort.workflows.audit_events import RecognisedAsPortals
from resort_channels.bookings import checks
from resort_channels.bookings.profiles import portal_profile
from resort_channels.bookings.remarks import Remarks
from resort_channels.bookings.store import forget_names
from resort_channels.bookings.stored_revisions import standing_of
from resort_channels.models import PortalBooking
from resort_core import audit
from resort_core.audit_events import GuestErased


def link_known(ledger: Ledger, booking: PortalBooking, stays: Sequence[Stay], remarks: Remarks) -> None:
    """As many of the stays as the booking has rooms, those on its dates first."""
    rooms = standing_of(booking.revisions.all()).revision.rooms
    dates = {(room.arrival, room.departure) for room in rooms}

    def misfit(stay: Stay) -> tuple[bool, bool]:
        return stay.status in Stay.RELEASED, (stay.arrival, stay.departure) not in dates

    for stay in sorted(stays, key=misfit)[: len(rooms) or None]:
        if stay.status == Stay.Status.OPTION:
            confirm_option(stay=stay, user=None)
        # The hotel's own fees and deposit would contradict the portal's.
        Stay.objects.filter(pk=stay.pk).update(terms=msgspec.to_builtins(Terms()))
        booking.rooms.create(stay=stay)
    reservations = reservations_of(booking)
    portal = portal_profile(booking.portal, ledger.hotel)
    for reservation in reservations:
        reservation.channel = booking.portal
        reservation.portal_code = booking.code or reservation.portal_code
        reservation.agent_id = reservation.agent_id or portal.pk
        reservation.save(update_fields=["channel", "portal_code", "agent"])
        log(reservation, RecognisedAsPortals(booking.portal), user=ledger.user)
        # A later import would put an older state back, and undoing its own would delete it.
        ledger.protect(reservation.pk)
    booking.reservation = Reservation.objects.get(pk=reservations[0].pk)
    if not booking.is_cancelled:
        checks.remark_on_other_rooms(booking, [stay.reservation for stay in stays], remarks)
    if not booking.reservation.guest_id and _was_erased(booking.reservation):
        forget_names([booking.pk])
        booking.refresh_from_db(fields=["guest_name", "email", "named_until"])


def reservations_of(booking: PortalBooking) -> list[Reservation]:
    """More than one only where an import has made one of each room."""
    return list(Reservation.objects.filter(pk__in=booking.rooms.values("stay__reservation")).order_by("id"))


def _was_erased(reservation: Reservation) -> bool:
    return audit.trail(reservation).filter(data__kind=GuestErased.kind()).exists()
