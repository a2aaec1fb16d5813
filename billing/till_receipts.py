"""The number of the receipt that the fiscal till printed for a payment."""

from django.utils import timezone

from billing.audit_events import TillReceiptNoted
from billing.ledger import open_ledger
from billing.models import Payment
from resort_core.models import Property, User
from resort_core.refusals import Refusal

MAX_LENGTH = 40


def has_till(hotel: Property) -> bool:
    """In the countries whose legal duties Resort knows."""
    return bool(hotel.duties)


def note_till_receipt(*, payment: Payment, number: str, user: User | None) -> Payment:
    """Also to correct it, or with an empty number to remove it. No money moves."""
    with open_ledger(user) as ledger:
        payment.refresh_from_db()
        if not payment.can_have_till_receipt:
            raise Refusal(
                "till_receipt_without_money", "Only money that was taken or paid out has a till receipt."
            )
        if number != payment.till_receipt:
            payment.till_receipt = number
            payment.till_receipt_at = timezone.now()
            payment.save(update_fields=["till_receipt", "till_receipt_at"])
            ledger.log(payment.folio, TillReceiptNoted(ledger.money(payment.amount), number))
    return payment
