"""The likeliest bills for a transfer that waits."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from billing.bank.dues import BillId, Due, Dues, dues_of
from billing.bank.match_rules import Parts, credible, dues_named, likeness, ways_to_pay
from billing.bank.open_bills import OpenBills
from billing.bank.payer_names import Likeness, PayerName, Sender
from billing.bank.references import Mention, References
from billing.bank.typed_payments import NEAR, TypedPayment, typed_payments
from billing.models import Payment
from billing.models.bank import BankTransfer
from reservations.models import Company
from resort_core.models import Property

_NAMED = "named in the text"
_IBAN = "IBAN seen before"
_NAME = "same name"
_SURNAME = "same surname"
_AMOUNT = "amount fits"
_TYPED = "typed in"
_REFUNDED = "typed in and refunded"
_WEIGHTS = {_NAMED: 10, _IBAN: 6, _NAME: 5, _AMOUNT: 3, _SURNAME: 2, _TYPED: 1, _REFUNDED: 0}
_BY_LIKENESS = {Likeness.WHOLE_NAME: [_NAME], Likeness.SURNAME: [_SURNAME], Likeness.NONE: []}


@dataclass(frozen=True)
class Suggestion:
    """Parts to book, or else a payment to link."""

    reasons: list[str]
    parts: Parts = field(default_factory=dict)
    # Keeps what its invoices leave over.
    credit_to: Company | None = None
    payment: Payment | None = None

    @property
    def weight(self) -> int:
        return _weight(self.reasons)


def suggestions_for(
    transfers: Sequence[BankTransfer], hotel: Property, most: int
) -> dict[BankTransfer, list[Suggestion]]:
    """For each of them, the likeliest first."""
    incoming = [each for each in transfers if each.amount > 0]
    if not incoming:
        return {}
    references = References(hotel.business_date)
    open_bills = OpenBills(hotel, {each.iban for each in incoming})
    mentions = {each: references.mentions_in(each.text) for each in incoming}
    shortlists = {each: _shortlist(each, open_bills, most + 2) for each in incoming}
    bills = {mention.bill for found in mentions.values() for mention in found}
    dues = dues_of(bills.union(*shortlists.values()), hotel)
    typed = typed_payments(incoming, dues)
    found = {}
    for transfer in incoming:
        sender = Sender(transfer.payer, transfer.text)
        named = credible(mentions[transfer], sender, dues)
        others = [Mention(bill) for bill in shortlists[transfer] if bill in dues]
        paid_before = open_bills.paid_from(transfer.iban)
        ranked = list(_links(transfer, sender, named, typed))
        if transfer.currency == hotel.currency:
            ranked += _bookings(transfer, sender, named, others, dues, paid_before)
        found[transfer] = sorted(ranked, key=lambda suggestion: -suggestion.weight)[:most]
    return found


def _weight(reasons: list[str]) -> int:
    return sum(_WEIGHTS[reason] for reason in reasons)


def _shortlist(transfer: BankTransfer, open_bills: OpenBills, most: int) -> list[BillId]:
    """By what is quickly known. Only these have their amounts worked out."""
    weights: Counter[BillId] = Counter()
    for bill, how_like in open_bills.like(Sender(transfer.payer, transfer.text)).items():
        weights[bill] += _weight(_BY_LIKENESS[how_like])
    weights.update(dict.fromkeys(open_bills.paid_from(transfer.iban), _WEIGHTS[_IBAN]))
    weights.update(dict.fromkeys(open_bills.asking(transfer.amount), _WEIGHTS[_AMOUNT]))
    return [bill for bill, weight in weights.most_common(most) if weight]


def _links(
    transfer: BankTransfer, sender: Sender, named: Sequence[Mention], typed: Sequence[TypedPayment]
) -> Iterator[Suggestion]:
    bills = {mention.bill for mention in named}
    for each in typed:
        is_near = each.distance(transfer) <= NEAR
        if not (is_near or each.is_like(transfer)):
            continue
        reasons = [_NAMED] if each.bills & bills else []
        reasons += _BY_LIKENESS[sender.likeness(PayerName.on(each.payment.folio))]
        if each.is_like(transfer) and (reasons or is_near):
            typed_in = _REFUNDED if each.is_refunded else _TYPED
            yield Suggestion([typed_in, *reasons, _AMOUNT], payment=each.payment)
        elif _NAMED in reasons and not each.is_refunded:
            yield Suggestion([_TYPED, *reasons], payment=each.payment)


def _bookings(
    transfer: BankTransfer,
    sender: Sender,
    named: list[Mention],
    others: list[Mention],
    dues: Dues,
    paid_before: Sequence[BillId],
) -> Iterator[Suggestion]:
    bills = {mention.bill for mention in named}
    by_bill = defaultdict(list)
    for mention in (*named, *(other for other in others if other.bill not in bills)):
        by_bill[mention.bill].append(mention)
    choices = list(by_bill.values())
    # All that it names, or all of the payer's bills, if that is just the amount.
    theirs = [other for other in others if likeness(sender, dues[other.bill]) == Likeness.WHOLE_NAME]
    for several in (named, theirs):
        if len({each.bill for each in several}) > 1 and ways_to_pay(several, dues, transfer.amount):
            choices.insert(0, several)
    seen = set()
    for choice in choices:
        bill = choice[0].bill
        reasons = [_NAMED] if bill in bills else []
        reasons += [_IBAN] if bill in paid_before else []
        reasons += _BY_LIKENESS[likeness(sender, dues[bill])]
        candidates = dues_named(choice, dues) or dues[bill]
        exact = [Suggestion([*reasons, _AMOUNT], way) for way in ways_to_pay(choice, dues, transfer.amount)]
        is_worth_showing = bill in bills or (reasons and any(due.owed for due in candidates))
        for each in exact or ([spread(transfer.amount, candidates, reasons)] if is_worth_showing else []):
            if (key := frozenset(each.parts)) not in seen:
                seen.add(key)
                yield each


def spread(amount: Decimal, dues: Sequence[Due], reasons: list[str]) -> Suggestion:
    """Over one folio, the oldest invoice first. Too much stays on the bill, or as a company's credit."""
    folio = max(dues, key=lambda due: bool(due.owed)).folio
    own = [due for due in dues if due.folio is folio]
    parts = {}
    for due in own:
        parts[due] = min(due.owed, amount)
        amount -= parts[due]
    keeps_credit = bool(amount and own[-1].invoice and folio.company)
    if not keeps_credit:
        parts[own[-1]] += amount
    paid = {due: part for due, part in parts.items() if part}
    return Suggestion(reasons, paid, credit_to=folio.company if keeps_credit else None)
