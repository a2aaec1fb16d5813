"""Payments that are more than a folio will come to, and so are probably mistyped."""

from decimal import Decimal

from billing.deposits import deposits_of
from billing.models import Folio
from billing.statement import Statement
from reservations.pricing.quote import ZERO
from resort_core.models import Property
from resort_core.money import format_money


def overpayment_warnings(folio: Folio, amount: Decimal, hotel: Property) -> list[str]:
    """Ask before the payment is recorded. Nights to come and a deposit that was asked for count as owed."""
    final_balance = Statement(folio.owner, hotel).of(folio).final_balance
    deposits = sum((row.unpaid for row in deposits_of(folio.owner, hotel)), ZERO)
    owed = max(final_balance, deposits)
    if amount <= owed:
        return []
    paid = format_money(amount, hotel.currency)
    if not owed:
        return [f"{paid} is paid, although nothing is left to pay on this folio."]
    excess = format_money(amount - owed, hotel.currency)
    left = format_money(owed, hotel.currency)
    return [f"{paid} is {excess} more than the {left} that is left to pay on this folio."]
