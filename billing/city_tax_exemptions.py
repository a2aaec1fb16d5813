"""Exempting some guests of a stay from the city tax that was posted for them."""

from collections.abc import Collection

from billing.audit_events import ExemptedFromCityTax
from billing.correction_lines import (
    allowance_on,
    chosen_lines,
    post_corrections,
    require_reason,
    with_allowances,
)
from billing.ledger import open_ledger
from billing.models import Folio, LineKind
from resort_core.models import User
from resort_core.money import round_money
from resort_core.refusals import Refusal


def exempt_from_city_tax(
    *, folio: Folio, line_ids: Collection[int], guests: int, reason: str, user: User | None
) -> None:
    """That many of those who pay it, on each of those nights."""
    with open_ledger(user) as ledger:
        require_reason(reason)
        exemptions = []
        for charge in with_allowances(chosen_lines(folio, line_ids)):
            line = charge.line
            posting = line.posting
            if line.kind != LineKind.CITY_TAX or not posting:
                raise Refusal(
                    "exemption_not_on_city_tax", "Tick only the city tax that was posted with the nights."
                )
            amount = round_money(posting.amount * guests / max(posting.guests, 1), ledger.currency)
            if not 0 < amount <= charge.value:
                raise Refusal(
                    "too_many_exempted",
                    "Not that many guests pay it on {night}.",
                    night=line.date,
                    field="guests",
                )
            exemptions.append((line, allowance_on(line, -amount)))
        post_corrections(ledger, exemptions, reason)
        ledger.log(folio, ExemptedFromCityTax(guests=guests, nights=len(exemptions)))
