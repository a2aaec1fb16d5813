"""Bringing a booking's reservation into line with the revision that stands."""

from msgspec.structs import replace

from billing.ledger import Ledger
from billing.night_postings import post_stays
from reservations.catalogue import catalogue_of
from reservations.models import Reservation
from reservations.reservation_edits import log
from reservations.sales.new_reservation import book
from resort.workflows.audit_events import CancelledAtPortal, ChangedAtPortal, SoldByPortal
from resort.workflows.cancellation import tell_of_release
from resort.workflows.portal_bookings.bill import PortalBill
from resort.workflows.portal_bookings.booker import add_notes, follow_booker
from resort.workflows.portal_bookings.links import link_known, reservations_of
from resort.workflows.portal_bookings.stays import StayUpdates
from resort_channels.bookings import checks
from resort_channels.bookings.amounts import has_city_tax_inside, why_unpriced, without_amounts
from resort_channels.bookings.known_reservations import known_stays
from resort_channels.bookings.profiles import contact_for, portal_profile
from resort_channels.bookings.remarks import Remarks
from resort_channels.bookings.revision import Revision
from resort_channels.bookings.room_pairs import last_sold, pair_rooms
from resort_channels.bookings.room_quotes import without_city_tax
from resort_channels.bookings.sold_rooms import SoldRoom, sold_rooms
from resort_channels.bookings.stored_revisions import revision_in, standing_of
from resort_channels.ical.listed_rooms import assign_listed_rooms
from resort_channels.ical.stay_links import link_to_stays
from resort_channels.models import PortalBooking, PortalRoom
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal


