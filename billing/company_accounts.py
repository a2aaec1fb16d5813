"""A company's account: its transfers, the invoices that they pay, and the credit that is left.

A transfer is one payment on the account. Paying an invoice moves part of it to that invoice's folio.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db.models import QuerySet, Sum

from billing.audit_events import TransferEntered, TransferTakenBack
from billing.correction_lines import require_reason
from billing.folios import account_of, company_account_folios
from billing.ledger import Ledger, open_ledger
from billing.models import Invoice, Method, Payment
from billing.models.bank import BankMatch
from billing.models.invoices import its_invoice
from billing.payment_allocation import left_of_payments
from billing.payment_moves import move_money
from billing.payments import check_value_date
from billing.receivables import unpaid_invoices_of
from billing.shifts import current_shift
from reservations.models import Company
from reservations.pricing.quote import ZERO
from resort_core.consequence_warnings import ask_first
from resort_core.models import User
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right

# By an invoice's id, how much of it is paid.
PaidOnInvoices = Mapping[int, Decimal]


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
    folios = company_account_folios().filter(company=company)
    balance: Decimal = folios.aggregate(sum=Sum("balance", default=0))["sum"]
    return -balance


def credits_by_company() -> list[tuple[Company, Decimal]]:
    """Of every company that has one, by name."""
    found: dict[Company, Decimal] = defaultdict(Decimal)
    in_credit = company_account_folios().exclude(balance=0).select_related("company")
    for folio in in_credit.order_by("company__search_name"):
        assert folio.company is not None
        found[folio.company] -= folio.balance
    return list(found.items())


def credit_payments(company: Company) -> dict[Payment, Decimal]:
    """What the credit consists of, the oldest money first."""
    folios = company_account_folios().filter(company=company)
    payments = Payment.objects.filter(folio__in=folios).select_related("folio")
    return {payment: left for payment, left in left_of_payments(payments).items() if left > 0}


def transfer_payments() -> QuerySet[Payment]:
    received = Payment.objects.filter(folio__in=company_account_folios(), source=None)
    return received.select_related("folio__company", "user")


def transfers(payments: list[Payment]) -> list[Transfer]:
    """Each of these, followed to wherever its money has gone."""
    later = Payment.objects.filter(origin__in=payments).select_related("folio__reservation", "folio__block")
    families = {payment.pk: [payment] for payment in payments}
    for row in later.prefetch_related(its_invoice()):
        families[row.origin_id or 0].append(row)
    return [_transfer_of(family) for family in families.values()]


def _transfer_of(family: list[Payment]) -> Transfer:
    """From its payment, followed by all that stem from that."""
    places = [(row, left) for row, left in left_of_payments(family).items() if left > 0]
    return Transfer(payment=family[0], places=places, is_void=any(row.is_void for row in family))


def enter_transfer(
    *,
    company: Company,
    amount: Decimal,
    value_on: date,
    parts: PaidOnInvoices,
    user: User | None,
    note: str = "",
    accepted: str | None = None,
) -> Payment:
    """What the invoices leave over becomes the company's credit, and what they lack comes out of it."""
    with open_ledger(user) as ledger:
        if amount <= 0:
            raise Refusal("transfer_not_above_zero", "A transfer is above zero.", field="amount")
        check_value_date(ledger, value_on)
        invoices = _chosen_invoices(ledger, company, parts)
        credit = credit_payments(company)
        wanted = sum(invoices.values(), ZERO)
        _require_enough(ledger, wanted, amount + sum(credit.values()))
        ask_first(_consequences(ledger, company, amount, value_on, wanted), accepted=accepted)

        payment = Payment(
            folio=account_of(company),
            method=Method.TRANSFER,
            amount=amount,
            value_on=value_on,
            note=note,
            shift=current_shift(user),
        )
        ledger.receive([payment])
        ledger.log(payment.folio, TransferEntered(ledger.money(amount), value_on))
        _pay(ledger, invoices, {payment: amount} | credit)
    return payment


def use_credit(*, company: Company, parts: PaidOnInvoices, user: User | None) -> Decimal:
    """Returns how much was used."""
    with open_ledger(user) as ledger:
        invoices = _chosen_invoices(ledger, company, parts)
        if not invoices:
            raise Refusal("no_invoice_ticked", "Tick the invoices to pay.")
        credit = credit_payments(company)
        wanted = sum(invoices.values(), ZERO)
        _require_enough(ledger, wanted, sum(credit.values(), ZERO))
        _pay(ledger, invoices, credit)
    return wanted


