"""The journal's accounts, and where each folio stands in them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from decimal import Decimal

from django.db.models import Q, Sum

from billing.models import InvoiceTax, Line, LineKind, Method, Payment
from reservations.pricing.quote import ZERO
from reservations.pricing.tax_rounding import Tax
from resort_core.text import plain_number

GUESTS = "guests"
RECEIVABLES = "receivables"
DEPOSITS = "deposits"
ROUNDING = "rounding"
# Followed by the rate.
TAX = "tax:"
_NAMES = {
    **{f"paid:{method}": str(method.label) for method in Method},
    GUESTS: "Guest ledger",
    RECEIVABLES: "Receivables",
    DEPOSITS: "Deposits held",
    **{f"revenue:{kind}": f"Revenue: {kind.label.lower()}" for kind in LineKind},
    f"revenue:{LineKind.CITY_TAX}": "City tax payable",
    ROUNDING: "Rounding differences",
}


def tax_account(percent: Decimal) -> str:
    return f"{TAX}{plain_number(percent)}"


def account_name(account: str) -> str:
    return _NAMES.get(account) or f"Tax payable, {account.removeprefix(TAX)}%"


def account_order(account: str) -> tuple[float, Decimal]:
    """As they are listed above, with the taxes, by rate, before the last."""
    if account in _NAMES:
        return list(_NAMES).index(account), ZERO
    return len(_NAMES) - 1.5, Decimal(account.removeprefix(TAX))


@dataclass
class Position:
    revenue: dict[str, Decimal] = field(default_factory=lambda: defaultdict(Decimal))
    taxes: dict[Decimal, Decimal] = field(default_factory=lambda: defaultdict(Decimal))
    payments: dict[str, Decimal] = field(default_factory=dict)
    invoiced: Decimal = ZERO
    uninvoiced: Decimal = ZERO

    @property
    def paid(self) -> Decimal:
        return sum(self.payments.values(), ZERO)

    @property
    def balance(self) -> Decimal:
        return self.invoiced + self.uninvoiced - self.paid

    @property
    def receivable(self) -> Decimal:
        """Payments settle the invoices first."""
        return max(self.invoiced - self.paid, ZERO)

    @property
    def accounts(self) -> dict[str, Decimal]:
        """Revenue is rounded by line and tax by invoice. What lies between is the rounding difference."""
        rest = self.balance - self.receivable
        net = self.invoiced + self.uninvoiced - sum(self.taxes.values())
        return {
            **{f"paid:{method}": amount for method, amount in self.payments.items()},
            GUESTS: max(rest, ZERO),
            RECEIVABLES: self.receivable,
            DEPOSITS: min(rest, ZERO),
            **{f"revenue:{kind}": -amount for kind, amount in self.revenue.items()},
            **{tax_account(percent): -amount for percent, amount in self.taxes.items()},
            ROUNDING: sum(self.revenue.values(), ZERO) - net,
        }


def positions(folio_ids: Collection[int], currency: str) -> dict[int, Position]:
    """Lines that are on no invoice yet count as the one invoice that they would make."""
    found = {pk: Position() for pk in folio_ids}
    open_bases: dict[tuple[int, Tax], Decimal] = defaultdict(Decimal)
    lines = Line.objects.filter(folio__in=folio_ids)
    by_kind_and_tax = lines.values_list("folio", "kind", "tax_percent", "tax_included")
    sums = by_kind_and_tax.annotate(Sum("net"), base=Sum("amount", filter=Q(invoice=None), default=0))
    for pk, kind, percent, is_included, net, base in sums:
        found[pk].revenue[kind] += net
        open_bases[pk, Tax(percent, is_included)] += base
    for (pk, tax), base in open_bases.items():
        amount = tax.rounded_on(base, currency)
        found[pk].taxes[tax.percent] += amount
        found[pk].uninvoiced += tax.gross(base, amount)
    invoiced = InvoiceTax.objects.filter(invoice__folio__in=folio_ids)
    invoiced_rows = invoiced.values_list("invoice__folio", "percent", "is_included", "base", "amount")
    for pk, percent, is_included, base, amount in invoiced_rows:
        found[pk].taxes[percent] += amount
        found[pk].invoiced += Tax(percent, is_included).gross(base, amount)
    payments = Payment.objects.filter(folio__in=folio_ids).order_by().values_list("folio", "method")
    for pk, method, amount in payments.annotate(Sum("amount")):
        found[pk].payments[method] = amount
    return found
