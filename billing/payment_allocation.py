"""Which payments settle what.

Money that was meant for an invoice goes to it. Of the rest, the oldest goes to the folio's oldest invoice.
"""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from billing.advances.shares import sum_of
from billing.journal_accounts import positions
from billing.models import Folio, Invoice, Method, Payment
from reservations.pricing.quote import ZERO


def left_of_payments(payments: Iterable[Payment]) -> dict[Payment, Decimal]:
    """Of each of a folio's payments, after its refunds and moves."""
    rows = list(payments)
    left = {payment.pk: payment.amount for payment in rows if payment.amount > 0}
    for payment in rows:
        if payment.amount < 0:
            left[payment.source_id or 0] += payment.amount
    # Stripe can take back more than is left of a payment. That uses up what came back to the cards.
    overdrawn = -sum((rest for rest in left.values() if rest < 0), ZERO)
    for payment in rows:
        if payment.method == Method.ONLINE and payment.pk in left:
            rest = max(left[payment.pk], ZERO)
            used = min(rest, overdrawn) if payment.source_id else ZERO
            left[payment.pk] = rest - used
            overdrawn -= used
    return {payment: left[payment.pk] for payment in rows if payment.pk in left}


def unapplied_payments(
    folio: Folio, currency: str, *, with_advances: bool = False
) -> list[tuple[Payment, Decimal]]:
    """The money that the folio's invoices have not used up, and on request that of undeducted advances."""
    position = positions([folio.pk], currency)[folio.pk]
    used = position.invoiced if with_advances else position.invoiced + sum_of(position.advances)
    found = []
    money = left_of_payments(folio.payments.all()).items()
    # What was meant for an invoice is used first.
    for payment, left in sorted(money, key=lambda pair: pair[0].invoice_id is None):
        if left > used:
            found.append((payment, left - used))
        used = max(used - left, ZERO)
    return found


def owed_by_invoice(
    invoices: Iterable[Invoice], payments: Iterable[Payment], receivable: Decimal
) -> dict[Invoice, Decimal]:
    """What is still owed on each of a folio's invoices, given with its credit notes, oldest first."""
    rows = list(invoices)
    meant_for: dict[int | None, Decimal] = defaultdict(Decimal)
    for payment, left in left_of_payments(payments).items():
        meant_for[payment.invoice_id] += left
    owed = {}
    # The other money settles the oldest, so what the folio still owes lies on the newest.
    # An advance's is owed only beyond all others: if its money was taken back after it was deducted.
    for invoice in sorted(rows, key=lambda invoice: (invoice.is_advance, -invoice.pk)):
        if not invoice.credits_id:
            worth = invoice.total + sum(note.total for note in rows if note.credits_id == invoice.pk)
            not_covered = max(worth - meant_for[invoice.pk], ZERO)
            owed[invoice] = min(not_covered, receivable)
            receivable -= owed[invoice]
    return owed


def owed_on(invoice: Invoice) -> Decimal:
    folio = invoice.folio
    owed = owed_by_invoice(folio.invoices.without_texts(), folio.payments.all(), folio.receivable)
    return owed.get(invoice, ZERO)
