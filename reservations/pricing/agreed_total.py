"""A total for the whole stay becomes an own price a night, with the odd cents on its first nights."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from reservations.pricing.quote import ZERO, PricedNight, price_with_tax
from reservations.pricing.stay_request import StayRequest
from resort_core.money import Money, round_money, split_evenly
from resort_core.refusals import Refusal

Shares = dict[date, Decimal]


def share_total(
    total: Decimal, stay_request: StayRequest, slept: Sequence[PricedNight], currency: str
) -> Shares:
    """Nights that were slept keep their price, and the others share the rest."""
    if total < 0:
        raise Refusal("total_negative", "A total cannot be negative.", field="agreed_total")
    charged = price_with_tax(slept, currency)
    past = {night.date for night in slept}
    days = [day for day in stay_request.priced_days if day not in past]
    if not days or total < charged:
        raise Refusal(
            "total_below_past_nights",
            "The nights that are past cost {charged}, and keep their price. "
            "To lower it, give a discount on the bill.",
            charged=Money(charged, currency),
            field="agreed_total",
        )
    return dict(zip(days, split_evenly(total - charged, len(days), currency), strict=True))


def carried_shares(shares: Shares, old: StayRequest, stay_request: StayRequest) -> Shares:
    """They hold as long as the own price is left alone, and move along with a stay of the same length."""
    if stay_request.nightly_price != old.nightly_price:
        return {}
    if len(stay_request.priced_days) != len(old.priced_days):
        return shares
    moved = stay_request.arrival - old.arrival
    return {day + moved: share for day, share in shares.items()}


def at_the_average(
    stay_request: StayRequest, shares: Shares, old: StayRequest | None, currency: str
) -> StayRequest:
    """With the own price that a night costs if it is added later."""
    average = round_money(sum(shares.values(), ZERO) / len(shares), currency)
    # A change still carries the own price that the stay had.
    has_other_price = stay_request.nightly_price not in (None, average, old.nightly_price if old else None)
    if has_other_price or stay_request.discount or stay_request.promotion or stay_request.is_complimentary:
        raise Refusal(
            "total_with_concessions",
            "A total is the final price. Leave out the price a night, the code, the discount and "
            "“Complimentary”.",
            field="agreed_total",
        )
    return replace(stay_request, nightly_price=average)
