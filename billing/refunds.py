"""Refunding a payment or taking it back: how much of it, and who may."""

from decimal import Decimal

from billing.audit_events import PaymentRefunded
from billing.correction_lines import require_reason
from billing.folios import stays_are_over
from billing.journal_accounts import positions
from billing.ledger import Ledger, open_ledger
from billing.models import Folio, Method, Payment, Shift
from billing.models.payments import PaymentCause
from billing.payment_allocation import left_of_payments
from billing.payments import AT_THE_DESK
from billing.shifts import current_shift
from reservations.pricing.quote import ZERO
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right
from resort_core.workers.wake_up import wake_worker


def refund(
    *, payment: Payment, amount: Decimal, reason: str | PaymentCause, user: User | None, method: str = ""
) -> Payment:
    """By the payment's own method unless another is given."""
    with open_ledger(user) as ledger:
        method = method or payment.method
        is_whole = (amount, method) == (payment.amount, payment.method)
        is_own_mistake = is_whole and _is_in_open_shift(payment, user)
        needs_right = not is_own_mistake or leaves_a_debt(ledger, payment.folio, amount)
        if needs_right and not ledger.may(Right.GIVE_REFUNDS):
            raise Refusal("refund_needs_right", "A refund needs a manager or a bookkeeper.")
        if Method.WRITTEN_OFF in (method, payment.method) and method != payment.method:
            raise Refusal(
                "write_off_paid_out",
                "What was written off was never paid, so it cannot be paid out.",
                field="method",
            )
        if method == Method.ONLINE:
            if payment.method != method:
                raise Refusal(
                    "refund_online_of_other_method",
                    "Only what was paid online can go back that way.",
                    field="method",
                )
            wake_worker("settle_cards")
        require_reason(reason)
        require_left_of_payment(ledger, payment, amount)
        shift = current_shift(user) if method in AT_THE_DESK else None
        why = {"cause": reason} if isinstance(reason, PaymentCause) else {"note": reason}
        given = payment.follow_up(folio=payment.folio, method=method, amount=-amount, shift=shift, **why)
        ledger.receive([given])
        ledger.log(payment.folio, PaymentRefunded(Method(method), ledger.money(amount)))
    return given


def leaves_a_debt(ledger: Ledger, folio: Folio, amount: Decimal) -> bool:
    """Without that money, an invoice would be unpaid, or guests who have left would owe something."""
    position = positions([folio.pk], ledger.currency)[folio.pk]
    due = position.invoiced
    if stays_are_over(folio):
        due += position.uninvoiced
    return position.paid - amount < due


def require_left_of_payment(ledger: Ledger, payment: Payment, amount: Decimal) -> None:
    left = left_of_payments(payment.folio.payments.all()).get(payment, ZERO)
    if left <= 0:
        raise Refusal("payment_used_up", "Nothing is left of this payment.")
    if not 0 < amount <= left:
        raise Refusal(
            "more_than_left_of_payment",
            "It is above zero and at most {left}, which is left of this payment.",
            left=ledger.money(left),
            field="amount",
        )


def _is_in_open_shift(payment: Payment, user: User | None) -> bool:
    """A cashier may take back a mistake until their shift is closed."""
    return Shift.objects.filter(pk=payment.shift_id or 0, user=user, closed_at=None).exists()
