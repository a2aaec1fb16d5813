"""Judges and prices wishes. Previews and sales go through the same code."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, timedelta

from reservations.availability import Availability
from reservations.catalogue import catalogue_of
from reservations.models import Reservation
from reservations.pricing.agreed_total import at_the_average
from reservations.pricing.calendar import RateCalendar
from reservations.pricing.conditions import Conditions
from reservations.pricing.quote import Quote
from reservations.pricing.terms import Terms
from reservations.pricing.wish import Wish
from reservations.selling import checks, rules
from reservations.selling.allotment import Allotment
from reservations.selling.daytime import Daytime
from reservations.selling.quoting import Before, Quoter
from resort.core.business_date import calendar_date
from resort.core.errors import Refusal
from resort.core.models import Property, User


@dataclass(frozen=True)
class Proposal:
    wish: Wish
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
        self, house: Property, reservation: Reservation, first: date, last: date, user: User | None
    ) -> None:
        self.house, self.catalogue, self._user = house, catalogue_of(house), user
        self.availability = Availability(house, first, last + timedelta(1))
        self.calendar = RateCalendar(first, last, house.currency)
        self._quoter = Quoter(house, self.calendar)
        self._daytime = Daytime(house, first, last)
        self._block_id = reservation.block_id
        self.allotment = Allotment(self._block_id, first, last) if self._block_id else None
        self._companies = {pk for pk in (reservation.company_id, reservation.agent_id) if pk}

    @classmethod
    def propose_all(
        cls,
        house: Property,
        reservation: Reservation,
        wishes: Sequence[Wish],
        user: User | None,
        before: Before | None = None,
    ) -> list[Proposal]:
        """The rooms compete with each other for what is free."""
        for part, wish in enumerate(wishes):
            with about_part(part):
                checks.check_dates(
                    wish.arrival, wish.departure, house.business_date, before.wish if before else None
                )
        seller = cls(
            house, reservation, min(w.arrival for w in wishes), max(w.departure for w in wishes), user
        )
        proposals = []
        for part, wish in enumerate(wishes):
            with about_part(part):
                proposals.append(seller.propose(wish, before))
            seller.take(wish)
        return proposals

    def propose(self, wish: Wish, before: Before | None = None) -> Proposal:
        old, today = before.wish if before else None, self.house.business_date
        plan = self.catalogue.plans[wish.plan_id] if wish.plan_id else None
        included = self.catalogue.included_board(plan) if plan else None
        if included and not wish.board:
            wish = replace(wish, board=included.code)
        checks.check_party(wish, self.catalogue, old)
        checks.check_products(wish, self.catalogue, self._companies, old)
        checks.check_promotion(wish, self.catalogue, today, old)
        broken, held = list(self.lack_of_rooms(wish, before)), self._held_nights(wish)
        # Restrictions were judged for a block's rooms when the block was made.
        had = old.nights if old and old.room_type_id == wish.room_type_id else []
        if not held or not set(wish.nights) <= {*held, *had}:
            broken += rules.restrictions(
                wish, plan, self.calendar, old, has_arrived=bool(before and before.has_arrived)
            )
        block_prices = self.allotment.prices_for(wish, old) if self.allotment else {}
        conditions = self._quoter.conditions(wish, before, block_prices)
        if wish.agreed_total is not None:
            wish = at_the_average(wish, conditions.total_shares, old, self.house.currency)
        quote = self._quoter.quote(wish, conditions, before)
        self._quoter.check_discount(wish, conditions, quote, before, self._user)
        keeps_terms = before and before.stay.plan_id == wish.plan_id
        terms = (
            Terms(**before.stay.terms or {})
            if before and keeps_terms
            else Terms.of(plan, max(today, calendar_date(self.house)))
        )
        if not self.allotment or wish.nightly_price is not None or wish.is_complimentary:
            return Proposal(wish, quote, terms, conditions, broken)
        outside = self.allotment.nights_outside(wish, old)
        is_late = not before and bool(block_prices) and self.allotment.block.release_on <= today
        return Proposal(wish, quote, terms, conditions, broken, outside, is_late)

    def lack_of_rooms(self, wish: Wish, before: Before | None = None) -> Iterator[str]:
        kind = self.catalogue.types[wish.taken_type_id]
        had = {night.date for night in before.nights if night.room_type_id == kind.pk} if before else set()
        new = [night for night in wish.nights if night not in had and night >= self.house.business_date]
        if wish.is_day_use and not (before and before.wish.arrival == wish.arrival):
            rules.refuse_closed(self.availability, kind, [wish.arrival])
        # An upgrade is none of the block's rooms.
        block_id = None if wish.upgrade_type_id else self._block_id
        by_night = list(rules.lack_of_rooms(self.availability, kind, new, block_id))
        yield from by_night or self._daytime.lack(kind, wish, before.wish if before else None, block_id)

    def take(self, wish: Wish) -> None:
        self.availability.take(wish.taken_type_id, wish.nights, self._block_id)
        self._daytime.take(wish)
        if self.allotment:
            self.allotment.take(wish)

    def _held_nights(self, wish: Wish) -> list[date]:
        """Those for which the reservation's block still has a room of this type."""
        if not self._block_id:
            return []
        return [
            night for night in wish.nights if self.availability.held(wish.room_type_id, night, self._block_id)
        ]


@contextmanager
def about_part(part: int) -> Iterator[None]:
    """Marks refusals with the room that they are about."""
    try:
        yield
    except Refusal as refusal:
        refusal.part = part
        raise
