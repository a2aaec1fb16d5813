"""Stripe's rules for amounts, from https://docs.stripe.com/currencies.

The maximum is not listed, as it differs by card. Nor can the minimum be known for an account that is paid
out in another currency. For both, Stripe's refusal is the answer: see `sessions.AmountRefused`.
"""

from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

from resort_core.money import round_money, smallest_unit

# All others count in hundredths. That includes ISK and UGX, which have none, and HUF and TWD, which are
# whole only in payouts.
_PLACES = dict.fromkeys("BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF".split(), 0)  # noqa: SIM905
_PLACES |= dict.fromkeys(("BHD", "JOD", "KWD", "OMR", "TND"), 3)

_USUAL_MINIMUM = "0.50"
_MINIMUMS = {
    "AED": "2",
    "CZK": "15",
    "DKK": "2.50",
    "GBP": "0.30",
    "HKD": "4",
    "HUF": "175",
    "JPY": "50",
    "KRW": "50",
    "MXN": "10",
    "MYR": "2",
    "NOK": "3",
    "PLN": "2",
    "RON": "2",
    "SEK": "3",
    "THB": "10",
}


def in_stripes_units(amount: Decimal, currency: str) -> int:
    return int(amount.scaleb(_PLACES.get(currency, 2)))


def from_stripes_units(units: int, currency: str) -> Decimal:
    return round_money(Decimal(units).scaleb(-_PLACES.get(currency, 2)), currency)


def minimum_charge(currency: str) -> Decimal:
    return Decimal(_MINIMUMS.get(currency, _USUAL_MINIMUM))


def rounded_down(amount: Decimal, currency: str) -> Decimal:
    return amount.quantize(_step(currency), ROUND_FLOOR)


def chargeable(wanted: Decimal, most: Decimal, currency: str) -> Decimal | None:
    """The next amount up that Stripe charges, but no more than `most`. None if even that is too little."""
    least = minimum_charge(currency)
    rounded_up = max(wanted, least).quantize(_step(currency), ROUND_CEILING)
    amount = min(rounded_up, rounded_down(most, currency))
    return amount if amount >= least else None


def _step(currency: str) -> Decimal:
    """An amount with three decimals must end in 0."""
    return max(smallest_unit(currency), Decimal("0.01"))
