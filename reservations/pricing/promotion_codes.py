"""Promotion codes: the plans and nights that one is for, also after a change, and how an amount comes off."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from reservations.catalogue import Catalogue
from reservations.models import Promotion, RatePlan
from reservations.pricing.quote import ZERO, PricedNight, price_with_tax
from reservations.pricing.stay_request import StayRequest
from resort_core.money import round_money, share_out, smallest_unit
from resort_core.phrases import Plural
from resort_core.refusals import Refusal


@dataclass(frozen=True)
class Promoted:
    """A promotion code's discount, and the nights that it is for."""

    percent: Decimal
    amount: Decimal
    first_night: date
    last_night: date
    min_stay: int

    @classmethod
    def of(cls, code: Promotion) -> "Promoted":
        first = code.first_night or date.min
        last = code.last_night or date.max
        return cls(code.percent, code.amount, first, last, code.min_stay)

    def applies(self, stay_request: StayRequest, day: date) -> bool:
        return self.first_night <= day <= self.last_night and len(stay_request.priced_days) >= self.min_stay

    def within(self, first: date, last: date) -> "Promoted":
        return replace(self, first_night=max(self.first_night, first), last_night=min(self.last_night, last))


def promotion_of(stay_request: StayRequest, catalogue: Catalogue) -> Promotion | None:
    return catalogue.promotions.get(stay_request.promotion.casefold())


def check_promotion(
    stay_request: StayRequest, catalogue: Catalogue, today: date, before: StayRequest | None
) -> None:
    code = stay_request.promotion
    has_it_already = (
        before and before.promotion.casefold() == code.casefold() and before.plan_id == stay_request.plan_id
    )
    if not code or has_it_already:
        return
    promotion = promotion_of(stay_request, catalogue)
    if not promotion or not promotion.is_active:
        raise Refusal("promotion_unknown", "The code {code} is not known.", code=code, field="promotion")
    if promotion.book_by and today > promotion.book_by:
        raise Refusal(
            "promotion_booked_too_late",
            "The code {code} had to be booked by {day}.",
            code=code,
            day=promotion.book_by,
            field="promotion",
        )
    if not _is_for_plan(promotion, catalogue.plan(stay_request.plan_id)):
        raise Refusal(
            "promotion_not_for_plan",
            "The code {code} does not apply to this rate plan.",
            code=code,
            field="promotion",
        )
    if len(stay_request.priced_days) < promotion.min_stay:
        raise Refusal(
            "promotion_needs_longer_stay",
            Plural(
                "The code {code} needs at least {count} night.",
                "The code {code} needs at least {count:,} nights.",
            ),
            code=code,
            count=promotion.min_stay,
            field="promotion",
        )
    promoted = Promoted.of(promotion)
    if not any(promoted.applies(stay_request, day) for day in stay_request.priced_days):
        raise Refusal(
            "promotion_not_for_nights",
            "The code {code} does not apply to these nights.",
            code=code,
            field="promotion",
        )


def _is_for_plan(promotion: Promotion, plan: RatePlan | None) -> bool:
    """A code without a plan is for all that are not contracted."""
    if plan is None:
        return False
    return promotion.plan_id == plan.pk if promotion.plan_id else not plan.company_id


def promotion_after_change(
    stay_request: StayRequest, before: StayRequest, booked: Promoted | None, catalogue: Catalogue, today: date
) -> Promoted | None:
    """A code that the stay keeps covers new nights only while it is on sale."""
    code = promotion_of(stay_request, catalogue)
    if not booked or before.promotion.casefold() != stay_request.promotion.casefold():
        return Promoted.of(code) if code else None
    is_on_sale = code and code.is_active and (code.book_by or date.max) >= today
    return booked if is_on_sale else booked.within(before.arrival, before.priced_days[-1])


def with_savings(
    nights: Sequence[PricedNight], savings: Mapping[date, Decimal], currency: str
) -> list[PricedNight]:
    """Lowers the nights that have a saving until the price with tax is lower by all the savings.

    Tax is rounded once for the stay, so the cents are settled for the stay and not night by night.
    Added tax skips some totals; the guest then gets the next lower one.
    """
    unit = smallest_unit(currency)
    saved = sum((min(savings.get(night.date, ZERO), night.gross) for night in nights), ZERO)
    target = price_with_tax(nights, currency) - round_money(saved, currency)
    most = [round_money(min(savings.get(night.date, ZERO), night.price), currency) for night in nights]

    def lowered(units: int) -> list[PricedNight]:
        cuts = share_out(units * unit, most, currency)
        return [_lower(night, cut, currency) for night, cut in zip(nights, cuts, strict=True)]

    def is_enough(units: int) -> bool:
        return price_with_tax(lowered(units), currency) <= target

    most_units = int(sum(most) / unit)
    fewest_units = bisect_left(range(most_units), True, key=is_enough)
    return lowered(fewest_units)


def _lower(night: PricedNight, cut: Decimal, currency: str) -> PricedNight:
    if not cut:
        return night
    price = night.price - cut
    board_price = round_money(night.board_price * price / night.price, currency)
    return night._replace(price=price, board_price=board_price)
