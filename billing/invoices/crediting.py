"""Correcting an invoice."""

from collections.abc import Collection
from decimal import Decimal

from billing.charges import allowances_on, require_reason
from billing.corrections import (
    Charge,
    Share,
    carry_on,
    chosen_lines,
    post_corrections,
    take_back,
    with_allowances,
)
from billing.folios import standing_lines
from billing.ledger import open_ledger
from billing.models import Invoice
from resort.core.errors import Refusal
from resort.core.models import User
from resort.core.roles import Right


def creditable(invoice: Invoice) -> list[Charge]:
    """The invoice's charges that no credit note has taken back."""
    return with_allowances(standing_lines().filter(invoice=invoice))


def credit_invoice(
    *,
    invoice: Invoice,
    reason: str,
    user: User | None,
    line_ids: Collection[int] | None = None,
    amount: Decimal | None = None,
    reopen: bool = False,
) -> Invoice:
    """Credits those lines, or all. With `amount`, only so much comes off them.

    With `reopen`, they go back on the folio, to be moved or invoiced again.
    """
    with open_ledger(user) as ledger:
        ledger.require(Right.GIVE_REFUNDS, "A credit note")
        require_reason(reason)
        if line_ids is None:
            charges = creditable(invoice)
        else:
            charges = with_allowances(chosen_lines(invoice.folio, line_ids, invoice=invoice))
        if not charges:
            raise Refusal("Nothing is left to credit.")
        if amount is not None and reopen:
            raise Refusal("Only whole lines can go back on the folio.", field="amount")
        if amount is not None:
            [note] = post_corrections(ledger, allowances_on(ledger, charges, amount=amount), reason)
        else:
            [note] = take_back(ledger, charges, reason)
        if reopen:
            carry_on(ledger, [Share.whole(charge, invoice.folio) for charge in charges])
    return note
