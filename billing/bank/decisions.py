"""What a person can do with a transfer: book it, link it, ignore it, and take any of that back."""

from collections.abc import Collection, Mapping
from decimal import Decimal

from billing.audit_events import TransferUnlinked
from billing.bank.dues import bill_in, dues_of
from billing.bank.match_rules import Parts
from billing.bank.payer_names import payer_key
from billing.bank.settlement import book_parts, cancel_out, link_payments, settle
from billing.bank.typed_payments import NEAR, typed_payments
from billing.company_accounts import take_back_transfer
from billing.correction_lines import require_reason
from billing.ledger import Ledger, open_ledger
from billing.models import Payment
from billing.models.bank import BankTransfer, TransferCause, TransferState
from reservations.models import Company
from resort_core.consequence_warnings import ask_first
from resort_core.models import User
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal, Stale


def book_transfer(
    *,
    transfer: BankTransfer,
    amounts: Mapping[str, Decimal],
    user: User | None,
    credit_to: Company | None = None,
    accepted: str | None = None,
) -> Parts:
    """`amounts` are by the key of a `Due`. What they leave over needs a company, whose credit it becomes."""
    with open_ledger(user) as ledger:
        _require_waiting(transfer)
        if transfer.currency != ledger.currency or transfer.amount < 0:
            raise Refusal(
                "transfer_not_bookable",
                "A reversal, or money in another currency, cannot be booked from here.",
            )
        parts = _parts(ledger, amounts)
        rest = transfer.amount - sum(parts.values())
        if rest < 0 or (rest and not credit_to):
            raise Refusal(
                "transfer_parts_differ",
                "The amounts come to {parts}, and the transfer is {amount}. "
                "Book all of it, or choose a company to keep the rest as credit.",
                parts=ledger.money(transfer.amount - rest),
                amount=transfer.money,
            )
        credit_to = credit_to if rest else None
        ask_first(_consequences(ledger, transfer, parts, credit_to), accepted=accepted)
        book_parts(ledger, transfer, parts, credit_to)
        settle(transfer, TransferState.BOOKED, user=user)
    return parts


def link_transfer(
    *, transfer: BankTransfer, payment_ids: Collection[int], user: User | None, accepted: str | None = None
) -> None:
    """To payments that staff typed in. Nothing is booked."""
    with open_ledger(user) as ledger:
        _require_waiting(transfer)
        free = Payment.objects.filter(pk__in=payment_ids, source=None, bank_match=None)
        voided = Payment.objects.filter(origin__in=payment_ids, is_void=True).values("origin")
        payments = list(free.exclude(pk__in=voided))
        if not payments or len(payments) < len(set(payment_ids)) or transfer.amount < 0:
            raise Refusal(
                "payment_not_linkable", "That payment was taken back, or stands for another transfer."
            )
        typed = ledger.money(sum((payment.amount for payment in payments), Decimal(0)))
        if typed != transfer.money:
            warning = Phrase(
                "The transfer is {amount}, but the bill keeps the {typed} that was typed in.",
                amount=transfer.money,
                typed=typed,
            )
            ask_first([warning], accepted=accepted)
        link_payments(ledger, transfer, payments)
        settle(transfer, TransferState.LINKED, user=user)


def ignore_transfer(*, transfer: BankTransfer, user: User | None, always: bool = False) -> None:
    """With `always`, so are the payer's other transfers that name no bill, from the next check on."""
    with open_ledger(user):
        _require_waiting(transfer)
        if always and not payer_key(transfer.payer, transfer.text):
            raise Refusal("transfer_without_payer", "This transfer has no name or text to know its payer by.")
        transfer.ignores_payer = always
        settle(transfer, TransferState.IGNORED, user=user)


def forget_ignored_payer(*, transfer: BankTransfer, user: User | None) -> None:
    """What was ignored stays so."""
    with open_ledger(user):
        BankTransfer.objects.filter(pk=transfer.pk).update(ignores_payer=False)


def reopen_transfer(*, transfer: BankTransfer, reason: str, user: User | None) -> None:
    """What it booked leaves the bills, and what staff typed in stays. It then waits again."""
    with open_ledger(user) as ledger:
        transfer.refresh_from_db()
        state = transfer.state
        if state == TransferState.WAITING:
            raise Stale("transfer_waits_already", "This transfer is waiting already.")
        if state == TransferState.BOOKED:
            require_reason(reason)
        for match in list(transfer.matches.select_related("payment__folio")):
            match.delete()
            if state == TransferState.BOOKED:
                take_back_transfer(payment=match.payment, reason=reason, user=user)
            else:
                ledger.log(match.payment.folio, TransferUnlinked(ledger.money(match.payment.amount)))
        if transfer.cause == TransferCause.REVERSED:
            _part_from_reversal(transfer)
        transfer.wait_again()
        if state == TransferState.BOOKED:
            cancel_out(transfer)


def _part_from_reversal(transfer: BankTransfer) -> None:
    """They did not belong together, so the other one waits too."""
    other = transfer.earlier if transfer.amount < 0 else transfer.reversal()
    for each in filter(None, (transfer, other)):
        each.earlier = None
        each.wait_again()


def _require_waiting(transfer: BankTransfer) -> None:
    transfer.refresh_from_db()
    if transfer.state != TransferState.WAITING:
        raise Stale(
            "transfer_settled_already",
            "Nothing was saved: this transfer has been {state} in the meantime.",
            state=transfer.state,
        )


def _parts(ledger: Ledger, amounts: Mapping[str, Decimal]) -> Parts:
    """Read again under the lock."""
    bills = dues_of({bill_in(key) for key in amounts}, ledger.hotel)
    dues = {due.key: due for of_bill in bills.values() for due in of_bill}
    if not set(amounts) <= set(dues):
        raise Refusal("due_paid_meanwhile", "Nothing was booked: a bill has changed. Check the list again.")
    return {dues[key]: amount for key, amount in amounts.items()}


def _consequences(
    ledger: Ledger, transfer: BankTransfer, parts: Parts, company: Company | None
) -> list[Phrase]:
    found = []
    bills = {due.bill for due in parts}
    companies = {company.pk if company else 0, *(due.folio.company_id for due in parts)}
    for typed in typed_payments([transfer], bills):
        is_theirs = typed.bills & bills or typed.credit_of & companies
        if is_theirs and (typed.is_like(transfer) or typed.distance(transfer) <= NEAR):
            found.append(
                Phrase(
                    "{amount} was typed in for {payer} on {day}. This would be another payment.",
                    amount=ledger.money(typed.payment.amount),
                    payer=typed.payment.folio.payer_name,
                    day=typed.payment.posted_on,
                )
            )
    for due, amount in parts.items():
        if excess := max(amount - max((due.owed, *due.deposits)), Decimal(0)):
            excess_money = ledger.money(excess)
            found.append(
                Phrase("{due} gets {excess} more than is left to pay.", due=due, excess=excess_money)
            )
    if transfer.cause == TransferCause.MAYBE_REPEATED:
        found.append(Phrase("An earlier statement may have had this transfer. It would count twice."))
    if company:
        rest = ledger.money(transfer.amount - sum(parts.values()))
        found.append(
            Phrase("{rest} is left over, and becomes the credit of {company}.", rest=rest, company=company)
        )
    return found
