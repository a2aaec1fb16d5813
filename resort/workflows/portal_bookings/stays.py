"""Adding, changing and cancelling the stay of one of a portal's rooms."""

from dataclasses import replace
from datetime import date

import msgspec
from django.db import transaction

from billing.ledger import Ledger
from billing.models import Line
from billing.night_postings import post_stays
from reservations.audit_events.rooms import RoomWasTaken
from reservations.catalogue import catalogue_of
from reservations.models import Reservation, Stay
from reservations.pricing.quote import ZERO
from reservations.sales.cancellation import set_cancelled
from reservations.sales.frozen_prices import StayAsBooked
from reservations.sales.manager_overrides import Override
from reservations.sales.new_reservation import save_proposed_room
from reservations.sales.proposal import Proposal
from reservations.sales.stay_change import Change, save_change
from reservations.sales.stay_differences import AgreedTotal, OtherExtras, differences_between
from resort_channels.bookings import checks
from resort_channels.bookings.desk_edits import StayMerge
from resort_channels.bookings.remarks import Remarks
from resort_channels.bookings.room_pairs import last_sold
from resort_channels.bookings.room_quotes import as_extras, prices_in, proposal_at, request_for, services_in
from resort_channels.bookings.sold_rooms import SoldRoom
from resort_channels.models import PortalBooking, PortalRoom
from resort_core.dates import nights_between
from resort_core.money import Money
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal
from resort_core.stored_facts import stored