def take_back_transfer(*, payment: Payment, reason: str, user: User | None) -> None:
    """For one that was entered by mistake. It leaves every folio, and counts as no payment."""
    with open_ledger(user) as ledger:
        if not ledger.may(Right.GIVE_REFUNDS):
            raise Refusal(
                "taking_transfer_back_needs_right", "Taking a transfer back needs a manager or a bookkeeper."
            )
        require_reason(reason)
        [transfer] = transfers([payment])
        if transfer.is_void:
            raise Refusal("transfer_taken_back_already", "This transfer was taken back already.")
        if transfer.refunded:
            raise Refusal(
                "transfer_partly_refunded",
                "{refunded} of it was refunded, so it cannot be taken back whole. "
                "Move or refund its other parts.",
                refunded=ledger.money(transfer.refunded),
            )
        shift = current_shift(user)
        for place, left in transfer.places:
            row = place.follow_up(folio=place.folio, amount=-left, note=reason, shift=shift, is_void=True)
            ledger.receive([row])
            ledger.log(place.folio, TransferTakenBack(ledger.money(left)))
        _part_from_statement(payment)


def _part_from_statement(payment: Payment) -> None:
    """The bank's transfer that it stood for waits again, unless other payments still stand for that."""
    if match := BankMatch.objects.filter(payment=payment).first():
        match.delete()
        if not match.transfer.matches.exists():
            match.transfer.wait_again()


def _chosen_invoices(ledger: Ledger, company: Company, parts: PaidOnInvoices) -> dict[Invoice, Decimal]:
    """Read again under the lock."""
    unpaid = {row.invoice.pk: row for row in unpaid_invoices_of(company, ledger.today)}
    if not set(parts) <= set(unpaid):
        raise Refusal(
            "invoice_no_longer_unpaid",
            "Nothing was recorded: a ticked invoice is no longer unpaid. Check the list again.",
        )
    for pk, part in parts.items():
        row = unpaid[pk]
        if part <= 0:
            raise Refusal(
                "invoice_part_missing",
                "Say how much of {number} is paid, or untick it.",
                number=row.invoice.number,
            )
        if part > row.amount:
            raise Refusal(
                "invoice_part_too_large",
                "Only {unpaid} of {number} is unpaid.",
                unpaid=ledger.money(row.amount),
                number=row.invoice.number,
            )
    return {row.invoice: parts[pk] for pk, row in unpaid.items() if pk in parts}


def _require_enough(ledger: Ledger, wanted: Decimal, available: Decimal) -> None:
    if wanted > available:
        raise Refusal(
            "invoices_exceed_transfer",
            "The ticked invoices come to {wanted}, which is {lacking} more than there is to pay them with. "
            "Untick one, or pay only a part of it.",
            wanted=ledger.money(wanted),
            lacking=ledger.money(wanted - available),
        )


def _consequences(
    ledger: Ledger, company: Company, amount: Decimal, value_on: date, wanted: Decimal
) -> list[Phrase]:
    found = []
    alike = transfer_payments().filter(folio__company=company, amount=amount, value_on=value_on)
    twins = [transfer.payment for transfer in transfers(list(alike)) if not transfer.is_void]
    if twins:
        found.append(
            Phrase(
                "A transfer of {amount} with this value date was entered on {day}. "
                "This would be another one.",
                amount=ledger.money(amount),
                day=twins[-1].posted_on,
            )
        )
    if amount > wanted:
        rest = ledger.money(amount - wanted)
        found.append(
            Phrase("{rest} is left over, and becomes the credit of {company}.", rest=rest, company=company)
        )
    if amount < wanted:
        lacking = ledger.money(wanted - amount)
        found.append(
            Phrase("{lacking} is taken from the credit of {company}.", lacking=lacking, company=company)
        )
    return found


def _pay(ledger: Ledger, invoices: Mapping[Invoice, Decimal], money: dict[Payment, Decimal]) -> None:
    """Uses the money up in its order."""
    for invoice, lacking in invoices.items():
        for payment, left in money.items():
            if part := min(left, lacking):
                move_money(ledger, payment, part, invoice.folio, invoice=invoice)
                money[payment] -= part
                lacking -= part
