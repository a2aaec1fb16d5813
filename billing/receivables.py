"""Who owes the property money: unpaid invoices by age, and the balances in the house."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Prefetch, QuerySet, Sum

from billing.folios import named_folios
from billing.models import Folio, Invoice
from billing.payment_allocation import owed_by_invoice
from reservations.models import Company, Stay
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
    invoices = Prefetch("invoices", Invoice.objects.without_texts())
    folios = named_folios() if folios is None else folios
    folios = folios.exclude(balance=0).filter(receivable__gt=0).prefetch_related(invoices, "payments")
    rows = []
    for folio in folios:
        owed = owed_by_invoice(folio.invoices.all(), folio.payments.all(), folio.receivable)
        for invoice, amount in owed.items():
            if amount:
                rows.append(Receivable(invoice, folio, amount, days_late=(today - invoice.due_on).days))
    return sorted(rows, key=lambda row: (-row.days_late, row.invoice.pk))


def unpaid_invoices_of(company: Company, today: date) -> list[Receivable]:
    return receivables(today, named_folios().filter(company=company))


def aged_by_debtor(rows: list[Receivable]) -> list[Debtor]:
    sums: dict[object, dict[str, Decimal]] = defaultdict(lambda: dict.fromkeys(AGES, Decimal(0)))
    names = {}
    for row in rows:
        debtor = row.folio.payer or row.folio.owner
        names[debtor] = (str(row.folio.payer or row.invoice.buyer), row.folio.company_id)
        sums[debtor][row.age] += row.amount
    debtors = []
    for debtor, (name, company_id) in names.items():
        by_age = list(sums[debtor].values())
        debtors.append(Debtor(name, company_id, [*by_age, sum(by_age, Decimal(0))]))
    return debtors


def balances_in_house(today: date) -> list[tuple[Stay, Decimal]]:
    """By room, each with its reservation's balance."""
    stays = in_house(today, today)
    folios = Folio.objects.filter(reservation__in=stays.values("reservation")).order_by()
    balances = dict(folios.values_list("reservation").annotate(Sum("balance")))
    return [(stay, balances.get(stay.reservation_id, Decimal(0))) for stay in stays]