class ReservationUpdate:
    """A step of an action, which saves the booking. A refusal that it raises takes all of it back."""

    def __init__(self, ledger: Ledger, booking: PortalBooking, remarks: Remarks) -> None:
        self._ledger = ledger
        self._hotel = ledger.hotel
        self._booking = booking
        self._remarks = remarks
        self._standing = standing_of(booking.revisions.all())
        self._previous = revision_in(booking.followed) if booking.followed else None
        self._stays = StayUpdates(ledger, booking, remarks)

    @property
    def _revision(self) -> Revision:
        return self._standing.revision

    @property
    def _why_unpriced(self) -> Phrase | None:
        return why_unpriced(self._revision, self._hotel.currency)

    def run(self) -> Refusal | None:
        """Returns why some of its rooms still wait."""
        booking = self._booking
        rooms = self._revision.rooms
        if self._revision.unreadable and not (rooms and all(room.arrival for room in rooms)):
            raise Refusal(
                "portal_booking_unreadable", "It cannot be read: {cause}", cause=self._revision.unreadable
            )
        if not booking.reservation and (known := known_stays(booking, self._revision, self._hotel)):
            link_known(self._ledger, booking, known, self._remarks)
            # The guest may have been erased.
            self._standing = standing_of(booking.revisions.all())
        trouble = self._cancel() if booking.is_cancelled else self._follow_rooms()
        booking.followed = self._standing.row if booking.reservation else None
        return trouble

    def _cancel(self) -> Refusal | None:
        """One that was never booked needs a reservation only for its fee."""
        booking = self._booking
        if not booking.reservation:
            if not self._revision.cancellation_fee:
                checks.remark_on_look_alike(booking, self._revision, self._remarks)
                return None
            self._book(self._sold_rooms())
        booking.remarks.update(is_seen=True)
        for reservation in reservations_of(booking):
            log(reservation, CancelledAtPortal(booking.portal), user=None)
        links = self._links()
        for link in links:
            self._stays.drop(link)
        stays = [link.stay for link in links]
        post_stays(self._ledger, self._stays.written)
        self._bill().settle_cancellation()
        self._ledger.write_journal()
        tell_of_release(self._ledger, stays)
        checks.remark_on_other_rooms(booking, reservations_of(booking), self._remarks)
        checks.remark_on_old_fee(booking, self._revision, self._remarks)
        return None

    def _follow_rooms(self) -> Refusal | None:
        booking = self._booking
        rooms = self._sold_rooms()
        if booking.reservation:
            rooms = self._change(rooms, booking.reservation)
        else:
            last_day = max(room.departure for room in rooms)
            if last_day < self._hotel.business_date:
                raise Refusal(
                    "portal_stay_over", "The stay ended on {day}, before it came here.", day=last_day
                )
            checks.remark_on_look_alike(booking, self._revision, self._remarks)
            self._book(rooms)
        self._bill().settle_stays(is_whole=not checks.unmapped(rooms))
        if self._why_unpriced:
            checks.remark_on_prices(self._why_unpriced, self._remarks)
        elif self._stays.taken and not all(room.prices for room in rooms):
            checks.remark_on_prices(Phrase("The portal gives no price."), self._remarks)
        post_stays(self._ledger, self._stays.written)
        self._ledger.write_journal()
        tell_of_release(self._ledger, self._stays.written)
        # Before the count, or a calendar's block and its own booking would take a room each.
        link_to_stays(self._hotel, list(catalogue_of(self._hotel).feeds.values()))
        assign_listed_rooms(self._hotel)
        checks.remark_on_oversale(self._hotel, self._stays.taken, self._remarks)
        return checks.unmapped(rooms)

    def _sold_rooms(self) -> list[SoldRoom]:
        revision = self._revision
        if self._why_unpriced:
            # The guests are coming all the same.
            revision = without_amounts(revision)
        rooms = sold_rooms(self._booking, revision, self._hotel)
        for place, room in enumerate(rooms):
            if room.room_type_id and room.prices and has_city_tax_inside(revision.rooms[place]):
                rooms[place] = replace(room, prices=without_city_tax(self._hotel, room))
        return rooms

    def _book(self, rooms: list[SoldRoom]) -> None:
        """Those of the rooms that are mapped."""
        booking = self._booking
        mapped = [room for room in rooms if room.room_type_id]
        if not mapped and (trouble := checks.unmapped(rooms)):
            raise trouble
        booker = self._revision.booker
        contact = contact_for(booker, self._hotel) if booker.name else None
        reservation = Reservation(
            segment="Online portal",
            channel=booking.portal,
            portal_code=booking.code,
            agent=portal_profile(booking.portal, self._hotel),
        )
        add_notes(reservation, self._revision.notes, contact.note if contact else "")
        book(
            reservation=reservation,
            guest=contact.guest if contact else None,
            promised=[self._stays.proposal_for(room) for room in mapped],
            is_sold_already=True,
            user=self._ledger.user,
        )
        log(reservation, SoldByPortal(booking.portal), user=None)
        booking.reservation = reservation
        for stay, room in zip(reservation.stays.order_by("id"), mapped, strict=True):
            self._stays.link_new(stay, room)

    def _change(self, rooms: list[SoldRoom], reservation: Reservation) -> list[SoldRoom]:
        """Returns the rooms as they were understood."""
        if self._previous and self._booking.followed != self._standing.row:
            log(reservation, ChangedAtPortal(self._booking.portal), user=None)
        follow_booker(self._hotel, self._booking, self._revision, self._previous, self._remarks)
        links = self._links()
        pairs = pair_rooms(rooms, links)
        for link in links:
            if link not in pairs.values():
                self._stays.drop(link)
        named_before = {room.guest_name for room in self._previous.rooms} if self._previous else set()
        understood = []
        for place, room in enumerate(rooms):
            if place in pairs:
                room = _as_known(room, pairs[place])
                if self._why_unpriced and (last := last_sold(pairs[place])):
                    room = replace(room, prices=last.prices, services=last.services)
                self._stays.change(pairs[place], room, has_new_name=room.guest_name not in named_before)
            elif room.room_type_id:
                self._stays.add(reservation, room)
            understood.append(room)
        return understood

    def _links(self) -> list[PortalRoom]:
        return list(self._booking.rooms.filter(is_dropped=False).select_related("stay__reservation"))

    def _bill(self) -> PortalBill:
        return PortalBill(self._ledger, self._booking, self._revision, self._previous, self._remarks)


def _as_known(room: SoldRoom, link: PortalRoom) -> SoldRoom:
    """A room keeps its type while it keeps its code, whatever has become of the mapping."""
    last = last_sold(link)
    if last is None:
        return replace(room, room_type_id=room.room_type_id or link.stay.room_type_id)
    if last.room_code == room.room_code and (room.room_code or not room.room_type_id):
        return replace(room, room_type_id=last.room_type_id)
    return room
