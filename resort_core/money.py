"""Rounding, sharing out and storing money, and amounts as staff read them."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache
from math import floor

import msgspec
from babel.numbers import get_currency_precision, get_currency_symbol


@cache
def smallest_unit(currency: str) -> Decimal:
    return Decimal(1).scaleb(-get_currency_precision(currency))


def round_money(amount: Decimal, currency: str) -> Decimal:
    return amount.quantize(smallest_unit(currency), ROUND_HALF_UP)


def split_evenly(amount: Decimal, parts: int, currency: str) -> list[Decimal]:
    """Shares that add up to the rounded amount; the first ones take the odd cents."""
    unit = smallest_unit(currency)
    share, odd = divmod(_in_units(amount, currency), parts)
    return [(share + 1) * unit] * odd + [share * unit] * (parts - odd)


def share_out(amount: Decimal, weights: Sequence[Decimal], currency: str) -> list[Decimal]:
    """In proportion to the weights. The odd cents go to the largest remainders, then to the first."""
    unit = smallest_unit(currency)
    return [share * unit for share in apportion(_in_units(amount, currency), weights)]


def _in_units(amount: Decimal, currency: str) -> int:
    """In cents, or whatever the currency's smallest unit is."""
    return int(round_money(amount, currency) / smallest_unit(currency))


def apportion(units: int, weights: Sequence[Decimal]) -> list[int]:
    """Whole shares that add up to `units`, by largest remainder."""
    whole = sum(map(Fraction, weights))
    exact = [units * Fraction(weight) / whole if units else Fraction() for weight in weights]
    shares = [floor(share) for share in exact]
    by_remainder = sorted(range(len(shares)), key=lambda index: shares[index] - exact[index])
    for index in by_remainder[: units - sum(shares)]:
        shares[index] += 1
    return shares


def format_money(amount: Decimal | float, currency: str, *, whole: bool = False) -> str:
    amount = Decimal(amount)
    rounded = amount.quantize(Decimal(1), ROUND_HALF_UP) if whole else round_money(amount, currency)
    minus = "−" if rounded < 0 else ""
    return f"{minus}{_symbol(currency)}{abs(rounded):,}"


@cache
def _symbol(currency: str) -> str:
    """One of letters, such as CHF, is set off from the number."""
    symbol = get_currency_symbol(currency, "en")
    return f"{symbol}\xa0" if symbol[-1].isalpha() else symbol


class Money(msgspec.Struct, frozen=True):
    """An amount in a refusal or an event, which is put into words later."""

    amount: Decimal
    currency: str

    def __str__(self) -> str:
        return format_money(self.amount, self.currency)
