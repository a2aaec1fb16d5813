"""A code for a fixed amount takes that amount off what the guest pays, also where tax is added on top."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal

from reservations.pricing.quote import ZERO, PricedNight, price_with_tax
from resort_core.money import round_money, share_out, smallest_unit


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
