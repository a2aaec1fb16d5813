"""Who owes the property money, and whom it owes."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, Sum

from billing.folios import bill_folios, named_folios
from billing.models import Folio, Invoice
from billing.settlement import unpaid
from reservations.models import BlockLine, Stay
from reservations.stay_lists import in_house

# Days past the due date: up to and including.
AGES = {"Not yet due": 0, "1–30 days": 30, "31–60 days": 60, "61–90 days": 90, "Over 90 days": None}


@dataclass(frozen=True)
class Receivable:
    invoice: Invoice
    folio: Folio
    amount: Decimal
    days_late: int

    @property
    def age(self) -> str:
        return next(name for name, days in AGES.items() if days is None or self.days_late <= days)


class Debtor(NamedTuple):
    name: str
    company_id: int | None
    # By age, and then in all.
    amounts: list[Decimal]


def receivables(today: date, folios: QuerySet[Folio] | None = None) -> list[Receivable]:
    """Unpaid invoices, the longest overdue first: of these folios, or of all."""
    invoices = Prefetch("invoices", Invoice.objects.defer("content"))
    folios = named_folios() if folios is None else folios
    folios = folios.exclude(balance=0).filter(receivable__gt=0).prefetch_related(invoices, "payments")
    rows = [
        Receivable(invoice, folio, amount, (today - invoice.due_on).days)
        for folio in folios
        for invoice, amount in unpaid(folio.invoices.all(), folio.payments.all(), folio.receivable).items()
        if amount
    ]
    return sorted(rows, key=lambda row: (-row.days_late, row.invoice.pk))


def aged_by_debtor(rows: list[Receivable]) -> list[Debtor]:
    sums: dict[object, dict[str, Decimal]] = defaultdict(lambda: dict.fromkeys(AGES, Decimal(0)))
    names = {}
    for row in rows:
        debtor = row.folio.payer or row.folio.owner
        names[debtor] = (str(row.folio.payer or row.invoice.buyer), row.folio.company_id)
        sums[debtor][row.age] += row.amount
    return [
        Debtor(name, company_id, [*sums[debtor].values(), sum(sums[debtor].values(), Decimal(0))])
        for debtor, (name, company_id) in names.items()
    ]


def balances_in_house(today: date) -> list[tuple[Stay, Decimal]]:
    """By room, each with its reservation's balance."""
    stays = in_house(today, today)
    folios = Folio.objects.filter(reservation__in=stays.values("reservation")).order_by()
    balances = dict(folios.values_list("reservation").annotate(Sum("balance")))
    return [(stay, balances.get(stay.reservation_id, Decimal(0))) for stay in stays]


def loose_ends(today: date) -> QuerySet[Folio]:
    """Folios whose guests have left or cancelled, with charges to invoice or money to refund."""
    holding = Stay.objects.filter(status__in=Stay.HOLDING)
    is_over = (
        ~Exists(holding.filter(reservation=OuterRef("reservation")))
        & ~Exists(holding.filter(reservation__block=OuterRef("block")))
        & ~Exists(
            BlockLine.objects.filter(
                block=OuterRef("block"), departure__gt=today, block__release_on__gt=today
            )
        )
    )
    return bill_folios().filter(is_over, Q(balance__lt=0) | ~Q(uninvoiced=0)).order_by("-id")
