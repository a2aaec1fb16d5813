"""Who may write a debt off, and how much of it."""

from decimal import Decimal

from billing.correction_lines import require_reason
from billing.ledger import Ledger
from billing.models import Folio
from resort_core.refusals import Refusal
from resort_core.staff.roles import Right


def check_write_off(ledger: Ledger, folio: Folio, amount: Decimal, note: str) -> None:
    if not ledger.may(Right.GIVE_REFUNDS):
        raise Refusal("write_off_needs_right", "Writing a debt off needs a manager or a bookkeeper.")
    folio.refresh_from_db()
    if amount > folio.receivable:
        raise Refusal(
            "write_off_too_large",
            "Only unpaid invoices can be written off: {unpaid}.",
            unpaid=ledger.money(folio.receivable),
            field="amount",
        )
    require_reason(note, field="note")
