from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from reservations.catalogue import catalogue_of
from reservations.models import ChargeKind, RatePlan
from reservations.pricing.conditions import AgreedPrice, Conditions, Promoted
from reservations.pricing.fixed_discount import with_savings
from reservations.pricing.quote import ZERO, PricedExtra, PricedNight, Quote, Tax
from reservations.pricing.rate_calendar import RateCalendar
from reservations.pricing.stay_request import StayRequest
from reservations.pricing.taxes import city_tax, extra_under_the_law, night_under_the_law, tax_on
from resort_core.dates import short
from resort_core.models import Property
from resort_core.money import round_money
from resort_core.refusals import Refusal


class NoPrice(Refusal):
    pass


class Pricer:
    def __init__(self, hotel: Property, calendar: RateCalendar) -> None:
        self._catalogue = catalogue_of(hotel)
        self._calendar = calendar
        self._currency = hotel.currency
        self._taxes: dict[tuple[str, date], Tax] = {}

    def quote(
        self,
        stay_request: StayRequest,
        conditions: Conditions,
        *,
        kept: Mapping[date, PricedNight] = {},
        earlier: Mapping[date, PricedNight] = {},
        extras: Mapping[int, PricedExtra] = {},
    ) -> Quote:
        """`kept` nights and `extras` stand as promised.

        `earlier` nights lend their rate, and whether their price includes its tax.
        """
        plan = self._catalogue.plans[stay_request.plan_id] if stay_request.plan_id else None
        shares = conditions.shares(stay_request)
        nights = [
            kept.get(day) or self._night(stay_request, plan, conditions, shares, day, earlier.get(day))
            for day in stay_request.priced_days
        ]
        if conditions.promoted and conditions.promoted.amount:
            nights = self._less_amount(nights, stay_request, conditions.promoted, kept)
        priced_extras = [extras.get(pk) or self._extra(pk, stay_request) for pk in stay_request.extra_ids]
        return Quote(nights, priced_extras, stay_request.guests, self._currency, stay_request.is_day_use)

    def _night(
        self,
        stay_request: StayRequest,
        plan: RatePlan | None,
        conditions: Conditions,
        shares: list[Decimal],
        day: date,
        earlier: PricedNight | None,
    ) -> PricedNight:
        eaters = sum(shares)
        board_price = conditions.board_prices.get(stay_request.board, ZERO) * eaters
        rate = earlier.rate if earlier else None
        if rate is None and plan:
            rate = self._calendar.rate(plan, stay_request.room_type_id, day)
        if stay_request.is_complimentary:
            price = ZERO
        elif stay_request.nightly_price is not None:
            price = conditions.total_shares.get(day, stay_request.nightly_price)
        else:
            if agreed := conditions.agreed.get(day):
                price = self._agreed(stay_request, agreed, shares)
            else:
                price = self._package(stay_request, plan, conditions, shares, day, rate)
            if plan:
                # A package is the lodging and its included board; another board costs the difference.
                price += max(
                    board_price - conditions.board_prices.get(conditions.included_board, ZERO) * eaters, ZERO
                )
        full = price
        price = self._less_percent(stay_request, conditions.promoted, day, full)
        board_price = (
            round_money(min(board_price, full) * price / full, self._currency)
            if board_price and full > 0
            else ZERO
        )
        if not conditions.is_taxed:
            return PricedNight(day, rate, price, board_price, has_taxes=False)
        lodging_tax = self._tax(ChargeKind.LODGING, day)
        board_tax = self._tax(ChargeKind.BOARD, day)
        if conditions.total_shares and stay_request.nightly_price is not None:
            # A total is what the guest pays, so its tax is in it.
            lodging_tax = Tax(lodging_tax.percent, is_included=True)
            board_tax = Tax(board_tax.percent, is_included=True)
        elif earlier and earlier.has_taxes:
            lodging_tax = Tax(lodging_tax.percent, earlier.lodging_tax.is_included)
            board_tax = Tax(board_tax.percent, earlier.board_tax.is_included)
        due = city_tax(
            self._catalogue, stay_request, day, lodging_tax.net(price - board_price), self._currency
        )
        return PricedNight(day, rate, price, board_price, due, lodging_tax, board_tax)

    def _package(
        self,
        stay_request: StayRequest,
        plan: RatePlan | None,
        conditions: Conditions,
        shares: list[Decimal],
        day: date,
        rate: Decimal | None,
    ) -> Decimal:
        kind = self._catalogue.types[stay_request.room_type_id]
        if rate is None:
            cause = f"{plan} has no price for {kind} on {short(day)}" if plan else "No rate plan is chosen"
            raise NoPrice(f"{cause}. Enter a price here, or in the rate calendar.", field="nightly_price")
        if conditions.per_person:
            price = rate * sum(shares)
        else:
            price = rate + conditions.extra_guest * sum(shares[conditions.included_guests :])
        if self._is_single(stay_request):
            price = max(price + conditions.single_supplement, ZERO)
        return price * conditions.day_use_percent / 100 if stay_request.is_day_use else price

    def _agreed(self, stay_request: StayRequest, agreed: AgreedPrice, shares: list[Decimal]) -> Decimal:
        price = agreed.price * sum(shares) if agreed.per_person else agreed.price
        return max(price + agreed.single_supplement, ZERO) if self._is_single(stay_request) else price

    def _is_single(self, stay_request: StayRequest) -> bool:
        return stay_request.guests == 1 and self._catalogue.types[stay_request.room_type_id].max_guests > 1

    def _less_percent(
        self, stay_request: StayRequest, promoted: Promoted | None, day: date, price: Decimal
    ) -> Decimal:
        if promoted and promoted.applies(stay_request, day):
            price = price * (100 - promoted.percent) / 100
        return round_money(
            price * (100 - stay_request.discount) / 100 if stay_request.discount else price, self._currency
        )

    def _less_amount(
        self,
        nights: list[PricedNight],
        stay_request: StayRequest,
        promoted: Promoted,
        kept: Mapping[date, PricedNight],
    ) -> list[PricedNight]:
        # The code comes off first, so the desk's discount is on the rest.
        saving = promoted.amount * (100 - stay_request.discount) / 100
        savings = {
            day: saving
            for day in stay_request.priced_days
            if day not in kept and promoted.applies(stay_request, day)
        }
        return [
            night_under_the_law(night, stay_request, self._catalogue, self._currency)
            if night.date in savings
            else night
            for night in with_savings(nights, savings, self._currency)
        ]

    def _extra(self, pk: int, stay_request: StayRequest) -> PricedExtra:
        extra = self._catalogue.extras[pk]
        tax = self._tax(extra.kind, stay_request.arrival)
        priced = PricedExtra(pk, extra.name, extra.price, extra.basis, extra.kind, extra.meal, tax)
        return extra_under_the_law(priced, stay_request.priced_days, self._catalogue)

    def _tax(self, kind: str, day: date) -> Tax:
        if (kind, day) not in self._taxes:
            self._taxes[kind, day] = tax_on(self._catalogue, kind, day)
        return self._taxes[kind, day]
