"""What goes on an invoice or a credit note: charges, shares of advances, and the tax on them."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Q

from billing.advances.shares import AdvancePart, deductions, held_on, shares_by_folio
from billing.line_totals import tax_rows, total_of
from billing.models import AdvanceShare, Folio, Invoice, InvoiceTax, Line
from reservations.pricing.tax_rounding import Tax, TaxRow


class Contents(NamedTuple):
    lines: Sequence[Line]
    shares: Sequence[AdvancePart]
    taxes: list[TaxRow]

    @property
    def total(self) -> Decimal:
        return total_of(self.taxes)


def invoice_contents(folio: Folio, lines: Sequence[Line], currency: str) -> Contents:
    """Those charges, less the folio's advances."""
    shares = deductions(held_on(folio.pk), tax_rows(lines, currency))
    return Contents(lines, shares, tax_rows([*lines, *shares], currency))


def credit_note_contents(invoice: Invoice, lines: Sequence[Line], currency: str) -> Contents:
    """For lines that correct the invoice's.

    What the invoice deducted beyond its remaining charges is an advance again. So credit notes never
    come to more than their invoice.
    """
    on_family = shares_by_folio(AdvanceShare.objects.filter(_is_on_family(invoice)))
    deducted = [-share for share in on_family[invoice.folio_id]]
    shares = []
    if deducted:
        charges = tax_rows([*Line.objects.filter(_is_on_family(invoice)), *lines], currency)
        kept = {(share.advance_id, share.percent): share.amount for share in deductions(deducted, charges)}
        for share in deducted:
            if freed := share.amount + kept.get((share.advance_id, share.percent), 0):
                shares.append(share._replace(amount=freed))
    return Contents(lines, shares, tax_rows([*lines, *shares], currency, taxes_left(invoice)))


def taxes_left(invoice: Invoice) -> list[TaxRow]:
    """The invoice's tax rows, and those of its credit notes."""
    stored = InvoiceTax.objects.filter(_is_on_family(invoice))
    return [TaxRow(Tax(row.percent, row.is_included), row.base, row.amount) for row in stored]


def _is_on_family(invoice: Invoice) -> Q:
    return Q(invoice=invoice) | Q(invoice__credits=invoice)
