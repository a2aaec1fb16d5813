"""Checking out: the last charges, settling the bill, and its invoices. Also undoing it."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction

from billing import fees
from billing.bill import FolioStatement
from billing.bill_rows import BillRow
from billing.folios import first_folio, folios_of
from billing.invoices.issue import invoice_folio
from billing.invoices.recipient import Buyer, replaced_invoice
from billing.invoices.recipient_details import lacking_for_e_invoice
from billing.ledger import Ledger, open_ledger
from billing.models import BillingSettings, Folio, Invoice
from billing.night_postings import post_stays
from billing.payers import move_to_company
from billing.payments import take_payment
from reservations.invoice_details import has_e_invoices
from reservations.models import Company, Stay
from reservations.reservation_edits import editing
from reservations.sales.check_in_out import set_departed, set_in_house_again
from resort.workflows.audit_events import LeftOwing
from resort.workflows.planned_change import ChangeCosts, leaving_costs
from resort_core.models import Property, User
from resort_core.money import Money
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right


class Unsettled(Refusal):
    """A folio would be left with a balance that nobody has agreed to."""


class Settlement(NamedTuple):
    """The balance that the clerk saw, and a payment method or a company to take it."""

    amount: Decimal
    by: str | Company
    till_receipt: str = ""


@dataclass(frozen=True)
class FinalFolio:
    folio: Folio
    rows: list[BillRow]
    added_tax: Decimal
    # Its payer is leaving, and nobody who stays on is on it.
    is_closing: bool
    # What its invoice's recipient lacks for a compulsory e-invoice, in words.
    lacking: str = ""

    @property
    def must_be_settled(self) -> bool:
        return self.is_closing and _guest_owes(self.folio)

    @property
    def keeps_recipient(self) -> bool:
        """That of a credited invoice, so that the profile does not count."""
        return replaced_invoice(self.folio) is not None

    @property
    def paid(self) -> Decimal:
        """Towards the rows. Negative if an earlier invoice is still owed."""
        paid: Decimal = self.folio.uninvoiced - self.folio.balance
        return paid


@dataclass(frozen=True)
class FinalBill:
    folios: list[FinalFolio]
    # What leaving early costs, whether or not it is waived.
    costs: ChangeCosts


def preview_check_out(stay: Stay, *, waive: str = "") -> FinalBill:
    """The real thing, rolled back, so that the page cannot show another balance than will be asked for."""
    first_folio(stay.reservation)
    with transaction.atomic():
        with open_ledger(None) as ledger:
            leaving = Stay.objects.get(pk=stay.pk)
            costs = _depart_and_post(ledger, leaving, None, waive)
            folios = []
            for folio, is_closing in _closing_by_folio(leaving).items():
                statement = FolioStatement(folio, [], ledger.currency)
                lacking = _lacking_details(folio, ledger.hotel) if is_closing else ""
                folios.append(FinalFolio(folio, statement.rows, statement.added_tax, is_closing, lacking))
        transaction.set_rollback(True)
    return FinalBill(folios, costs)


def check_out(
    *,
    stay: Stay,
    user: User | None,
    seen: int | None = None,
    waive: str = "",
    settle: Mapping[int, Settlement] = {},
    invoice: bool = False,
    override: str = "",
    left_on_time: bool = False,
) -> list[Invoice]:
    """Refused while a guest's folio owes anything, unless a manager gives a reason in `override`."""
    with open_ledger(user) as ledger:
        _depart_and_post(ledger, stay, seen, waive)
        if stay.departure < ledger.today and not left_on_time:
            raise Refusal(
                "departure_overdue",
                "They were due to leave on {departure}. Extend the stay, or confirm that they did.",
                departure=stay.departure,
            )
        for folio in folios_of(stay.reservation):
            if folio.pk in settle:
                _settle(ledger, folio, settle[folio.pk])
        # Read again, because settling has changed their balances and may have added a company's.
        closing = [folio for folio, is_closing in _closing_by_folio(stay).items() if is_closing]
        for folio in closing:
            if _guest_owes(folio):
                _let_owe(ledger, folio, override)
        if not invoice:
            return []
        return [invoice_folio(ledger, folio) for folio in closing if _can_be_invoiced(folio)]


