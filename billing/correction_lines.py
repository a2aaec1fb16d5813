"""Taking lines back, and posting them again elsewhere. A charge and its allowances go together."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from decimal import Decimal
from itertools import chain
from typing import Any, NamedTuple

from billing.folios import standing_lines
from billing.invoices.issue import issue_credit_note
from billing.ledger import Ledger
from billing.models import Folio, Invoice, Line
from resort_core.refusals import Refusal, Stale

MAX_LINES = 5000
_COPIED_FIELDS = (
    "folio_id", "stay_id", "posting_id", "kind", "item", "text", "room_type_id", "date", "quantity",
    "amount", "tax_percent", "tax_included", "reduces_id", "exemption_id", "category_id",
)  # fmt: skip


class Charge(NamedTuple):
    line: Line
    allowances: list[Line]

    @property
    def lines(self) -> list[Line]:
        return [self.line, *self.allowances]

    @property
    def value(self) -> Decimal:
        return sum((line.amount for line in self.lines), Decimal(0))


def value_of(charges: Iterable[Charge]) -> Decimal:
    return sum((charge.value for charge in charges), Decimal(0))


def require_reason(reason: str, *, field: str = "reason") -> None:
    if not reason.strip():
        raise Refusal("correction_needs_reason", "Say why.", field=field)


def copy_of(line: Line, **changes: Any) -> Line:
    """Not saved yet."""
    return Line(**{name: getattr(line, name) for name in _COPIED_FIELDS} | changes)


def with_allowances(lines: Iterable[Line]) -> list[Charge]:
    charges = {line.pk: Charge(line, []) for line in lines if not line.reduces_id}
    for allowance in standing_lines().filter(reduces__in=charges):
        charges[allowance.reduces_id or 0].allowances.append(allowance)
    return list(charges.values())


def chosen_lines(folio: Folio, line_ids: Collection[int], *, invoice: Invoice | None = None) -> list[Line]:
    """Read again under the lock: they must still stand, on that invoice or on none."""
    if not 1 <= len(line_ids) <= MAX_LINES:
        raise Refusal("line_count_out_of_range", "Tick from 1 to {most:,} lines.", most=MAX_LINES)
    lines = list(standing_lines().filter(folio=folio, invoice=invoice, pk__in=line_ids))
    if len(lines) != len(set(line_ids)):
        raise Stale(
            "lines_changed",
            "Nothing was done: a line has been reversed, moved or invoiced, or is itself a reversal.",
        )
    return lines


def post_corrections(
    ledger: Ledger, corrections: Iterable[tuple[Line, Line]], reason: str = ""
) -> list[Invoice]:
    """Pairs of a charge and a new line that corrects it. What corrects an invoice makes a credit note."""
    by_invoice: dict[int | None, list[Line]] = defaultdict(list)
    for charge, correction in corrections:
        correction.reason = reason
        by_invoice[charge.invoice_id].append(correction)
    ledger.post(list(chain.from_iterable(by_invoice.values())))
    return [
        issue_credit_note(ledger, Invoice.objects.get(pk=invoice_id), lines, reason)
        for invoice_id, lines in by_invoice.items()
        if invoice_id
    ]


def reversal_of(line: Line) -> Line:
    return copy_of(line, amount=-line.amount, reverses=line)


def take_back(ledger: Ledger, charges: Iterable[Charge], reason: str = "") -> list[Invoice]:
    reversals: list[tuple[Line, Line]] = []
    for charge in charges:
        reversals += [(charge.line, reversal_of(line)) for line in charge.lines]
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


def post_shares(ledger: Ledger, shares: list[Share], whole: Line | None = None, **changes: Any) -> None:
    """`whole` is what they are shares of, if not of their own charges."""
    lines = []
    for share in shares:
        old = share.charge.line
        undivided = whole or old
        quantity = undivided.quantity if share.amount == undivided.amount else 0
        lines.append(
            copy_of(
                old, folio_id=share.folio.pk, amount=share.amount, quantity=quantity, source=old, **changes
            )
        )
    # The allowances point at their charges, which must be saved first.
    ledger.post(lines)
    allowances = []
    for line, share in zip(lines, shares, strict=True):
        for old, amount in zip(share.charge.allowances, share.allowances, strict=True):
            if amount:
                why = {"reason": old.reason, "exemption_id": old.exemption_id}
                allowances.append(allowance_on(line, amount, source=old, **why))
    ledger.post(allowances)


def allowance_on(line: Line, amount: Decimal, **changes: Any) -> Line:
    """`amount` is below zero. Not saved yet."""
    return copy_of(line, amount=amount, quantity=0, reduces_id=line.pk, **changes)
