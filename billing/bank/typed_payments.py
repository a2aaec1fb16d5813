"""Transfers that staff typed in as payments, and that no transfer of a statement stands for yet."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q

from billing.bank.dues import BillId, on_bills
from billing.company_accounts import transfers
from billing.models import Folio, Method, Payment
from billing.models.bank import BankTransfer

# A payment this near to the value date is taken for the transfer.
NEAR = timedelta(days=7)
# Up to this far, a person is asked.
FAR = timedelta(days=60)


@dataclass(frozen=True, eq=False)
class TypedPayment:
    payment: Payment
    # Where it was entered, and where its money is now.
    bills: set[BillId]
    # The companies whose credit it is part of.
    credit_of: set[int | None]
    is_refunded: bool

    def distance(self, transfer: BankTransfer) -> timedelta:
        if self.payment.method == Method.CARRIED_OVER:
            # An import does not say when a deposit was paid, only that it was before.
            return FAR if transfer.value_on <= self.payment.posted_on else timedelta.max
        return abs(self.payment.paid_on - transfer.value_on)

    def is_like(self, transfer: BankTransfer) -> bool:
        return self.payment.amount == transfer.amount and self.distance(transfer) <= FAR

    def is_surely(self, transfer: BankTransfer) -> bool:
        """One that was refunded may have been a mistake that the desk took back."""
        return self.is_like(transfer) and self.distance(transfer) <= NEAR and not self.is_refunded


def typed_payments(waiting: Collection[BankTransfer], bills: Collection[BillId]) -> list[TypedPayment]:
    """Those that have the amount of one of these transfers, or have reached one of these bills."""
    if not waiting:
        return []
    folios = Folio.objects.filter(on_bills(bills))
    is_on_bill = Q(folio__in=folios) | Q(pk__in=Payment.objects.filter(folio__in=folios).values("origin"))
    payments = Payment.objects.filter(
        is_on_bill | Q(amount__in={each.amount for each in waiting}),
        method__in=(Method.TRANSFER, Method.CARRIED_OVER),
        source=None,
        bank_match=None,
        posted_on__gte=min(each.value_on for each in waiting) - FAR,
    )
    names = ("folio__company", "folio__guest", "folio__reservation__guest", "folio__block")
    found = []
    for each in transfers(list(payments.select_related(*names))):
        folios_now = [place.folio for place, _ in each.places]
        bills_reached = {BillId.of(folio) for folio in (each.payment.folio, *folios_now)}
        in_credit = {folio.company_id for folio in folios_now if folio.is_account}
        if not each.is_void:
            found.append(TypedPayment(each.payment, bills_reached, in_credit, is_refunded=not each.places))
    return found
