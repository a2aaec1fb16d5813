"""Taking lines back, and carrying them on elsewhere. A charge and its allowances go together."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from decimal import Decimal
from typing import Any, NamedTuple

from billing.folios import standing_lines
from billing.invoices.issue import issue_credit_note
from billing.ledger import Ledger
from billing.models import Folio, Invoice, Line
from resort_core.refusals import Refusal, Stale

MAX_LINES = 5000
_CARRIED = (
    "folio_id", "stay_id", "posting_id", "kind", "item", "text", "room_type_id", "date", "quantity",
    "amount", "tax_percent", "tax_included", "reduces_id",
)  # fmt: skip


class Charge(NamedTuple):
    line: Line
    allowances: list[Line]

    @property
    def value(self) -> Decimal:
        return sum((line.amount for line in (self.line, *self.allowances)), Decimal(0))


def like(line: Line, **changes: Any) -> Line:
    return Line(**{name: getattr(line, name) for name in _CARRIED} | changes)


def with_allowances(lines: Iterable[Line]) -> list[Charge]:
    charges = {line.pk: Charge(line, []) for line in lines if not line.reduces_id}
    for allowance in standing_lines().filter(reduces__in=charges):
        charges[allowance.reduces_id or 0].allowances.append(allowance)
    return list(charges.values())


def chosen_lines(folio: Folio, line_ids: Collection[int], *, invoice: Invoice | None = None) -> list[Line]:
    """Read again under the lock: they must still stand, on that invoice or on none."""
    if not 1 <= len(line_ids) <= MAX_LINES:
        raise Refusal(f"Tick from 1 to {MAX_LINES:,} lines.")
    lines = list(standing_lines().filter(folio=folio, invoice=invoice, pk__in=line_ids))
    if len(lines) != len(set(line_ids)):
        raise Stale("Nothing was done: a line has been reversed, moved or invoiced, or is itself a reversal.")
    return lines


def post_corrections(
    ledger: Ledger, corrections: Iterable[tuple[Line, Line]], reason: str = ""
) -> list[Invoice]:
    """Pairs of a charge and a new line that corrects it. What corrects an invoice makes a credit note."""
    by_invoice: dict[int | None, list[Line]] = defaultdict(list)
    for charge, correction in corrections:
        correction.reason = reason
        by_invoice[charge.invoice_id].append(correction)
    ledger.post([line for lines in by_invoice.values() for line in lines])
    return [
        issue_credit_note(ledger, Invoice.objects.get(pk=pk), lines, reason)
        for pk, lines in by_invoice.items()
        if pk
    ]


def reversal_of(line: Line) -> Line:
    return like(line, amount=-line.amount, reverses=line)


def take_back(ledger: Ledger, charges: Iterable[Charge], reason: str = "") -> list[Invoice]:
    reversals = ((c.line, reversal_of(line)) for c in charges for line in (c.line, *c.allowances))
    return post_corrections(ledger, reversals, reason)


class Share(NamedTuple):
    """What one folio gets of a charge that was taken back."""

    charge: Charge
    folio: Folio
    amount: Decimal
    allowances: list[Decimal]

    @classmethod
    def whole(cls, charge: Charge, folio: Folio) -> "Share":
        return cls(charge, folio, charge.line.amount, [allowance.amount for allowance in charge.allowances])


def carry_on(ledger: Ledger, shares: list[Share], whole: Line | None = None, **changes: Any) -> None:
    """`whole` is what they are shares of, if not of their own charges."""
    lines = []
    for (old, _), folio, amount, _ in shares:
        quantity = (whole or old).quantity if amount == (whole or old).amount else 0
        lines.append(like(old, folio_id=folio.pk, amount=amount, quantity=quantity, source=old, **changes))
    ledger.post(lines)
    ledger.post(
        [
            like(line, amount=amount, quantity=0, reduces_id=line.pk, source=old, reason=old.reason)
            for line, share in zip(lines, shares, strict=True)
            for old, amount in zip(share.charge.allowances, share.allowances, strict=True)
            if amount
        ]
    )
