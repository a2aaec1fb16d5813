"""What a reservation's page says about the portal that sold it."""

from dataclasses import dataclass
from decimal import Decimal

from billing.bill import Bill
from reservations.models import Reservation
from resort_channels.bookings.amounts import collected, why_unpriced
from resort_channels.bookings.store import portal_booking_of
from resort_channels.bookings.stored_revisions import standing_of
from resort_channels.models import PortalBooking, PortalRemark


@dataclass(frozen=True)
class PortalCard:
    booking: PortalBooking
    remarks: list[PortalRemark]
    # What the guest has paid to the portal, if that is known in the hotel's currency.
    collected: Decimal | None
    # What the portal's folio comes to in the end, and what of that is unpaid.
    charged: Decimal | None = None
    owed: Decimal | None = None
    # What the other folios will have to pay.
    left: Decimal | None = None

    @property
    def is_off(self) -> bool:
        """The desk has changed a price, or the guests have left early."""
        return None not in (self.charged, self.collected) and self.charged != self.collected


def portal_card(reservation: Reservation, bill: Bill | None, currency: str) -> PortalCard | None:
    """`bill` is None for those who may not see it."""
    booking = portal_booking_of(reservation)
    if booking is None:
        return None
    remarks = list(booking.remarks.filter(is_seen=False))
    if not booking.portal_collects:
        return PortalCard(booking, remarks, None)
    revision = standing_of(booking.revisions.all()).revision
    is_comparable = not why_unpriced(revision, currency)
    # Where an import made a reservation of each room, each has only its share.
    is_whole = not booking.rooms.exclude(stay__reservation=reservation).exists()
    paid_there = collected(revision) if is_comparable and is_whole else None
    portals = [statement for statement in bill.folios if statement.folio.covered] if bill else []
    if not (bill and portals):
        return PortalCard(booking, remarks, paid_there)
    owed = sum((statement.final_balance for statement in portals), Decimal(0))
    charged = owed + sum(statement.paid for statement in portals)
    return PortalCard(booking, remarks, paid_there, charged, owed, bill.final_balance - owed)
