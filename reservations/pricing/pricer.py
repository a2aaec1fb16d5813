from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from reservations.catalogue import catalogue_of
from reservations.models import ChargeKind, RatePlan
from reservations.pricing.calendar import RateCalendar
from reservations.pricing.conditions import Conditions, Promoted
from reservations.pricing.quote import ZERO, PricedExtra, PricedNight, Quote, Tax
from reservations.pricing.taxes import city_tax, tax_on
from reservations.pricing.wish import Wish
from resort.core.days import short
from resort.core.errors import Refusal
from resort.core.models import Property
from resort.core.money import round_money


class NoPrice(Refusal):
    pass


class Pricer:
    def __init__(self, house: Property, calendar: RateCalendar) -> None:
        self._catalogue, self._calendar, self._currency = catalogue_of(house), calendar, house.currency
        self._taxes: dict[tuple[str, date], Tax] = {}

    def quote(
        self,
        wish: Wish,
        conditions: Conditions,
        *,
        kept: Mapping[date, PricedNight] = {},
        earlier: Mapping[date, PricedNight] = {},
        extras: Mapping[int, PricedExtra] = {},
    ) -> Quote:
        """`kept` nights and `extras` stand as promised. `earlier` nights lend their rate and taxes."""
        plan = self._catalogue.plans[wish.plan_id] if wish.plan_id else None
        shares = conditions.shares(wish)
        nights = [
            kept.get(day) or self._night(wish, plan, conditions, shares, day, earlier.get(day))
            for day in wish.priced_days
        ]
        priced_extras = [extras.get(pk) or self._extra(pk, wish.arrival) for pk in wish.extra_ids]
        return Quote(nights, priced_extras, wish.guests, self._currency, wish.is_day_use)

    def with_city_tax(self, night: PricedNight, wish: Wish) -> PricedNight:
        """A night that moves over the cap gains or loses its tax. One that keeps it keeps its amount."""
        due = self._city_tax(wish, night.date, night.price - night.board_price, night.lodging_tax)
        return night if due and night.city_tax else night._replace(city_tax=due)

    def _night(
        self,
        wish: Wish,
        plan: RatePlan | None,
        conditions: Conditions,
        shares: list[Decimal],
        day: date,
        earlier: PricedNight | None,
    ) -> PricedNight:
        eaters = sum(shares)
        board_price = conditions.board_prices.get(wish.board, ZERO) * eaters
        rate = earlier.rate if earlier else None
        if rate is None and plan:
            rate = self._calendar.rate(plan, wish.room_type_id, day)
        if wish.is_complimentary:
            price = ZERO
        elif wish.nightly_price is not None:
            price = wish.nightly_price
        else:
            agreed = conditions.agreed.get(day)
            price = self._package(wish, plan, conditions, shares, day, rate) if agreed is None else agreed
            if plan:
                # A package is the lodging and its included board; another board costs the difference.
                price += max(
                    board_price - conditions.board_prices.get(conditions.included_board, ZERO) * eaters, ZERO
                )
        full, price = price, self._discounted(wish, conditions.promoted, day, price)
        board_price = (
            round_money(min(board_price, full) * price / full, self._currency)
            if board_price and full > 0
            else ZERO
        )
        if not conditions.is_taxed:
            return PricedNight(day, rate, price, board_price, has_taxes=False)
        lodging_tax = earlier.lodging_tax if earlier else self._tax(ChargeKind.LODGING, day)
        board_tax = earlier.board_tax if earlier else self._tax(ChargeKind.BOARD, day)
        city_tax = self._city_tax(wish, day, price - board_price, lodging_tax)
        return PricedNight(day, rate, price, board_price, city_tax, lodging_tax, board_tax)

    def _package(
        self,
        wish: Wish,
        plan: RatePlan | None,
        conditions: Conditions,
        shares: list[Decimal],
        day: date,
        rate: Decimal | None,
    ) -> Decimal:
        kind = self._catalogue.types[wish.room_type_id]
        if rate is None:
            cause = f"{plan} has no price for {kind} on {short(day)}" if plan else "No rate plan is chosen"
            raise NoPrice(f"{cause}. Enter a price here, or in the rate calendar.", field="nightly_price")
        if conditions.per_person:
            price = rate * sum(shares)
        else:
            price = rate + conditions.extra_guest * sum(shares[conditions.included_guests :])
        if len(shares) == 1 and kind.max_guests > 1:
            price = max(price + conditions.single_supplement, ZERO)
        return price * conditions.day_use_percent / 100 if wish.is_day_use else price

    def _discounted(self, wish: Wish, promoted: Promoted | None, day: date, price: Decimal) -> Decimal:
        if promoted and promoted.applies(wish, day):
            price = max(price * (100 - promoted.percent) / 100 - promoted.amount, ZERO)
        return round_money(price * (100 - wish.discount) / 100 if wish.discount else price, self._currency)

    def _city_tax(self, wish: Wish, day: date, lodging: Decimal, tax: Tax) -> Decimal:
        return city_tax(self._catalogue, wish, day, tax.net(lodging), self._currency)

    def _extra(self, pk: int, day: date) -> PricedExtra:
        extra = self._catalogue.extras[pk]
        return PricedExtra(
            pk, extra.name, extra.price, extra.basis, extra.kind, extra.meal, self._tax(extra.kind, day)
        )

    def _tax(self, kind: str, day: date) -> Tax:
        if (kind, day) not in self._taxes:
            self._taxes[kind, day] = tax_on(self._catalogue, kind, day)
        return self._taxes[kind, day]
