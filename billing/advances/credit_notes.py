"""Taking an advance's invoice back, as far as no other invoice has deducted it."""

from decimal import Decimal

from billing.advances.shares import AdvancePart, held_on, sum_of
from billing.invoices.contents import Contents, taxes_left
from billing.invoices.issue import write_credit_note
from billing.ledger import Ledger
from billing.line_totals import tax_rows
from billing.models import Invoice
from resort_core.money import share_out
from resort_core.refusals import Refusal


def left_of_advance(advance: Invoice) -> list[AdvancePart]:
    return [share for share in held_on(advance.folio_id) if share.advance_id == advance.pk]


def credit_advance(ledger: Ledger, advance: Invoice, amount: Decimal | None, reason: str) -> Invoice:
    """Without an amount, all that is left of it. The money stays on the folio."""
    held = left_of_advance(advance)
    left = sum_of(held)
    if not left:
        raise Refusal(
            "advance_used_up", "Nothing is left to credit: this deposit is deducted or credited already."
        )
    amount = left if amount is None else amount
    if not 0 < amount <= left:
        raise Refusal(
            "more_than_left_of_advance",
            "It is above zero and at most {left}, which is left of this deposit.",
            left=ledger.money(left),
            field="amount",
        )
    parts = share_out(amount, [share.amount for share in held], ledger.currency)
    shares = [share._replace(amount=-part) for share, part in zip(held, parts, strict=True) if part]
    contents = Contents([], shares, tax_rows(shares, ledger.currency, taxes_left(advance)))
    return write_credit_note(ledger, advance, contents, reason)
