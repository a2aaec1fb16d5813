"""Payments that are more than a folio will come to, and so are probably mistyped."""

from decimal import Decimal

from billing.deposits import deposits_of
from billing.models import Folio
from billing.statement import Statement
from reservations.pricing.quote import ZERO
from resort.core.models import Property
from resort.core.money import format_money


def overpayment_warnings(folio: Folio, amount: Decimal, house: Property) -> list[str]:
    """Ask before the payment is recorded. Nights to come and a deposit that was asked for count as owed."""
    final_balance = Statement(folio.owner, house).of(folio).final_balance
    deposits = sum((row.unpaid for row in deposits_of(folio.owner, house)), ZERO)
    owed = max(final_balance, deposits)
    if amount <= owed:
        return []
    paid = format_money(amount, house.currency)
    if not owed:
        return [f"{paid} is paid, although nothing is left to pay on this folio."]
    excess = format_money(amount - owed, house.currency)
    left = format_money(owed, house.currency)
    return [f"{paid} is {excess} more than the {left} that is left to pay on this folio."]
