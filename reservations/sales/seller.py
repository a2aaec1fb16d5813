"""Judges and prices wishes. Previews and sales go through the same code."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, timedelta

from reservations.catalogue import catalogue_of
from reservations.inventory.availability import Availability
from reservations.models import Reservation
from reservations.pricing.agreed_total import at_the_average
from reservations.pricing.conditions import Conditions
from reservations.pricing.policy_terms import Terms
from reservations.pricing.quote import Quote
from reservations.pricing.rate_calendar import RateCalendar
from reservations.pricing.stay_request import StayRequest
from reservations.sales import restrictions, stay_checks
from reservations.sales.allotment import Allotment
from reservations.sales.day_use import Daytime
from reservations.sales.kept_prices import Before, Quoter
from resort_core.business_date import calendar_date
from resort_core.models import Property, User
from resort_core.refusals import Refusal


@dataclass(frozen=True)
class Proposal:
    stay_request: StayRequest
    quote: Quote
    terms: Terms
    conditions: Conditions
    broken_rules: list[str]
    # Of a group's room: how many new nights are not the block's, and whether it has been released.
    nights_outside_block: int = 0
    is_after_release: bool = False


class Seller:
    """For one reservation, which need not be saved yet. Without a user, no discount limit applies."""

    def __init__(
        self, hotel: Property, reservation: Reservation, first: date, last: date, user: User | None
    ) -> None:
        self.hotel = hotel
        self.catalogue = catalogue_of(hotel)
        self._user = user
        self.availability = Availability(hotel, first, last + timedelta(1))
        self.calendar = RateCalendar(first, last, hotel.currency)
        self._quoter = Quoter(hotel, self.calendar)
        self._daytime = Daytime(hotel, first, last)
        self._block_id = reservation.block_id
        self.allotment = Allotment(self._block_id, first, last) if self._block_id else None
        self._companies = {pk for pk in (reservation.company_id, reservation.agent_id) if pk}

    @classmethod
    def propose_all(
        cls,
        hotel: Property,
        reservation: Reservation,
        stay_requests: Sequence[StayRequest],
        user: User | None,
        before: Before | None = None,
    ) -> list[Proposal]:
        """The rooms compete with each other for what is free."""
        for part, stay_request in enumerate(stay_requests):
            with about_part(part):
                stay_checks.check_dates(
                    stay_request.arrival,
                    stay_request.departure,
                    hotel.business_date,
                    before.stay_request if before else None,
                )
        seller = cls(
            hotel,
            reservation,
            min(w.arrival for w in stay_requests),
            max(w.departure for w in stay_requests),
            user,
        )
        proposals = []
        for part, stay_request in enumerate(stay_requests):
            with about_part(part):
                proposals.append(seller.propose(stay_request, before))
            seller.take(stay_request)
        return proposals

    def propose(self, stay_request: StayRequest, before: Before | None = None) -> Proposal:
        old = before.stay_request if before else None
        today = self.hotel.business_date
        plan = self.catalogue.plans[stay_request.plan_id] if stay_request.plan_id else None
        included = self.catalogue.included_board(plan) if plan else None
        if included and not stay_request.board:
            stay_request = replace(stay_request, board=included.code)
        stay_checks.check_party(stay_request, self.catalogue, old)
        stay_checks.check_products(stay_request, self.catalogue, self._companies, old)
        stay_checks.check_promotion(stay_request, self.catalogue, today, old)
        broken = list(self.lack_of_rooms(stay_request, before))
        held = self._held_nights(stay_request)
        # Restrictions were judged for a block's rooms when the block was made.
        had = old.nights if old and old.room_type_id == stay_request.room_type_id else []
        if not held or not set(stay_request.nights) <= {*held, *had}:
            broken += restrictions.restrictions(
                stay_request, plan, self.calendar, old, has_arrived=bool(before and before.has_arrived)
            )
        block_prices = self.allotment.prices_for(stay_request, old) if self.allotment else {}
        conditions = self._quoter.conditions(stay_request, before, block_prices)
        if stay_request.agreed_total is not None:
            stay_request = at_the_average(stay_request, conditions.total_shares, old, self.hotel.currency)
        quote = self._quoter.quote(stay_request, conditions, before)
        self._quoter.check_discount(stay_request, conditions, quote, before, self._user)
        keeps_terms = before and before.stay.plan_id == stay_request.plan_id
        terms = (
            Terms(**before.stay.terms or {})
            if before and keeps_terms
            else Terms.of(plan, max(today, calendar_date(self.hotel)))
        )
        if not self.allotment or stay_request.nightly_price is not None or stay_request.is_complimentary:
            return Proposal(stay_request, quote, terms, conditions, broken)
        outside = self.allotment.nights_outside(stay_request, old)
        is_late = not before and bool(block_prices) and self.allotment.block.release_on <= today
        return Proposal(stay_request, quote, terms, conditions, broken, outside, is_late)

    def lack_of_rooms(self, stay_request: StayRequest, before: Before | None = None) -> Iterator[str]:
        kind = self.catalogue.types[stay_request.taken_type_id]
        had = {night.date for night in before.nights if night.room_type_id == kind.pk} if before else set()
        new = [
            night for night in stay_request.nights if night not in had and night >= self.hotel.business_date
        ]
        if stay_request.is_day_use and not (before and before.stay_request.arrival == stay_request.arrival):
            restrictions.refuse_closed(self.availability, kind, [stay_request.arrival])
        # An upgrade is none of the block's rooms.
        block_id = None if stay_request.upgrade_type_id else self._block_id
        by_night = list(restrictions.lack_of_rooms(self.availability, kind, new, block_id))
        yield from by_night or self._daytime.lack(
            kind, stay_request, before.stay_request if before else None, block_id
        )

    def take(self, stay_request: StayRequest) -> None:
        self.availability.take(stay_request.taken_type_id, stay_request.nights, self._block_id)
        self._daytime.take(stay_request)
        if self.allotment:
            self.allotment.take(stay_request)

    def _held_nights(self, stay_request: StayRequest) -> list[date]:
        """Those for which the reservation's block still has a room of this type."""
        if not self._block_id:
            return []
        return [
            night
            for night in stay_request.nights
            if self.availability.held(stay_request.room_type_id, night, self._block_id)
        ]


@contextmanager
def about_part(part: int) -> Iterator[None]:
    """Marks refusals with the room that they are about."""
    try:
        yield
    except Refusal as refusal:
        refusal.part = part
        raise
