"""Entering on the bills what has left a card payment at Stripe, or has come back to it."""

from collections.abc import Callable
from decimal import Decimal

from billing.audit_events import FolioEvent
from billing.ledger import Ledger
from billing.models import Method, Payment
from billing.models.payments import PaymentCause
from billing.payment_allocation import left_of_payments
from online.models import CardPayment, CardRefund
from reservations.pricing.quote import ZERO
from resort_core.money import Money


def card_behind(payment: Payment) -> CardPayment:
    while payment.source:
        payment = payment.source
    return CardPayment.objects.get(payment=payment)


def rows_of(card: CardPayment) -> list[Payment]:
    """Its payment, with every refund and move that stems from it, on whichever folio."""
    rows: list[Payment] = []
    found = list(Payment.objects.filter(pk=card.payment_id or 0))
    while found:
        rows += found
        found = list(Payment.objects.filter(source__in=found))
    return sorted(rows, key=lambda row: row.pk)


def take_off(
    ledger: Ledger,
    card: CardPayment,
    amount: Decimal,
    cause: PaymentCause,
    event: Callable[[Money], FolioEvent],
) -> tuple[list[Payment], Money | None]:
    """From the folios that have the money. Returns the new rows, and what no folio had left, if anything."""
    left = left_of_payments(rows_of(card))
    shares: dict[Payment, Decimal] = {}
    missing = amount
    for payment, rest in left.items():
        shares[payment] = min(max(rest, ZERO), missing)
        missing -= shares[payment]
    # The money has gone all the same, so whoever paid it owes it.
    shares[next(iter(left))] += missing
    rows = ledger.receive(
        [
            Payment(folio=payment.folio, method=Method.ONLINE, amount=-share, source=payment, cause=cause)
            for payment, share in shares.items()
            if share
        ]
    )
    for row in rows:
        ledger.log(row.folio, event(Money(-row.amount, ledger.currency)))
    return rows, Money(missing, ledger.currency) if missing else None


def put_back(
    ledger: Ledger,
    record: CardRefund,
    state: CardRefund.State,
    cause: PaymentCause,
    event: Callable[[Money], FolioEvent],
) -> None:
    row = record.payment
    CardRefund.objects.filter(pk=record.pk).update(state=state, check_at=None)
    ledger.receive(
        [Payment(folio=row.folio, method=Method.ONLINE, amount=-row.amount, source=row, cause=cause)]
    )
    ledger.log(row.folio, event(Money(-row.amount, ledger.currency)))