def undo_check_out(*, stay: Stay, user: User | None, seen: int | None = None) -> None:
    """It needs no ledger. The dates stay as the check-out left them, so its charges and fees still hold."""
    with editing(stay, seen) as hotel:
        set_in_house_again(hotel, stay, user=user)


def open_master_folios(stay: Stay) -> list[Folio]:
    """Those of its group that are still in use, if this is the group's last room in the house."""
    block = stay.reservation.block
    if block is None:
        return []
    in_house = Stay.objects.filter(status=Stay.Status.IN_HOUSE, reservation__block=block)
    if in_house.exclude(pk=stay.pk).exists():
        return []
    return [folio for folio in folios_of(block) if folio.balance or folio.parts]


def _depart_and_post(ledger: Ledger, stay: Stay, seen: int | None, waive: str) -> ChangeCosts:
    with editing(stay, seen) as hotel:
        costs = leaving_costs(stay, hotel)
        set_departed(hotel, stay, user=ledger.user)
    # Whoever is at the desk must be able to see off a guest who leaves before an invoiced night.
    post_stays(ledger, [stay], may_credit=True)
    fees.charge_fees(ledger, costs.lines, waive=waive)
    ledger.protect(stay.reservation_id)
    ledger.write_journal()
    return costs


def _closing_by_folio(stay: Stay) -> dict[Folio, bool]:
    """The reservation's folios, each with whether it closes now. A shared one closes with the last room."""
    in_house = stay.reservation.stays.filter(status=Stay.Status.IN_HOUSE)
    staying_guest_ids = list(in_house.values_list("guest", flat=True))
    is_last_room = not staying_guest_ids
    is_guests_last_room = stay.guest_id is not None and stay.guest_id not in staying_guest_ids
    return {
        folio: is_last_room or (is_guests_last_room and folio.guest_id == stay.guest_id)
        for folio in folios_of(stay.reservation)
    }


def _guest_owes(folio: Folio) -> bool:
    """A company pays later, on its invoice."""
    return bool(folio.balance > 0 and not folio.company_id)


def _can_be_invoiced(folio: Folio) -> bool:
    return bool(folio.uninvoiced > 0 and folio.payer and folio.payer.name)


def _lacking_details(folio: Folio, hotel: Property) -> str:
    if not (has_e_invoices(hotel) and _can_be_invoiced(folio)):
        return ""
    return lacking_for_e_invoice(Buyer.of(folio, BillingSettings.current()).party(), hotel)


def _settle(ledger: Ledger, folio: Folio, settlement: Settlement) -> None:
    if settlement.amount != folio.balance:
        raise Unsettled(
            "check_out_balance_changed",
            "Nothing was recorded, because the balance is now {balance}.",
            balance=Money(folio.balance, ledger.currency),
        )
    if isinstance(settlement.by, Company):
        move_to_company(folio=folio, company=settlement.by, user=ledger.user)
    else:
        take_payment(
            folio=folio,
            method=settlement.by,
            amount=settlement.amount,
            till_receipt=settlement.till_receipt,
            user=ledger.user,
        )


def _let_owe(ledger: Ledger, folio: Folio, override: str) -> None:
    balance = Money(folio.balance, ledger.currency)
    reason = override.strip()
    if not (reason and ledger.user and ledger.user.may(Right.OVERRIDE_RULES)):
        raise Unsettled(
            "folio_unsettled",
            "{folio} has {balance} to pay. Take the payment, or move it to a company's account.",
            folio=folio,
            balance=balance,
        )
    ledger.log(folio, LeftOwing(balance, reason=reason))
