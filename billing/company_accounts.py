"""A company's account: its transfers, the invoices that they pay, and the credit that is left.

A transfer is one payment on the account. Paying an invoice moves part of it to that invoice's folio.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db.models import QuerySet, Sum

from billing.folios import account_of, accounts, named_folios
from billing.ledger import Ledger, open_ledger
from billing.models import Invoice, Method, Payment
from billing.payments import check_value_date, shift_money
from billing.receivables import receivables
from billing.settlement import what_is_left
from billing.shifts import current_shift
from reservations.models import Company
from reservations.pricing.quote import ZERO
from resort_core.dates import short
from resort_core.models import User
from resort_core.questions import ask_first
from resort_core.refusals import Refusal
from resort_core.roles import Right

# By an invoice's id, how much of it is paid.
Parts = Mapping[int, Decimal]


@dataclass(frozen=True)
class Transfer:
    payment: Payment
    # Where its money is now: each a payment, and what is left of that.
    places: list[tuple[Payment, Decimal]]
    is_void: bool

    @property
    def refunded(self) -> Decimal:
        held = sum((left for _, left in self.places), ZERO)
        return ZERO if self.is_void else self.payment.amount - held


def credit_of(company: Company) -> Decimal:
    balance: Decimal = accounts().filter(company=company).aggregate(sum=Sum("balance", default=0))["sum"]
    return -balance


def credits_by_company() -> list[tuple[Company, Decimal]]:
    """Of every company that has one, by name."""
    found: dict[Company, Decimal] = defaultdict(Decimal)
    for folio in accounts().exclude(balance=0).select_related("company").order_by("company__search_name"):
        assert folio.company is not None
        found[folio.company] -= folio.balance
    return list(found.items())


def credit_payments(company: Company) -> dict[Payment, Decimal]:
    """What the credit consists of, the oldest money first."""
    payments = Payment.objects.filter(folio__in=accounts().filter(company=company)).select_related("folio")
    return {payment: left for payment, left in what_is_left(payments).items() if left > 0}


def transfer_payments() -> QuerySet[Payment]:
    return Payment.objects.filter(folio__in=accounts(), source=None).select_related("folio__company", "user")


def transfers(payments: list[Payment]) -> list[Transfer]:
    """Each of these, followed to wherever its money has gone."""
    later = Payment.objects.filter(origin__in=payments).select_related("folio__reservation", "folio__block")
    families = {payment.pk: [payment] for payment in payments}
    for row in later.select_related("invoice").defer("invoice__content"):
        families[row.origin_id or 0].append(row)
    return [
        Transfer(
            payment=family[0],
            places=[(row, left) for row, left in what_is_left(family).items() if left > 0],
            is_void=any(row.is_void for row in family),
        )
        for family in families.values()
    ]


def enter_transfer(
    *,
    company: Company,
    amount: Decimal,
    value_on: date,
    parts: Parts,
    user: User | None,
    note: str = "",
    accepted: str | None = None,
) -> Payment:
    """What the invoices leave over becomes the company's credit, and what they lack comes out of it."""
    with open_ledger(user) as ledger:
        if amount <= 0:
            raise Refusal("A transfer is above zero.", field="amount")
        check_value_date(ledger, value_on)
        invoices = _chosen_invoices(ledger, company, parts)
        credit = credit_payments(company)
        wanted = sum(invoices.values(), ZERO)
        _require_enough(ledger, wanted, amount + sum(credit.values()))
        ask_first(_surprises(ledger, company, amount, value_on, wanted), accepted=accepted)

        payment = Payment(
            folio=account_of(company),
            method=Method.TRANSFER,
            amount=amount,
            value_on=value_on,
            note=note,
            shift=current_shift(user),
        )
        ledger.receive([payment])
        ledger.log(payment.folio, f"bank transfer, {ledger.money(amount)}, value date {short(value_on)}")
        _pay(ledger, invoices, {payment: amount} | credit)
    return payment


def use_credit(*, company: Company, parts: Parts, user: User | None) -> Decimal:
    """Returns how much was used."""
    with open_ledger(user) as ledger:
        invoices = _chosen_invoices(ledger, company, parts)
        if not invoices:
            raise Refusal("Tick the invoices to pay.")
        credit = credit_payments(company)
        wanted = sum(invoices.values(), ZERO)
        _require_enough(ledger, wanted, sum(credit.values(), ZERO))
        _pay(ledger, invoices, credit)
    return wanted


def take_back_transfer(*, payment: Payment, reason: str, user: User | None) -> None:
    """For one that was entered by mistake. It leaves every folio, and counts as no payment."""
    with open_ledger(user) as ledger:
        ledger.require(Right.GIVE_REFUNDS, "Taking a transfer back")
        if not reason.strip():
            raise Refusal("Say why.", field="reason")
        [transfer] = transfers([payment])
        if transfer.is_void:
            raise Refusal("This transfer was taken back already.")
        if transfer.refunded:
            raise Refusal(
                f"{ledger.money(transfer.refunded)} of it was refunded, so it cannot be taken back whole. "
                "Move or refund its other parts."
            )
        shift = current_shift(user)
        for place, left in transfer.places:
            row = place.carried_on(folio=place.folio, amount=-left, note=reason, shift=shift, is_void=True)
            ledger.receive([row])
            ledger.log(
                place.folio, f"took back {ledger.money(left)} of a transfer that was entered by mistake"
            )


def _chosen_invoices(ledger: Ledger, company: Company, parts: Parts) -> dict[Invoice, Decimal]:
    """Read again under the lock."""
    own = named_folios().filter(company=company)
    unpaid = {row.invoice.pk: row for row in receivables(ledger.today, own)}
    if not set(parts) <= set(unpaid):
        raise Refusal("Nothing was recorded: a ticked invoice is no longer unpaid. Check the list again.")
    for pk, part in parts.items():
        row = unpaid[pk]
        if part <= 0:
            raise Refusal(f"Say how much of {row.invoice.number} is paid, or untick it.")
        if part > row.amount:
            raise Refusal(f"Only {ledger.money(row.amount)} of {row.invoice.number} is unpaid.")
    return {row.invoice: parts[pk] for pk, row in unpaid.items() if pk in parts}


def _require_enough(ledger: Ledger, wanted: Decimal, available: Decimal) -> None:
    if wanted > available:
        raise Refusal(
            f"The ticked invoices come to {ledger.money(wanted)}, which is "
            f"{ledger.money(wanted - available)} more than there is to pay them with. "
            "Untick one, or pay only a part of it."
        )


def _surprises(
    ledger: Ledger, company: Company, amount: Decimal, value_on: date, wanted: Decimal
) -> list[str]:
    found = []
    alike = transfer_payments().filter(folio__company=company, amount=amount, value_on=value_on)
    if twins := [row.payment for row in transfers(list(alike)) if not row.is_void]:
        found.append(
            f"A transfer of {ledger.money(amount)} with this value date was entered on "
            f"{short(twins[-1].posted_on)}. This would be another one."
        )
    if amount > wanted:
        found.append(f"{ledger.money(amount - wanted)} is left over, and becomes the credit of {company}.")
    if amount < wanted:
        found.append(f"{ledger.money(wanted - amount)} is taken from the credit of {company}.")
    return found


def _pay(ledger: Ledger, invoices: Mapping[Invoice, Decimal], money: dict[Payment, Decimal]) -> None:
    """Uses the money up in its order."""
    for invoice, lacking in invoices.items():
        for payment, left in money.items():
            if part := min(left, lacking):
                shift_money(ledger, payment, part, invoice.folio, invoice=invoice)
                money[payment] -= part
                lacking -= part
