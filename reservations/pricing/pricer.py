from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from reservations.ages import age_for_pricing
from reservations.catalogue import catalogue_of
from reservations.models import ChargeKind, Promotion, RatePlan
from reservations.pricing.calendar import RateCalendar
from reservations.pricing.quote import ZERO, PricedExtra, PricedNight, Quote, Tax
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
        *,
        kept: Mapping[date, PricedNight] = {},
        rates: Mapping[date, Decimal] = {},
        agreed: Mapping[date, Decimal] = {},
        extras: Mapping[int, PricedExtra] = {},
    ) -> Quote:
        """`kept` nights and `extras` stand as they were promised. `rates` replace the calendar's
        price, and `agreed` the plan's whole price for the room, as for a group."""
        plan = self._catalogue.plans[wish.plan_id] if wish.plan_id else None
        shares = self._shares(wish, plan)
        nights = [
            kept.get(day) or self._night(wish, plan, shares, day, rates.get(day), agreed.get(day))
            for day in wish.priced_days
        ]
        priced_extras = [extras.get(pk) or self._extra(pk, wish.arrival) for pk in wish.extra_ids]
        return Quote(nights, priced_extras, wish.guests, self._currency, wish.is_day_use)

    def with_city_tax(self, night: PricedNight, wish: Wish) -> PricedNight:
        lodging = night.price - night.board_price
        return night._replace(city_tax=self._city_tax(wish, night.date, lodging, night.lodging_tax))

    def _night(
        self,
        wish: Wish,
        plan: RatePlan | None,
        shares: list[Decimal],
        day: date,
        rate: Decimal | None,
        agreed: Decimal | None,
    ) -> PricedNight:
        board = self._catalogue.boards.get(wish.board)
        board_price = board.price * sum(shares) if board else ZERO
        if rate is None and plan:
            rate = self._calendar.rate(plan, wish.room_type_id, day)
        if wish.is_complimentary:
            price = ZERO
        elif wish.nightly_price is not None:
            price = wish.nightly_price
        else:
            included = self._catalogue.base_of(plan).included_board if plan else None
            # A package is the lodging and its included board; another board costs the difference.
            other_board = (
                max(board_price - (included.price * sum(shares) if included else ZERO), ZERO)
                if plan
                else ZERO
            )
            price = (self._package(wish, plan, shares, day, rate) if agreed is None else agreed) + other_board
        full, price = price, self._discounted(wish, day, price)
        board_price = round_money(min(board_price, full) * price / full, self._currency) if full > 0 else ZERO
        lodging_tax = self._tax(ChargeKind.LODGING, day)
        city_tax = self._city_tax(wish, day, price - board_price, lodging_tax)
        return PricedNight(
            day, rate, price, board_price, city_tax, lodging_tax, self._tax(ChargeKind.BOARD, day)
        )

    def _package(
        self, wish: Wish, plan: RatePlan | None, shares: list[Decimal], day: date, rate: Decimal | None
    ) -> Decimal:
        kind = self._catalogue.types[wish.room_type_id]
        if plan is None or rate is None:
            cause = f"{plan} has no price for {kind} on {short(day)}" if plan else "No rate plan is chosen"
            raise NoPrice(f"{cause}. Enter a price here, or in the rate calendar.", field="nightly_price")
        base = self._catalogue.base_of(plan)
        price: Decimal = (
            rate * sum(shares)
            if base.per_person
            else rate + base.extra_guest * sum(shares[base.included_guests :])
        )
        if wish.guests == 1 and kind.max_guests > 1:
            price = max(price + base.single_supplement, ZERO)
        return price * plan.day_use_percent / 100 if wish.is_day_use else price

    def _discounted(self, wish: Wish, day: date, price: Decimal) -> Decimal:
        promotion = self._catalogue.promotions.get(wish.promotion.casefold()) if wish.promotion else None
        if promotion and is_promoted(promotion, day) and len(wish.priced_days) >= promotion.min_stay:
            price = max(price * (100 - promotion.percent) / 100 - promotion.amount, ZERO)
        return round_money(price * (100 - wish.discount) / 100 if wish.discount else price, self._currency)

    def _shares(self, wish: Wish, plan: RatePlan | None) -> list[Decimal]:
        """What each guest counts for, the dearest first."""
        owners = [plan.pk, plan.parent_id, None] if plan else [None]
        bands = next(filter(None, ([b for b in self._catalogue.bands if b.plan_id == o] for o in owners)), [])
        percents = [
            next((band.percent for band in bands if age_for_pricing(age) <= band.up_to_age), Decimal(100))
            for age in wish.child_ages
        ]
        return [Decimal(1)] * wish.adults + sorted((percent / 100 for percent in percents), reverse=True)

    def _city_tax(self, wish: Wish, day: date, lodging: Decimal, tax: Tax) -> Decimal:
        rule = next((rule for rule in self._catalogue.city_taxes if rule.valid_from <= day), None)
        if rule is None or wish.is_day_use or 0 < rule.max_nights <= (day - wish.arrival).days:
            return ZERO
        payers = wish.adults + sum(age_for_pricing(age) >= rule.exempt_under for age in wish.child_ages)
        if not rule.percent:
            return round_money(rule.amount * payers, self._currency)
        net = lodging - tax.on(lodging) if tax.is_included else lodging
        return round_money(net * rule.percent / 100 * payers / max(wish.guests, 1), self._currency)

    def _extra(self, pk: int, day: date) -> PricedExtra:
        extra = self._catalogue.extras[pk]
        return PricedExtra(
            pk, extra.name, extra.price, extra.basis, extra.kind, extra.meal, self._tax(extra.kind, day)
        )

    def _tax(self, kind: str, day: date) -> Tax:
        if (kind, day) not in self._taxes:
            rates = (
                rate for rate in self._catalogue.tax_rates if rate.kind == kind and rate.valid_from <= day
            )
            self._taxes[kind, day] = next((Tax(rate.percent, rate.is_included) for rate in rates), Tax())
        return self._taxes[kind, day]


def is_promoted(promotion: Promotion, day: date) -> bool:
    return (promotion.first_night or date.min) <= day <= (promotion.last_night or date.max)
