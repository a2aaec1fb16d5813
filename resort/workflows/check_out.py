"""Checking out: the last charges, settling the bill, and its invoices."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction

from billing import fees
from billing.bill_rows import Row
from billing.folios import first_folio, folios_of
from billing.invoices.issue import invoice_folio
from billing.ledger import Ledger, open_ledger
from billing.models import Folio, Invoice
from billing.payers import move_to_company
from billing.payments import take_payment
from billing.statement import FolioStatement
from billing.stay_charges import post_stays
from reservations.models import Company, Stay
from reservations.sales import check_in_out
from resort.workflows.change_costs import ChangeCosts, leaving_costs
from resort_core.dates import short
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.roles import Right


class Unsettled(Refusal):
    pass


class Settlement(NamedTuple):
    """The balance that the clerk saw, and a payment method or a company to take it."""

    amount: Decimal
    by: str | Company


@dataclass(frozen=True)
class FinalFolio:
    folio: Folio
    rows: list[Row]
    added_tax: Decimal
    # Its payer is leaving, and nobody who stays on is on it.
    is_closing: bool

    @property
    def must_be_settled(self) -> bool:
        return self.is_closing and self.folio.balance > 0 and not self.folio.company_id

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
            costs = _leave(ledger, leaving, None, waive)
            folios = []
            for folio, is_closing in _folios(leaving).items():
                statement = FolioStatement(folio, [], ledger.currency)
                folios.append(FinalFolio(folio, statement.rows, statement.added_tax, is_closing))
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
        _leave(ledger, stay, seen, waive)
        if stay.departure < ledger.today and not left_on_time:
            raise Refusal(
                f"They were due to leave on {short(stay.departure)}. Extend the stay, or confirm "
                f"that they did."
            )
        for folio in _folios(stay):
            if folio.pk in settle:
                _settle(ledger, folio, settle[folio.pk])
        closing = [folio for folio, is_closing in _folios(stay).items() if is_closing]
        for folio in closing:
            if folio.balance > 0 and not folio.company_id:
                _let_owe(ledger, folio, override)
        named = (folio for folio in closing if folio.uninvoiced > 0 and folio.payer and folio.payer.name)
        return [invoice_folio(ledger, folio) for folio in named] if invoice else []


def _leave(ledger: Ledger, stay: Stay, seen: int | None, waive: str) -> ChangeCosts:
    stay.refresh_from_db()
    costs = leaving_costs(stay, ledger.hotel)
    check_in_out.check_out(stay=stay, user=ledger.user, seen=seen)
    # Whoever is at the desk must be able to see off a guest who leaves before an invoiced night.
    post_stays(ledger, [stay], may_credit=True)
    fees.charge_fees(ledger, costs.lines, waive=waive)
    ledger.protect(stay.reservation_id)
    ledger.write_journal()
    return costs


def _folios(stay: Stay) -> dict[Folio, bool]:
    """The reservation's, each with whether it closes now. A shared one closes with the last room."""
    staying = list(stay.reservation.stays.filter(status=Stay.Status.IN_HOUSE).values_list("guest", flat=True))
    return {
        folio: not staying or (folio.guest_id == stay.guest_id and stay.guest_id not in (None, *staying))
        for folio in folios_of(stay.reservation)
    }


def _settle(ledger: Ledger, folio: Folio, settlement: Settlement) -> None:
    if settlement.amount != folio.balance:
        raise Unsettled(f"Nothing was recorded, because the balance is now {ledger.money(folio.balance)}.")
    if isinstance(settlement.by, Company):
        move_to_company(folio=folio, company=settlement.by, user=ledger.user)
    else:
        take_payment(folio=folio, method=settlement.by, amount=settlement.amount, user=ledger.user)


def _let_owe(ledger: Ledger, folio: Folio, override: str) -> None:
    if not (override.strip() and ledger.user and ledger.user.may(Right.OVERRIDE_RULES)):
        raise Unsettled(
            f"{folio} has {ledger.money(folio.balance)} to pay. Take the payment, or move it to a "
            f"company's account."
        )
    ledger.log(folio, f"left owing {ledger.money(folio.balance)}. Reason: {override.strip()}")
