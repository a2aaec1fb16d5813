"""Which promises a wish keeps from the stay that it changes, and what it then costs."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from functools import cached_property

from reservations.catalogue import catalogue_of
from reservations.models import Night, Stay
from reservations.pricing.agreed_total import carried_shares, share_total
from reservations.pricing.calendar import RateCalendar
from reservations.pricing.conditions import AgreedPrice, Conditions, Promoted
from reservations.pricing.pricer import NoPrice, Pricer
from reservations.pricing.quote import ZERO, PricedExtra, PricedNight, Quote
from reservations.pricing.taxes import first_open_night, under_the_law, with_taxes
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

    @cached_property
    def conditions(self) -> Conditions:
        stored = self.stay.conditions
        return Conditions.from_json(stored) if stored else Conditions(is_taxed=False)


class Quoter:
    def __init__(self, house: Property, calendar: RateCalendar) -> None:
        self._house, self._catalogue, self._pricer = house, catalogue_of(house), Pricer(house, calendar)
        self._todays: dict[int | None, Conditions] = {}

    def conditions(
        self, wish: Wish, before: Before | None, block_prices: Mapping[date, AgreedPrice]
    ) -> Conditions:
        """Those that the stay was booked with, as long as it keeps its plan."""
        conditions = self._of_the_plan(wish, before, block_prices)
        if wish.agreed_total is not None:
            shares = share_total(wish.agreed_total, wish, self._slept(before), self._house.currency)
            # Unlike an imported price, a total says that its tax is in it.
            taxed = conditions if conditions.is_taxed else self._todays[wish.plan_id]
            return replace(taxed, agreed=conditions.agreed, total_shares=shares)
        if before and before.conditions.total_shares:
            shares = carried_shares(before.conditions.total_shares, before.wish, wish)
            return replace(conditions, total_shares=shares)
        return conditions

    def _slept(self, before: Before | None) -> list[PricedNight]:
        if before is None:
            return []
        since = first_open_night(before.stay, self._house.business_date)
        nights = with_taxes(before.quote, before.wish, self._catalogue).nights
        return [night for night in nights if night.date < since]

    def _of_the_plan(
        self, wish: Wish, before: Before | None, block_prices: Mapping[date, AgreedPrice]
    ) -> Conditions:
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
        booked = before.conditions
        if booked.promoted and old.promotion.casefold() == wish.promotion.casefold():
            is_on_sale = code and code.is_active and (code.book_by or date.max) >= self._house.business_date
            promoted = (
                booked.promoted if is_on_sale else booked.promoted.within(old.arrival, old.priced_days[-1])
            )
        if wish.plan_id is None and before.quote.nights and wish.is_day_use == old.is_day_use:
            # An imported stay has prices but no plan: new nights cost what its last one does.
            known = booked.agreed or {night.date: AgreedPrice(night.price) for night in before.quote.nights}
            agreed = {day: known.get(day, known[max(known)]) for day in wish.priced_days}
        elif wish.follows_block:
            agreed = dict(block_prices)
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
        old = before.wish
        code = conditions.promoted
        promised = {night.date: night for night in before.quote.nights}
        since = first_open_night(before.stay, self._house.business_date)
        is_priced_alike = (
            wish.price_basis == old.price_basis and conditions.total_shares == before.conditions.total_shares
        )

        def stands(day: date) -> bool:
            keeps_code = not code or code.applies(wish, day) == code.applies(old, day)
            follows = wish.follows_block and conditions.agreed.get(day) != before.conditions.agreed.get(day)
            return day < since or (is_priced_alike and keeps_code and not follows)

        kept = {day: night for day, night in promised.items() if stands(day)}
        earlier = promised if wish.tariff == old.tariff else {}
        if before.conditions.total_shares:
            # That a total had its tax in it says nothing about the rate.
            earlier = {day: night._replace(has_taxes=False) for day, night in earlier.items()}
        extras = {extra.id: extra for extra in before.quote.extras}
        quote = self._pricer.quote(wish, conditions, kept=kept, earlier=earlier, extras=extras)
        if before.has_arrived and old.arrival < self._house.business_date:
            quote = replace(quote, extras=self._from_today(quote.extras, before.quote))
        # A night that keeps its price can still move over the city tax's cap.
        return under_the_law(quote, wish, self._catalogue, since)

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
        is_new_total = wish.agreed_total is not None
        is_same_deal = (
            old and not is_new_total and (old.concessions, old.tariff) == (wish.concessions, wish.tariff)
        )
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

        def prices(of: Quote) -> list[Decimal]:
            # A total has its tax in it, and so must what it is compared with.
            nights = (night for night in of.nights if night.date in judged)
            return [night.gross if conditions.total_shares else night.price for night in nights]

        # The rate is the measure, so that a discount does not pile on a block's.
        for measure in (replace(conditions, agreed={}), conditions):
            with suppress(NoPrice):
                full = prices(self.quote(plain, measure, before))
                lowest = sum(
                    (round_money(price * (100 - limit) / 100, quote.currency) for price in full), ZERO
                )
                break
        if sum(prices(quote)) < lowest:
            raise Refusal(f"More than {limit}% off the rate needs a manager.", field=_conceded_by(wish))


def _conceded_by(wish: Wish) -> str:
    if wish.agreed_total is not None:
        return "agreed_total"
    if wish.is_complimentary:
        return "is_complimentary"
    return "discount" if wish.discount else "nightly_price"
