"""Reversing a charge or waiving a fee that is on the bill, and who may."""

from collections.abc import Collection

from billing.audit_events import LinesReversed
from billing.correction_lines import (
    chosen_lines,
    post_corrections,
    require_reason,
    reversal_of,
    take_back,
    value_of,
    with_allowances,
)
from billing.discounts import may_discount_freely
from billing.ledger import open_ledger
from billing.models import Folio, Line, LineKind
from resort_core.models import User
from resort_core.refusals import Refusal


def reverse_lines(*, folio: Folio, line_ids: Collection[int], reason: str, user: User | None) -> None:
    """Also how a fee is waived after it was charged."""
    with open_ledger(user) as ledger:
        require_reason(reason)
        lines = chosen_lines(folio, line_ids)
        charges = with_allowances(lines)
        if any(_was_booked(charge.line) for charge in charges) and not may_discount_freely(ledger):
            raise Refusal(
                "reversal_needs_manager", "Reversing what was booked needs a manager. Or change the stay."
            )
        take_back(ledger, charges, reason)
        charge_ids = {charge.line.pk for charge in charges}
        # Those that were ticked without their charge.
        allowances = [line for line in lines if line.reduces_id and line.reduces_id not in charge_ids]
        post_corrections(ledger, [(line, reversal_of(line)) for line in allowances], reason)
        amount = value_of(charges) + sum(line.amount for line in allowances)
        ledger.log(folio, LinesReversed(len(lines), ledger.money(amount)))


def _was_booked(line: Line) -> bool:
    return line.posting_id is not None and not line.is_fee and line.kind != LineKind.CITY_TAX
