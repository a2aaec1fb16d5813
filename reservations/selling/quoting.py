"""Which promises a wish keeps from the stay that it changes, and what it then costs."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from reservations.catalogue import catalogue_of
from reservations.models import Night, Stay
from reservations.pricing.calendar import RateCalendar
from reservations.pricing.conditions import Conditions, Promoted
from reservations.pricing.pricer import NoPrice, Pricer
from reservations.pricing.quote import ZERO, PricedExtra, Quote
from reservations.pricing.wish import Wish
from resort.core.errors import Refusal
from resort.core.models import Property, User
from resort.core.money import round_money
from resort.core.roles import Right

_NO_CONCESSIONS = (0, None, False)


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


class Quoter:
    def __init__(self, house: Property, calendar: RateCalendar) -> None:
        self._house, self._catalogue, self._pricer = house, catalogue_of(house), Pricer(house, calendar)
        self._todays: dict[int | None, Conditions] = {}

    def conditions(
        self, wish: Wish, before: Before | None, block_prices: Mapping[date, Decimal]
    ) -> Conditions:
        """Those that the stay was booked with, as long as it keeps its plan."""
        if wish.plan_id not in self._todays:
            plan = self._catalogue.plans[wish.plan_id] if wish.plan_id else None
            self._todays[wish.plan_id] = Conditions.of(plan, self._catalogue)
        today = self._todays[wish.plan_id]
        code = self._catalogue.promotions.get(wish.promotion.casefold())
        promoted = Promoted.of(code) if code else None
        if before is None or before.wish.plan_id != wish.plan_id:
            return (
                replace(today, promoted=promoted, agreed=dict(block_prices))
                if code or block_prices
                else today
            )
        old = before.wish
        stored = before.stay.conditions
        booked = Conditions.from_json(stored) if stored else Conditions(is_taxed=False)
        if booked.promoted and old.promotion.casefold() == wish.promotion.casefold():
            is_on_sale = code and code.is_active and (code.book_by or date.max) >= self._house.business_date
            promoted = (
                booked.promoted if is_on_sale else booked.promoted.within(old.arrival, old.priced_days[-1])
            )
        if wish.plan_id is None and before.quote.nights and wish.is_day_use == old.is_day_use:
            # An imported stay has prices but no plan: new nights cost what its last one does.
            known = booked.agreed or {night.date: night.price for night in before.quote.nights}
            agreed = {day: known.get(day, known[max(known)]) for day in wish.priced_days}
        else:
            had = set(old.nights) if old.tariff == wish.tariff else set()
            agreed = {day: price for day, price in block_prices.items() if day not in had}
            agreed |= {day: price for day, price in booked.agreed.items() if day in had}
        boards = today.board_prices | booked.board_prices if wish.plan_id else booked.board_prices
        return replace(
            booked,
            board_prices=boards,
            promoted=promoted,
            agreed=agreed,
        )

    def quote(self, wish: Wish, conditions: Conditions, before: Before | None) -> Quote:
        if before is None:
            return self._pricer.quote(wish, conditions)
        old, code, promised = (
            before.wish,
            conditions.promoted,
            {night.date: night for night in before.quote.nights},
        )

        def stands(day: date) -> bool:
            is_slept = before.has_arrived and day < self._house.business_date
            keeps_code = not code or code.applies(wish, day) == code.applies(old, day)
            return is_slept or (wish.price_basis == old.price_basis and keeps_code)

        kept = {day: night for day, night in promised.items() if stands(day)}
        if wish.arrival != old.arrival and conditions.is_taxed:
            # The cap on nights counts from the arrival.
            kept = {day: self._pricer.with_city_tax(night, wish) for day, night in kept.items()}
        earlier = promised if wish.tariff == old.tariff else {}
        extras = {extra.id: extra for extra in before.quote.extras}
        quote = self._pricer.quote(wish, conditions, kept=kept, earlier=earlier, extras=extras)
        if before.has_arrived and old.arrival < self._house.business_date:
            return replace(quote, extras=self._from_today(quote.extras, before.quote))
        return quote

    def _from_today(self, wanted: list[PricedExtra], before: Quote) -> list[PricedExtra]:
        """Extras that were had on past days stand, and a new one costs nothing for those days."""
        today = self._house.business_date
        extras = {extra.id: extra._replace(since=today.isoformat(), is_ended=False) for extra in wanted}
        for old in before.extras:
            if had := [
                (day.isoformat(), count) for day, count in before.quantities(old).items() if day < today
            ]:
                extras[old.id] = extras.get(old.id, old._replace(is_ended=True))._replace(earlier=had)
        return list(extras.values())

    def check_discount(
        self, wish: Wish, conditions: Conditions, quote: Quote, before: Before | None, user: User | None
    ) -> None:
        """What a manager allowed stands for the nights that it was allowed for, and for no others."""
        if user is None or user.may(Right.GIVE_ANY_DISCOUNT) or wish.concessions == _NO_CONCESSIONS:
            return
        old, has_set_price = (
            before.wish if before else None,
            wish.nightly_price is not None or wish.is_complimentary,
        )
        is_same_deal = old and (old.concessions, old.tariff) == (wish.concessions, wish.tariff)
        allowed = (
            set(old.priced_days)
            if old and is_same_deal and (old.board == wish.board or not has_set_price)
            else set()
        )
        judged = {day for day in wish.priced_days if day not in allowed and day >= self._house.business_date}
        if not judged:
            return
        plain = replace(wish, discount=ZERO, nightly_price=None, is_complimentary=False)
        limit = self._house.discount_limit if user.may(Right.GIVE_DISCOUNTS) else 0
        # With no rate to compare with, only a stay for nothing is surely too cheap.
        lowest = Decimal("0.001")
        # The rate is the measure, so that a discount does not pile on a block's.
        for measure in (replace(conditions, agreed={}), conditions):
            with suppress(NoPrice):
                prices = (
                    night.price for night in self.quote(plain, measure, before).nights if night.date in judged
                )
                lowest = sum(
                    (round_money(price * (100 - limit) / 100, quote.currency) for price in prices), ZERO
                )
                break
        if sum(night.price for night in quote.nights if night.date in judged) < lowest:
            field = (
                "is_complimentary"
                if wish.is_complimentary
                else "discount"
                if wish.discount
                else "nightly_price"
            )
            raise Refusal(f"More than {limit}% off the rate needs a manager.", field=field)