class StayUpdates:
    def __init__(self, ledger: Ledger, booking: PortalBooking, remarks: Remarks) -> None:
        self._ledger = ledger
        self._hotel = ledger.hotel
        self._booking = booking
        self._remarks = remarks
        self.written: list[Stay] = []
        # The types and nights of which a further room was taken.
        self.taken: set[tuple[int, date]] = set()

    def proposal_for(self, room: SoldRoom) -> Proposal:
        catalogue = catalogue_of(self._hotel)
        services = as_extras(room.services, room.arrival, catalogue)
        return proposal_at(self._hotel, request_for(room, catalogue), room.prices, services)

    def link_new(self, stay: Stay, room: SoldRoom) -> None:
        self._booking.rooms.create(stay=stay, sold=msgspec.to_builtins(room.nameless))
        self.taken.update(
            (stay.taken_type_id, night) for night in nights_between(room.arrival, room.departure)
        )
        if not self._booking.is_cancelled:
            checks.remark_on_new_stay(self._hotel, stay, room, self._remarks)

    def add(self, reservation: Reservation, room: SoldRoom) -> None:
        if room.departure < self._hotel.business_date:
            over = Phrase("A room until {day} was not booked, as that day is past.", day=room.departure)
            self._remarks.add("room_over", over)
            return
        stay = save_proposed_room(self._hotel, reservation, self.proposal_for(room), user=self._ledger.user)
        self.link_new(stay, room)

    def drop(self, link: PortalRoom) -> None:
        """Without the hotel's own fee. A stay that has begun stands."""
        stay = link.stay
        if stay.status in (Stay.Status.IN_HOUSE, Stay.Status.STAYED):
            stands = Phrase(
                "The portal has cancelled the stay of {dates}, but its guests have checked in. It stands.",
                dates=stay.dates,
            )
            self._remarks.add("cancelled_after_arrival", stands)
            return
        if stay.is_holding:
            set_cancelled(self._hotel, stay, user=self._ledger.user)
            self.written.append(stay)
        link.is_dropped = True
        link.save(update_fields=["is_dropped"])

    def change(self, link: PortalRoom, room: SoldRoom, *, has_new_name: bool) -> None:
        """One that is not mapped waits."""
        if room.room_type_id is None:
            return
        stay = link.stay
        last = last_sold(link)
        if stay.status in Stay.RELEASED:
            self._revive(link, room, is_changed=last is None or last.details != room.details)
        elif last != room.nameless or (has_new_name and room.guest_name):
            before = StayAsBooked.of(stay, self._hotel.currency)
            merge = StayMerge(self._hotel, before, last, room)
            if stay.is_holding:
                self._save_unless_invoiced(self._planned(before, merge, last, room, has_new_name), merge)
            elif merge.asked:
                self._remark_not_followed(stay, merge)
        link.sold = msgspec.to_builtins(room.nameless)
        link.save(update_fields=["sold"])

    def _revive(self, link: PortalRoom, room: SoldRoom, *, is_changed: bool) -> None:
        """What the desk has given up is booked again only if the portal has news of that very room."""
        values = {"dates": link.stay.dates, "status": Stay.Status(link.stay.status)}
        if not is_changed or room.departure < self._hotel.business_date:
            still = Phrase("The portal still has the stay of {dates}. Here it is “{status}”.", **values)
            self._remarks.add("released_here", still)
            return
        again = Phrase(
            "The stay of {dates} was “{status}” here. The portal has it, so it is booked.", **values
        )
        self._remarks.add("booked_again", again)
        link.is_dropped = True
        link.save(update_fields=["is_dropped"])
        self.add(link.stay.reservation, room)

    def _planned(
        self,
        before: StayAsBooked,
        merge: StayMerge,
        last: SoldRoom | None,
        room: SoldRoom,
        has_new_name: bool,
    ) -> Change:
        catalogue = catalogue_of(self._hotel)
        currency = self._hotel.currency
        stay_request = merge.stay_request
        if has_new_name and room.guest_name and (last or not stay_request.guest_name):
            stay_request = replace(stay_request, guest_name=room.guest_name)
        differences = list(differences_between(merge.current, stay_request, catalogue, currency))
        had = services_in(before.quote)
        services = had
        if room.services != (last.services if last else ()):
            services = as_extras(room.services, stay_request.arrival, catalogue)
            differences.append(OtherExtras([each.name for each in had], [each.name for each in services]))
        proposal = proposal_at(self._hotel, stay_request, merge.prices, services, before)
        # An imported price has yet to be told that its taxes are in it.
        if merge.has_other_prices or not before.conditions.is_taxed:
            differences.append(AgreedTotal(Money(sum(prices_in(proposal.quote).values(), ZERO), currency)))
        return Change(before, proposal, differences)

    def _save_unless_invoiced(self, change: Change, merge: StayMerge) -> None:
        stay = change.before.stay
        credited = Line.objects.filter(stay=stay, invoice__isnull=False, reversal__isnull=False)
        with transaction.atomic():
            credited_before = credited.count()
            self._save(change)
            post_stays(self._ledger, [stay], may_credit=True)
            is_undone = credited.count() > credited_before
            transaction.set_rollback(is_undone)
        if is_undone:
            stay.refresh_from_db()
            self._remark_not_followed(stay, merge)
            return
        self.written.append(stay)
        had = {(night.room_type_id, night.date) for night in change.before.nights}
        self.taken |= {(stay.taken_type_id, night) for night in merge.stay_request.nights} - had
        checks.remark_on_change(self._hotel, change, merge, self._remarks)

    def _save(self, change: Change) -> None:
        """The nights are sold whether or not the room can be kept."""
        stay = change.before.stay
        try:
            with transaction.atomic():
                save_change(self._hotel, stay, change, self._ledger.user, overridden=Override())
        except Refusal:
            stay.refresh_from_db()
            self._save_without_room(change)

    def _save_without_room(self, change: Change) -> None:
        before = change.before
        stay = before.stay
        stay.needs_room_because = stored(RoomWasTaken(str(stay.room or "")))
        wanted = change.proposal.stay_request
        lost = Phrase("Room {room} cannot be kept for the changed stay. Choose another.", room=stay.room)
        self._remarks.add("room_lost", lost)
        if before.has_arrived:
            # They stay where they are. The added nights count as ones that had lost their room already.
            had = replace(before.stay_request, departure=wanted.departure)
        else:
            had = replace(before.stay_request, room_id=None, upgrade_type_id=wanted.taken_type_id)
            wanted = replace(wanted, room_id=None)
        proposal = replace(change.proposal, stay_request=wanted)
        roomless = Change(replace(before, stay_request=had), proposal, change.differences)
        save_change(self._hotel, stay, roomless, self._ledger.user, overridden=Override())

    def _remark_not_followed(self, stay: Stay, merge: StayMerge) -> None:
        unchanged = Phrase(
            "The stay of {dates} is over or invoiced, so it stays as it is. The portal has: {changes}.",
            dates=stay.dates,
            changes=merge.asked or Phrase("other services"),
        )
        self._remarks.add("not_followed", unchanged)
