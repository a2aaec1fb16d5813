"""Payments that are more than a folio will come to, and so are probably mistyped."""

from decimal import Decimal

from billing.bill import statement_of
from billing.deposits import deposits_of
from billing.models import Folio
from reservations.pricing.quote import ZERO
from resort_core.models import Property
from resort_core.money import Money
from resort_core.phrases import Phrase


def overpayment_warnings(folio: Folio, amount: Decimal, hotel: Property) -> list[Phrase]:
    """Ask before the payment is recorded. Nights to come and a deposit that was asked for count as owed."""
    final_balance = statement_of(folio, hotel).final_balance
    deposits = sum((row.unpaid for row in deposits_of(folio.owner, hotel)), ZERO)
    owed = max(final_balance, deposits)
    if amount <= owed:
        return []
    paid = Money(amount, hotel.currency)
    if not owed:
        return [Phrase("{paid} is paid, although nothing is left to pay on this folio.", paid=paid)]
    warning = Phrase(
        "{paid} is {excess} more than the {owed} that is left to pay on this folio.",
        paid=paid,
        excess=Money(amount - owed, hotel.currency),
        owed=Money(owed, hotel.currency),
    )
    return [warning]
