"""Taking money, giving it back, and moving it between folios."""

from datetime import date
from decimal import Decimal

from billing.charge_moves import Target, folio_of, place_of
from billing.folios import account_of, is_over
from billing.journal_accounts import positions
from billing.ledger import Ledger, open_ledger
from billing.models import Folio, Invoice, Method, Payment, Shift
from billing.settlement import what_is_left
from billing.shifts import current_shift
from reservations.pricing.quote import ZERO
from resort_core.broker import wake_worker
from resort_core.business_date import calendar_date
from resort_core.models import User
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
) -> Payment:
    """For one of the folio's invoices, or else for its oldest."""
    with open_ledger(user) as ledger:
        if amount <= 0:
            raise Refusal("A payment is above zero. To pay money back, refund a payment.", field="amount")
        if method == Method.WRITTEN_OFF:
            _check_write_off(ledger, folio, amount, note)
        if value_on:
            check_value_date(ledger, value_on)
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
        ledger.log(folio, f"{str(payment).lower()}, {ledger.money(amount)}")
    return payment


def check_value_date(ledger: Ledger, value_on: date) -> None:
    if value_on > max(ledger.today, calendar_date(ledger.hotel)):
        raise Refusal("The value date is in the future. Enter it once the money has come.", field="value_on")


def refund(*, payment: Payment, amount: Decimal, reason: str, user: User | None, method: str = "") -> Payment:
    """By the payment's own method unless another is given."""
    with open_ledger(user) as ledger:
        method = method or payment.method
        is_whole = (amount, method) == (payment.amount, payment.method)
        if not (is_whole and _is_own(payment, user)) or _leaves_a_debt(ledger, payment.folio, amount):
            ledger.require(Right.GIVE_REFUNDS, "A refund")
        if Method.WRITTEN_OFF in (method, payment.method) and method != payment.method:
            raise Refusal("What was written off was never paid, so it cannot be paid out.", field="method")
        if method == Method.ONLINE:
            if payment.method != method:
                raise Refusal("Only what was paid online can go back that way.", field="method")
            wake_worker("settle_cards")
        if not reason.strip():
            raise Refusal("Say why.", field="reason")
        _require_left(ledger, payment, amount)
        shift = current_shift(user) if method in AT_THE_DESK else None
        given = payment.carried_on(
            folio=payment.folio, method=method, amount=-amount, note=reason, shift=shift
        )
        ledger.receive([given])
        ledger.log(payment.folio, f"refunded {ledger.money(amount)}, {str(given).lower()}")
    return given


def _is_own(payment: Payment, user: User | None) -> bool:
    """A cashier may take back a mistake until their shift is closed."""
    return Shift.objects.filter(pk=payment.shift_id or 0, user=user, closed_at=None).exists()


def _leaves_a_debt(ledger: Ledger, folio: Folio, amount: Decimal) -> bool:
    """Without that money, an invoice would be unpaid, or guests who have left would owe something."""
    now = positions([folio.pk], ledger.currency)[folio.pk]
    return now.paid - amount < now.invoiced + (now.uninvoiced if is_over(folio) else 0)


def move_payment(*, payment: Payment, amount: Decimal, to: Target, user: User | None) -> Folio:
    with open_ledger(user) as ledger:
        if isinstance(to, Folio) and to.is_account and to.company:
            to = account_of(to.company)
        target = folio_of(ledger, to, payment.folio)
        if target == payment.folio:
            raise Refusal("The payment is on that folio already.", field="to")
        if payment.method == Method.WRITTEN_OFF:
            raise Refusal("What was written off is no money, and cannot be moved.")
        _require_left(ledger, payment, amount)
        if _leaves_a_debt(ledger, payment.folio, amount):
            ledger.require(Right.GIVE_REFUNDS, "Moving money that has settled a bill")
        shift_money(ledger, payment, amount, target)
    return target


def shift_money(
    ledger: Ledger, payment: Payment, amount: Decimal, target: Folio, *, invoice: Invoice | None = None
) -> None:
    away = payment.carried_on(folio=payment.folio, amount=-amount, is_move=True)
    here = payment.carried_on(
        folio=target, amount=amount, is_move=True, value_on=payment.value_on, invoice=invoice
    )
    ledger.receive([away, here])
    ledger.log(
        payment.folio, f"moved a payment of {ledger.money(amount)} to {place_of(target, payment.folio)}"
    )
    ledger.log(
        target, f"took over a payment of {ledger.money(amount)} from {place_of(payment.folio, target)}"
    )


def _require_left(ledger: Ledger, payment: Payment, amount: Decimal) -> None:
    left = what_is_left(payment.folio.payments.all()).get(payment, ZERO)
    if left <= 0:
        raise Refusal("Nothing is left of this payment.")
    if not 0 < amount <= left:
        raise Refusal(
            f"It is above zero and at most {ledger.money(left)}, which is left of this payment.",
            field="amount",
        )


def _check_write_off(ledger: Ledger, folio: Folio, amount: Decimal, note: str) -> None:
    ledger.require(Right.GIVE_REFUNDS, "Writing a debt off")
    folio.refresh_from_db()
    if amount > folio.receivable:
        raise Refusal(
            f"Only unpaid invoices can be written off: {ledger.money(folio.receivable)}.", field="amount"
        )
    if not note.strip():
        raise Refusal("Say why.", field="note")
