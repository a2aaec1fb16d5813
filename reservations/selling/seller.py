"""Judges and prices wishes. Previews and sales go through the same code."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal

from django.db.models import Q

from reservations.availability import Availability
from reservations.catalogue import catalogue_of
from reservations.models import Night, Reservation, Stay
from reservations.pricing.calendar import RateCalendar
from reservations.pricing.pricer import NoPrice, Pricer
from reservations.pricing.quote import Quote
from reservations.pricing.terms import Terms
from reservations.pricing.wish import Wish
from reservations.selling import checks, rules
from resort.core.days import short
from resort.core.errors import Refusal
from resort.core.models import Property, User
from resort.core.money import round_money
from resort.core.roles import Right


@dataclass(frozen=True)
class Before:
    """A stay as it stands."""

    stay: Stay
    wish: Wish
    nights: list[Night]
    quote: Quote

    @classmethod
    def of(cls, stay: Stay, currency: str) -> "Before":
        nights = list(stay.nights.filter(released_on=None).order_by("date"))
        return cls(stay, Wish.of(stay), nights, Quote.of(stay, nights, currency))

    @property
    def has_arrived(self) -> bool:
        return self.stay.status == Stay.Status.IN_HOUSE


@dataclass(frozen=True)
class Proposal:
    wish: Wish
    quote: Quote
    terms: Terms
    broken_rules: list[str]


class Seller:
    """For one reservation, which need not be saved yet. Without a user, no discount limit applies."""

    def __init__(
        self, house: Property, reservation: Reservation, first: date, last: date, user: User | None
    ) -> None:
        self.house, self.catalogue, self._user = house, catalogue_of(house), user
        self.availability = Availability(house, first, last + timedelta(1))
        self._calendar = RateCalendar(first, last, house.currency)
        self._pricer = Pricer(house, self._calendar)
        self._block_id = reservation.block_id
        self._block_lines = list(reservation.block.lines.all()) if reservation.block else []
        self._companies = {pk for pk in (reservation.company_id, reservation.agent_id) if pk}
        self._day_uses: list[tuple[int, date]] = []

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
            seller._take(wish)
        return proposals

    def propose(self, wish: Wish, before: Before | None = None) -> Proposal:
        old, today = before.wish if before else None, self.house.business_date
        plan = self.catalogue.plans[wish.plan_id] if wish.plan_id else None
        included = self.catalogue.base_of(plan).included_board if plan else None
        if included and not wish.board:
            wish = replace(wish, board=included.code)
        checks.check_party(wish, self.catalogue, old)
        checks.check_products(wish, self.catalogue, self._companies, old)
        checks.check_promotion(wish, self.catalogue, today, old)
        broken = list(self._lack_of_rooms(wish, before))
        # The house agreed to a block's nights when it made the block.
        if not self._is_in_block(wish):
            broken += rules.restrictions(
                wish, plan, self._calendar, old, has_arrived=bool(before and before.has_arrived)
            )
        quote = self._quote(wish, before)
        if wish.concessions != (old.concessions if old else (0, None, False)):
            self._check_discount(wish, quote, before)
        keeps_terms = before and before.stay.plan_id == wish.plan_id
        terms = Terms(**before.stay.terms or {}) if before and keeps_terms else Terms.of(plan, today)
        return Proposal(wish, quote, terms, broken)

    def _take(self, wish: Wish) -> None:
        self.availability.take(wish.taken_type_id, wish.nights, self._block_id)
        if wish.is_day_use:
            self._day_uses.append((wish.taken_type_id, wish.arrival))

    def _lack_of_rooms(self, wish: Wish, before: Before | None) -> Iterable[str]:
        kind = self.catalogue.types[wish.taken_type_id]
        if wish.is_day_use:
            is_same = before and (before.wish.nights, before.wish.arrival, before.wish.taken_type_id) == (
                [],
                wish.arrival,
                kind.pk,
            )
            return () if is_same else self._lack_by_day(wish, before)
        had = {night.date for night in before.nights if night.room_type_id == kind.pk} if before else set()
        new = [night for night in wish.nights if night not in had and night >= self.house.business_date]
        return rules.lack_of_rooms(self.availability, kind, new, self._block_id)

    def _lack_by_day(self, wish: Wish, before: Before | None) -> Iterator[str]:
        """Day use needs a room that nobody keeps through the day. It leaves the night on sale."""
        kind, day = self.catalogue.types[wish.taken_type_id], wish.arrival
        others = Stay.objects.filter(
            Q(arrival__lt=day, departure__gt=day) | Q(arrival=day, departure=day),
            Q(room_type_given=kind) | Q(room_type_given=None, room_type=kind),
            status__in=Stay.HOLDING,
        ).exclude(pk=before.stay.pk if before else 0)
        rules.refuse_closed(self.availability, kind, [day])
        if others.count() + self._day_uses.count((kind.pk, day)) >= self.availability.supply.on(kind.pk, day):
            yield f"{kind} has no room free during {short(day)}."

    def _is_in_block(self, wish: Wish) -> bool:
        lines = [line for line in self._block_lines if line.room_type_id == wish.room_type_id]
        return all(any(line.arrival <= day < line.departure for line in lines) for day in wish.priced_days)

    def _quote(self, wish: Wish, before: Before | None) -> Quote:
        agreed: dict[date, Decimal] = {
            day: line.nightly_price
            for line in self._block_lines
            for day in wish.nights
            if line.room_type_id == wish.room_type_id and line.nightly_price is not None
            if line.arrival <= day < line.departure
        }
        if before is None:
            return self._pricer.quote(wish, agreed=agreed)
        old, promised = before.wish, {night.date: night for night in before.quote.nights}
        if wish.plan_id is None and promised and wish.is_day_use == old.is_day_use:
            # An imported stay has prices but no plan: new nights cost what its last one does.
            last = before.quote.nights[-1].price
            agreed = {day: promised[day].price if day in promised else last for day in wish.priced_days}
            if old.discount < 100:
                agreed = {day: price * 100 / (100 - old.discount) for day, price in agreed.items()}
        slept = {day for day in promised if before.has_arrived and day < self.house.business_date}
        kept = {
            day: night
            for day, night in promised.items()
            if day in slept or wish.price_basis == old.price_basis
        }
        if wish.arrival != old.arrival:
            # The cap on nights counts from the arrival.
            kept = {day: self._pricer.with_city_tax(night, wish) for day, night in kept.items()}
        rates = {
            day: n.rate for day, n in promised.items() if n.rate is not None and wish.tariff == old.tariff
        }
        extras = {extra.id: extra for extra in before.quote.extras}
        return self._pricer.quote(wish, kept=kept, rates=rates, agreed=agreed, extras=extras)

    def _check_discount(self, wish: Wish, quote: Quote, before: Before | None) -> None:
        if self._user is None or self._user.may(Right.GIVE_ANY_DISCOUNT):
            return
        price = sum(night.price for night in quote.nights)
        try:
            plain = self._quote(
                replace(wish, discount=Decimal(0), nightly_price=None, is_complimentary=False), before
            )
        except NoPrice:
            # With no rate to compare with, only a stay for nothing is surely too cheap.
            lowest = Decimal("0.001")
        else:
            limit = self.house.discount_limit if self._user.may(Right.GIVE_DISCOUNTS) else 0
            lowest = sum(
                (round_money(n.price * (100 - limit) / 100, quote.currency) for n in plain.nights), Decimal(0)
            )
        if price < lowest:
            field = (
                "is_complimentary"
                if wish.is_complimentary
                else "discount"
                if wish.discount
                else "nightly_price"
            )
            raise Refusal(
                f"More than {self.house.discount_limit}% off the rate needs a manager.", field=field
            )


@contextmanager
def about_part(part: int) -> Iterator[None]:
    """Marks refusals with the room that they are about."""
    try:
        yield
    except Refusal as refusal:
        refusal.part = part
        raise
