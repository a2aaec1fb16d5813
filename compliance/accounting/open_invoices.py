"""What was still owed on each invoice at the end of a past day."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db.models import Prefetch, Sum

from billing.folios import named_folios
from billing.journal_accounts import RECEIVABLES
from billing.models import Entry, Folio, Invoice, Payment
from billing.payment_allocation import owed_by_invoice
from billing.reports.table import Column, ReportTable
from reservations.pricing.quote import ZERO
from resort_core.bulk_writes import batches


@dataclass(frozen=True)
class FolioHistory:
    folio: Folio
    invoices: list[Invoice]
    payments: list[Payment]
    # The journal's entries for its receivables, each a day and an amount.
    receivables: list[tuple[date, Decimal]]

    def owed_on(self, day: date) -> dict[Invoice, Decimal]:
        invoices = [invoice for invoice in self.invoices if invoice.issued_on <= day]
        payments = [payment for payment in self.payments if payment.posted_on <= day]
        receivable = sum((amount for entered_on, amount in self.receivables if entered_on <= day), ZERO)
        return owed_by_invoice(invoices, payments, receivable)


def folio_histories(folio_ids: Collection[int]) -> Iterator[FolioHistory]:
    invoices = Invoice.objects.without_texts().prefetch_related("advance_shares")
    folios = named_folios().prefetch_related(Prefetch("invoices", invoices), "payments").order_by("id")
    for batch in batches(sorted(folio_ids), 400):
        receivables = defaultdict(list)
        entries = Entry.objects.filter(folio__in=batch, account=RECEIVABLES)
        for folio_id, day, amount in entries.values_list("folio", "day", "amount"):
            receivables[folio_id].append((day, amount))
        for folio in folios.filter(pk__in=batch):
            yield FolioHistory(
                folio, list(folio.invoices.all()), list(folio.payments.all()), receivables[folio.pk]
            )


def open_invoices(day: date) -> ReportTable:
    entries = Entry.objects.filter(account=RECEIVABLES, day__lte=day).values("folio")
    owing = entries.annotate(owed=Sum("amount")).exclude(owed=0).values_list("folio", flat=True)
    rows = []
    for history in folio_histories(list(owing)):
        for invoice, owed in history.owed_on(day).items():
            if owed:
                days_late = max((day - invoice.due_on).days, 0)
                names = [invoice.number, invoice.buyer, history.folio.bill_name]
                rows.append([*names, invoice.issued_on, invoice.due_on, days_late, invoice.total, owed])
    columns = [
        *map(Column, ("Invoice", "Payer", "Reservation or group")),
        Column("Date", "day"),
        Column("Due", "day"),
        Column("Days overdue"),
        Column("Total", "money"),
        Column("Open", "money"),
    ]
    return ReportTable(columns, sorted(rows)).with_sums()
