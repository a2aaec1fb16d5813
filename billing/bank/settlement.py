"""The steps by which a transfer stops waiting. The caller holds the lock."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal

from django.utils import timezone

from billing.audit_events import TransferLinked
from billing.bank.dues import Due
from billing.company_accounts import enter_transfer
from billing.folios import first_folio
from billing.ledger import Ledger
from billing.models import Method, Payment
from billing.models.bank import BankMatch, BankTransfer, TransferCause, TransferState
from billing.payments import take_payment
from reservations.models import Company
from reservations.pricing.quote import ZERO
from resort_core.models import User


def settle(transfer: BankTransfer, state: TransferState, *, user: User | None, cause: str = "") -> None:
    """`user` is None where Resort decided."""
    transfer.state = state
    transfer.cause = cause
    transfer.settled_at = timezone.now()
    transfer.settled_by = user
    transfer.save(update_fields=["state", "cause", "settled_at", "settled_by", "ignores_payer"])


def book_parts(
    ledger: Ledger, transfer: BankTransfer, parts: Mapping[Due, Decimal], credit_to: Company | None = None
) -> None:
    """A company's invoices are paid through its account, where the rest stays as its credit."""
    payments = []
    by_company: dict[Company, dict[int, Decimal]] = defaultdict(dict)
    for due, amount in parts.items():
        if due.invoice and due.folio.company:
            by_company[due.folio.company][due.invoice.pk] = amount
            continue
        payment = take_payment(
            folio=due.folio if due.folio.pk else first_folio(due.folio.owner),
            method=Method.TRANSFER,
            amount=amount,
            value_on=transfer.value_on,
            invoice=due.invoice,
            user=ledger.user,
        )
        payments.append(payment)
    if credit_to:
        by_company.setdefault(credit_to, {})
    for company, invoices in by_company.items():
        rest = transfer.amount - sum(parts.values()) if company == credit_to else ZERO
        payment = enter_transfer(
            company=company,
            amount=sum(invoices.values(), rest),
            value_on=transfer.value_on,
            parts=invoices,
            user=ledger.user,
        )
        payments.append(payment)
    BankMatch.objects.bulk_create(BankMatch(transfer=transfer, payment=payment) for payment in payments)


def link_payments(ledger: Ledger, transfer: BankTransfer, payments: Sequence[Payment]) -> None:
    for payment in payments:
        BankMatch.objects.create(transfer=transfer, payment=payment)
        ledger.log(payment.folio, TransferLinked(ledger.money(payment.amount), transfer.value_on))


def cancel_out(transfer: BankTransfer) -> None:
    """For one that is not booked. If the bank has reversed it, both are ignored."""
    reversal = transfer.reversal()
    if reversal:
        for each in (transfer, reversal):
            settle(each, TransferState.IGNORED, user=None, cause=TransferCause.REVERSED)
