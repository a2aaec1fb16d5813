"""Which promises a request keeps from the stay that it changes, and what it then costs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from reservations.catalogue import catalogue_of
from reservations.models import Night, Stay
from reservations.pricing.agreed_total import carried_shares, share_total
from reservations.pricing.conditions import AgreedPrice, Conditions, Promoted
from reservations.pricing.pricer import Pricer
from reservations.pricing.quote import PricedExtra, PricedNight, Quote
from reservations.pricing.rate_calendar import RateCalendar
from reservations.pricing.stay_request import StayRequest
from reservations.pricing.taxes import first_open_night, under_the_law, with_taxes
from resort_core.models import Property


@dataclass(frozen=True)
class Before:
    """A stay as it stands."""

    stay: Stay
    stay_request: StayRequest
    nights: list[Night]
    quote: Quote

    @classmethod
    def of(cls, stay: Stay, currency: str) -> "Before":
        nights = list(stay.nights.filter(released_on=None).order_by("date"))
        return cls(stay, StayRequest.of(stay), nights, Quote.of(stay, nights, currency))

    @property
    def has_arrived(self) -> bool:
        return self.stay.status == Stay.Status.IN_HOUSE

    @cached_property
    def conditions(self) -> Conditions:
        stored = self.stay.conditions
        return Conditions.from_json(stored) if stored else Conditions(is_taxed=False)


class Quoter:
    def __init__(self, hotel: Property, calendar: RateCalendar) -> None:
        self.hotel = hotel
        self._catalogue = catalogue_of(hotel)
        self._pricer = Pricer(hotel, calendar)
        self._todays: dict[int | None, Conditions] = {}

    def conditions(
        self, stay_request: StayRequest, before: Before | None, block_prices: Mapping[date, AgreedPrice]
    ) -> Conditions:
        """Those that the stay was booked with, as long as it keeps its plan."""
        conditions = self._of_the_plan(stay_request, before, block_prices)
        if stay_request.agreed_total is not None:
            shares = share_total(
                stay_request.agreed_total, stay_request, self._slept(before), self.hotel.currency
            )
            # Unlike an imported price, a total says that its tax is in it.
            taxed = conditions if conditions.is_taxed else self._todays[stay_request.plan_id]
            return replace(taxed, agreed=conditions.agreed, total_shares=shares)
        if before and before.conditions.total_shares:
            shares = carried_shares(before.conditions.total_shares, before.stay_request, stay_request)
            return replace(conditions, total_shares=shares)
        return conditions

    def _slept(self, before: Before | None) -> list[PricedNight]:
        if before is None:
            return []
        since = first_open_night(before.stay, self.hotel.business_date)
        nights = with_taxes(before.quote, before.stay_request, self._catalogue).nights
        return [night for night in nights if night.date < since]

    def _of_the_plan(
        self, stay_request: StayRequest, before: Before | None, block_prices: Mapping[date, AgreedPrice]
    ) -> Conditions:
        if stay_request.plan_id not in self._todays:
            plan = self._catalogue.plans[stay_request.plan_id] if stay_request.plan_id else None
            self._todays[stay_request.plan_id] = Conditions.of(plan, self._catalogue)
        today = self._todays[stay_request.plan_id]
        code = self._catalogue.promotions.get(stay_request.promotion.casefold())
        promoted = Promoted.of(code) if code else None
        if before is None or before.stay_request.plan_id != stay_request.plan_id:
            return (
                replace(today, promoted=promoted, agreed=dict(block_prices))
                if code or block_prices
                else today
            )
        old = before.stay_request
        booked = before.conditions
        if booked.promoted and old.promotion.casefold() == stay_request.promotion.casefold():
            is_on_sale = code and code.is_active and (code.book_by or date.max) >= self.hotel.business_date
            promoted = (
                booked.promoted if is_on_sale else booked.promoted.within(old.arrival, old.priced_days[-1])
            )
        if stay_request.plan_id is None and before.quote.nights and stay_request.is_day_use == old.is_day_use:
            # An imported stay has prices but no plan: new nights cost what its last one does.
            known = booked.agreed or {night.date: AgreedPrice(night.price) for night in before.quote.nights}
            agreed = {day: known.get(day, known[max(known)]) for day in stay_request.priced_days}
        elif stay_request.follows_block:
            agreed = dict(block_prices)
        else:
            had = set(old.nights) if old.tariff == stay_request.tariff else set()
            agreed = {day: price for day, price in block_prices.items() if day not in had}
            agreed |= {day: price for day, price in booked.agreed.items() if day in had}
        boards = today.board_prices | booked.board_prices if stay_request.plan_id else booked.board_prices
        return replace(
            booked,
            board_prices=boards,
            promoted=promoted,
            agreed=agreed,
        )

    def quote(self, stay_request: StayRequest, conditions: Conditions, before: Before | None) -> Quote:
        if before is None:
            return self._pricer.quote(stay_request, conditions)
        old = before.stay_request
        code = conditions.promoted
        promised = {night.date: night for night in before.quote.nights}
        since = first_open_night(before.stay, self.hotel.business_date)
        is_priced_alike = (
            stay_request.price_basis == old.price_basis
            and conditions.total_shares == before.conditions.total_shares
        )

        def stands(day: date) -> bool:
            keeps_code = not code or code.applies(stay_request, day) == code.applies(old, day)
            follows = stay_request.follows_block and conditions.agreed.get(
                day
            ) != before.conditions.agreed.get(day)
            return day < since or (is_priced_alike and keeps_code and not follows)

        kept = {day: night for day, night in promised.items() if stands(day)}
        earlier = promised if stay_request.tariff == old.tariff else {}
        if before.conditions.total_shares:
            # That a total had its tax in it says nothing about the rate.
            earlier = {day: night._replace(has_taxes=False) for day, night in earlier.items()}
        extras = {extra.id: extra for extra in before.quote.extras}
        quote = self._pricer.quote(stay_request, conditions, kept=kept, earlier=earlier, extras=extras)
        if before.has_arrived and old.arrival < self.hotel.business_date:
            quote = replace(quote, extras=self._from_today(quote.extras, before.quote))
        # A night that keeps its price can still move over the city tax's cap.
        return under_the_law(quote, stay_request, self._catalogue, since)

    def _from_today(self, wanted: list[PricedExtra], before: Quote) -> list[PricedExtra]:
        """Extras that were had on past days stand, and a new one costs nothing for those days."""
        today = self.hotel.business_date
        extras = {extra.id: extra._replace(since=today.isoformat(), is_ended=False) for extra in wanted}
        for old in before.extras:
            if had := [
                (day.isoformat(), count) for day, count in before.quantities(old).items() if day < today
            ]:
                extras[old.id] = extras.get(old.id, old._replace(is_ended=True))._replace(earlier=had)
        return list(extras.values())
