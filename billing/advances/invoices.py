"""Invoicing a deposit as an advance."""

from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from billing.advances.shares import NEW_ADVANCE, AdvancePart, sum_of
from billing.bill import statement_of
from billing.invoices.contents import Contents
from billing.invoices.issue import why_cannot_invoice, write_invoice
from billing.invoices.recipient import Buyer
from billing.journal_accounts import positions
from billing.ledger import Ledger, open_ledger
from billing.line_totals import is_passed_through, tax_rows
from billing.models import BillingSettings, Folio, Invoice, Line, LineKind
from reservations.catalogue import catalogue_of
from reservations.pricing.quote import ZERO
from reservations.pricing.tax_of_the_night import tax_on
from resort_core.models import Property, User
from resort_core.money import share_out
from resort_core.refusals import Refusal


class Invoiceable(NamedTuple):
    """How much of a folio's money can become an advance, and by which weights it is shared among rates."""

    amount: Decimal
    weights: dict[Decimal, Decimal]


def invoiceable(folio: Folio, to_come: list[Line], hotel: Property) -> Invoiceable:
    """Money that neither charges nor advances have used, up to the price of what is to come."""
    position = positions([folio.pk], hotel.currency)[folio.pk]
    unused = sum_of(position.unused_advances)
    free = -position.balance - unused
    weights: dict[Decimal, Decimal] = defaultdict(Decimal)
    for row in tax_rows([line for line in to_come if not is_passed_through(line)], hotel.currency):
        if row.gross > 0:
            weights[row.tax.percent] += row.gross
    if folio.block and not folio.block.cancelled_on:
        # A group pays before its rooms are picked up, so no price limits its deposit.
        return Invoiceable(max(free, ZERO), weights or {_lodging_rate(folio, hotel): Decimal(1)})
    return Invoiceable(max(min(free, sum(weights.values(), ZERO) - unused), ZERO), weights)


def issue_advance_invoice(
    *, folio: Folio, amount: Decimal, user: User | None, buyer: Buyer | None = None
) -> Invoice:
    with open_ledger(user) as ledger:
        folio.refresh_from_db()
        settings = BillingSettings.current()
        if refusal := why_cannot_invoice(settings):
            raise refusal
        most = invoiceable(folio, statement_of(folio, ledger.hotel).to_come, ledger.hotel)
        if not most.amount:
            raise Refusal("no_deposit_to_invoice", "No deposit on this folio is without an invoice.")
        if not 0 < amount <= most.amount:
            raise Refusal(
                "more_than_deposit",
                "It is above zero and at most {most}, which is paid ahead and on no invoice yet.",
                most=ledger.money(most.amount),
                field="amount",
            )
        advance = most._replace(amount=amount)
        return invoice_advance(ledger, folio, advance, buyer or Buyer.of(folio, settings), settings)


def invoice_advance(
    ledger: Ledger, folio: Folio, advance: Invoiceable, buyer: Buyer, settings: BillingSettings
) -> Invoice:
    amounts = share_out(advance.amount, list(advance.weights.values()), ledger.currency)
    by_rate = zip(advance.weights, amounts, strict=True)
    shares = [AdvancePart(NEW_ADVANCE, percent, amount) for percent, amount in by_rate if amount]
    contents = Contents([], shares, tax_rows(shares, ledger.currency))
    return write_invoice(ledger, folio, contents, buyer, settings)


def _lodging_rate(folio: Folio, hotel: Property) -> Decimal:
    """On the group's first night, or today if that is later."""
    assert folio.block is not None
    arrivals = folio.block.lines.values_list("arrival", flat=True)
    day = max(min(arrivals, default=hotel.business_date), hotel.business_date)
    return tax_on(catalogue_of(hotel), LineKind.LODGING, day).percent
