"""When a transfer is clear enough to be booked without a person. An amount or a name alone never is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby

from billing.bank.dues import Due, Dues
from billing.bank.payer_names import Likeness, PayerName, Sender
from billing.bank.references import Mention
from billing.bank.typed_payments import NEAR, TypedPayment
from billing.models import Payment
from billing.models.bank import BankTransfer, TransferCause

# How much of a transfer goes where.
Parts = dict[Due, Decimal]


@dataclass(frozen=True)
class Verdict:
    """One of the three is set."""

    book: Parts = field(default_factory=dict)
    link: list[Payment] = field(default_factory=list)
    wait: str = ""


def verdict_on(
    transfer: BankTransfer, mentions: Sequence[Mention], dues: Dues, typed: Sequence[TypedPayment]
) -> Verdict:
    sender = Sender(transfer.payer, transfer.text)
    named = credible(mentions, sender, dues)
    if not named:
        return _by_typed_name(transfer, sender, typed)
    if verdict := _by_typed_bill(transfer, named, dues, typed):
        return verdict
    clear = [mention for mention in named if mention.is_clear]
    ways = ways_to_pay(clear, dues, transfer.amount) or ways_to_pay(named, dues, transfer.amount)
    if len(ways) == 1:
        return Verdict(book=ways[0])
    owing = [due for due in dues_named(named, dues) if due.owed or due.deposits]
    names_one = clear and len({mention.bill for mention in named}) == len(owing) == 1
    if names_one and _is_part_payment(transfer.amount, owing[0], sender):
        return Verdict(book={owing[0]: transfer.amount})
    if ways or len({due.bill for due in owing}) > 1:
        return Verdict(wait=TransferCause.SEVERAL_BILLS)
    return Verdict(wait=TransferCause.OTHER_AMOUNT if owing else TransferCause.NOTHING_DUE)


def credible(mentions: Sequence[Mention], sender: Sender, dues: Dues) -> list[Mention]:
    """A short reference counts only with the payer's name, and a group's name only if it stands alone."""
    found = [
        mention
        for mention in mentions
        if mention.bill in dues and (mention.is_clear or likeness(sender, dues[mention.bill]))
    ]
    exact = [mention for mention in found if mention.invoice_id or not mention.bill.block]
    # "Invoice 12 for booking B10012" is about the invoice.
    with_invoice = {mention.bill for mention in found if mention.invoice_id}
    return [mention for mention in exact or found if mention.invoice_id or mention.bill not in with_invoice]


def likeness(sender: Sender, dues: Sequence[Due]) -> Likeness:
    return max((sender.likeness(name) for due in dues for name in due.payer_names), default=Likeness.NONE)


def dues_named(named: Sequence[Mention], dues: Dues) -> list[Due]:
    found = (
        due
        for mention in named
        for due in dues[mention.bill]
        if mention.invoice_id in (None, due.invoice and due.invoice.pk)
    )
    return list(dict.fromkeys(found))


def ways_to_pay(named: Sequence[Mention], dues: Dues, amount: Decimal) -> list[Parts]:
    """Each way in which the amount pays exactly what is named."""
    owing = [due for due in dues_named(named, dues) if due.owed or due.deposits]
    bills = {mention.bill for mention in named}
    if bills != {due.bill for due in owing}:
        # One of them is paid already, and the payer may have meant that one.
        return []
    ways = [{due: due.owed for due in owing if due.owed}]
    names_invoice = any(mention.invoice_id for mention in named)
    if len(bills) == 1 and not names_invoice:
        ways += [{due: amount} for due in owing if due.fits(amount)]
        for _, of_folio in groupby(owing, lambda due: due.folio.number):
            ways.append({due: due.owed for due in of_folio if due.owed})
    elif bills == {due.bill for due in owing if due.deposits}:
        ways.append({due: due.deposits[0] for due in owing if due.deposits})
    distinct = {frozenset(way.items()): way for way in ways if sum(way.values()) == amount}
    return list(distinct.values())


def _is_part_payment(amount: Decimal, due: Due, sender: Sender) -> bool:
    """Guests round a deposit up, or send one unasked. Their name then rules out a mistyped reference."""
    is_enough = amount >= min(due.deposits, default=0)
    is_towards_stay = due.invoice is None and due.folio.reservation_id is not None
    return is_towards_stay and is_enough and amount < due.owed and bool(likeness(sender, [due]))


def _by_typed_bill(
    transfer: BankTransfer, named: Sequence[Mention], dues: Dues, typed: Sequence[TypedPayment]
) -> Verdict | None:
    """None if nothing that was typed in could be this transfer."""
    bills = {mention.bill for mention in named}
    companies = {due.folio.company_id for bill in bills for due in dues[bill]}
    on_bill = [each for each in typed if each.bills & bills]
    as_credit = [each for each in typed if each.credit_of & companies]
    alike = [each for each in (*on_bill, *as_credit) if each.is_like(transfer)]
    if sure := [each for each in on_bill if each.is_surely(transfer)]:
        return Verdict(link=[min(sure, key=lambda each: each.distance(transfer)).payment])
    near = [each for each in on_bill if each.distance(transfer) <= NEAR and not each.is_refunded]
    if sum(each.payment.amount for each in near) == transfer.amount:
        return Verdict(link=[each.payment for each in near])
    return Verdict(wait=TransferCause.MAYBE_TYPED_IN) if alike or near else None


def _by_typed_name(transfer: BankTransfer, sender: Sender, typed: Sequence[TypedPayment]) -> Verdict:
    """Linking moves no money, so the amount, the day and the whole name together are enough."""
    alike = {
        each: sender.likeness(PayerName.on(each.payment.folio)) for each in typed if each.is_like(transfer)
    }
    theirs = [each for each, how_like in alike.items() if how_like]
    if len(theirs) == 1 and theirs[0].is_surely(transfer) and alike[theirs[0]] == Likeness.WHOLE_NAME:
        return Verdict(link=[theirs[0].payment])
    return Verdict(wait=TransferCause.MAYBE_TYPED_IN if theirs else TransferCause.NO_REFERENCE)
