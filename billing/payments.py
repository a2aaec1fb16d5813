"""Taking money, giving it back, and moving it between folios."""

from datetime import date
from decimal import Decimal

from billing.audit_events import OtherFolio, PaymentMovedAway, PaymentRefunded, PaymentTaken, PaymentTakenOver
from billing.corrections import require_reason
from billing.folios import account_of, stays_are_over
from billing.journal_accounts import positions
from billing.ledger import Ledger, open_ledger
from billing.models import Folio, Invoice, Method, Payment, Shift
from billing.models.payments import PaymentCause
from billing.move_targets import Target, target_folio
from billing.overpayments import overpayment_warnings
from billing.settlement import left_of_payments
from billing.shifts import current_shift
from reservations.pricing.quote import ZERO
from resort_core.broker import wake_worker
from resort_core.business_date import calendar_date
from resort_core.models import User
from resort_core.questions import ask_first
from resort_core.refusals import Refusal
from resort_core.roles import Right

AT_THE_DESK = (Method.CASH, Method.CARD, Method.TRANSFER)


def take_payment(
    *,
    folio: Folio,
    method: str,
    amount: Decimal,
    user: User | None,
    note: str = "",
    value_on: date | None = None,
    invoice: Invoice | None = None,
    accepted: str | None = None,
) -> Payment:
    """For one of the folio's invoices, or else for its oldest.

    With `accepted`, there is somebody to ask before more is taken than the folio will come to.
    """
    with open_ledger(user) as ledger:
        if amount <= 0:
            raise Refusal(
                "payment_not_above_zero",
                "A payment is above zero. To pay money back, refund a payment.",
                field="amount",
            )
        if method == Method.WRITTEN_OFF:
            _check_write_off(ledger, folio, amount, note)
        if value_on:
            check_value_date(ledger, value_on)
        if accepted is not None:
            ask_first(overpayment_warnings(folio, amount, ledger.hotel), accepted=accepted)
        payment = Payment(
            folio=folio,
            method=method,
            amount=amount,
            note=note,
            value_on=value_on,
            invoice=invoice,
            shift=current_shift(user) if method in AT_THE_DESK else None,
        )
        ledger.receive([payment])
        ledger.log(folio, PaymentTaken(Method(method), ledger.money(amount)))
    return payment


def check_value_date(ledger: Ledger, value_on: date) -> None:
    if value_on > max(ledger.today, calendar_date(ledger.hotel)):
        raise Refusal(
            "value_date_in_future",
            "The value date is in the future. Enter it once the money has come.",
            field="value_on",
        )


def refund(
    *, payment: Payment, amount: Decimal, reason: str | PaymentCause, user: User | None, method: str = ""
) -> Payment:
    """By the payment's own method unless another is given."""
    with open_ledger(user) as ledger:
        method = method or payment.method
        is_whole = (amount, method) == (payment.amount, payment.method)
        is_own_mistake = is_whole and _is_in_open_shift(payment, user)
        needs_right = not is_own_mistake or _leaves_a_debt(ledger, payment.folio, amount)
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
        _require_left(ledger, payment, amount)
        shift = current_shift(user) if method in AT_THE_DESK else None
        why = {"cause": reason} if isinstance(reason, PaymentCause) else {"note": reason}
        given = payment.follow_up(folio=payment.folio, method=method, amount=-amount, shift=shift, **why)
        ledger.receive([given])
        ledger.log(payment.folio, PaymentRefunded(Method(method), ledger.money(amount)))
    return given


def _is_in_open_shift(payment: Payment, user: User | None) -> bool:
    """A cashier may take back a mistake until their shift is closed."""
    return Shift.objects.filter(pk=payment.shift_id or 0, user=user, closed_at=None).exists()


def _leaves_a_debt(ledger: Ledger, folio: Folio, amount: Decimal) -> bool:
    """Without that money, an invoice would be unpaid, or guests who have left would owe something."""
    position = positions([folio.pk], ledger.currency)[folio.pk]
    due = position.invoiced
    if stays_are_over(folio):
        due += position.uninvoiced
    return position.paid - amount < due


def move_payment(*, payment: Payment, amount: Decimal, to: Target, user: User | None) -> Folio:
    with open_ledger(user) as ledger:
        if isinstance(to, Folio) and to.is_account and to.company:
            to = account_of(to.company)
        target = target_folio(ledger, to, payment.folio)
        if target == payment.folio:
            raise Refusal("payment_on_folio_already", "The payment is on that folio already.", field="to")
        if payment.method == Method.WRITTEN_OFF:
            raise Refusal("write_off_moved", "What was written off is no money, and cannot be moved.")
        _require_left(ledger, payment, amount)
        if _leaves_a_debt(ledger, payment.folio, amount) and not ledger.may(Right.GIVE_REFUNDS):
            raise Refusal(
                "moving_settled_money_needs_right",
                "Moving money that has settled a bill needs a manager or a bookkeeper.",
            )
        move_money(ledger, payment, amount, target)
    return target


def move_money(
    ledger: Ledger, payment: Payment, amount: Decimal, target: Folio, *, invoice: Invoice | None = None
) -> None:
    away = payment.follow_up(folio=payment.folio, amount=-amount, is_move=True)
    here = payment.follow_up(
        folio=target, amount=amount, is_move=True, value_on=payment.value_on, invoice=invoice
    )
    ledger.receive([away, here])
    source = payment.folio
    ledger.log(source, PaymentMovedAway(ledger.money(amount), OtherFolio.of(target, seen_from=source)))
    ledger.log(target, PaymentTakenOver(ledger.money(amount), OtherFolio.of(source, seen_from=target)))


def _require_left(ledger: Ledger, payment: Payment, amount: Decimal) -> None:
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


def _check_write_off(ledger: Ledger, folio: Folio, amount: Decimal, note: str) -> None:
    if not ledger.may(Right.GIVE_REFUNDS):
        raise Refusal("write_off_needs_right", "Writing a debt off needs a manager or a bookkeeper.")
    folio.refresh_from_db()
    if amount > folio.receivable:
        raise Refusal(
            "write_off_too_large",
            "Only unpaid invoices can be written off: {unpaid}.",
            unpaid=ledger.money(folio.receivable),
            field="amount",
        )
    require_reason(note, field="note")
