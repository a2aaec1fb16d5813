"""The arithmetic of a tax rate, and the one place where tax is rounded.

Tax is rounded once for each rate, not line by line. Quotes, invoices and the journal all do so here.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from resort_core.money import round_money


class Tax(NamedTuple):
    """The amounts that it takes are as they are charged: with the tax if that is included, else without."""

    percent: Decimal = Decimal(0)
    is_included: bool = True

    def on(self, amount: Decimal) -> Decimal:
        """Not rounded."""
        return amount * self.percent / (100 + self.percent if self.is_included else 100)

    def gross(self, amount: Decimal, tax: Decimal) -> Decimal:
        return amount if self.is_included else amount + tax

    def exact_gross(self, amount: Decimal) -> Decimal:
        return self.gross(amount, self.on(amount))

    def net(self, amount: Decimal) -> Decimal:
        """Not rounded."""
        return amount - self.on(amount) if self.is_included else amount

    def rounded_on(self, amount: Decimal, currency: str) -> Decimal:
        return round_money(self.on(amount), currency)

    def charged_for(self, net: Decimal, currency: str) -> Decimal:
        """The amount whose `rounded_net` is that."""
        return round_money(net * (100 + self.percent) / 100, currency) if self.is_included else net

    def rounded_net(self, amount: Decimal, currency: str) -> Decimal:
        """What is left after the rounded tax, so that the two always add up."""
        return amount - self.rounded_on(amount, currency) if self.is_included else amount


class TaxRow(NamedTuple):
    """What is charged at one rate, and the tax on it."""

    tax: Tax
    base: Decimal
    amount: Decimal

    @property
    def gross(self) -> Decimal:
        return self.tax.gross(self.base, self.amount)


def taxes_by_rate(
    charges: Iterable[tuple[Tax, Decimal]], currency: str, earlier: Sequence[TaxRow] = ()
) -> list[TaxRow]:
    """The lowest rate first.

    A credit note gives the `earlier` rows of its invoice and that one's other credit notes. It is rounded
    on what then remains, so that the credit notes never add up to more or less than the invoice.
    """
    bases: dict[Tax, Decimal] = defaultdict(Decimal)
    for tax, amount in charges:
        bases[tax] += amount
    rows = []
    for tax, base in sorted(bases.items()):
        earlier_base = sum(row.base for row in earlier if row.tax == tax)
        earlier_tax = sum(row.amount for row in earlier if row.tax == tax)
        rows.append(TaxRow(tax, base, tax.rounded_on(earlier_base + base, currency) - earlier_tax))
    return rows
