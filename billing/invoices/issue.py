"""Issuing an invoice or a credit note."""

from collections.abc import Sequence
from datetime import timedelta
from decimal import Decimal

from django.db.models import Q
from django.utils import timezone

from billing.audit_events import CreditNoteIssued, InvoiceIssued
from billing.folios import set_payer, uninvoiced_lines
from billing.invoices.document import Document
from billing.invoices.numbers import take_number
from billing.invoices.recipient import Buyer
from billing.invoices.wording_and_language import credit_note_document, invoice_document
from billing.ledger import Ledger, open_ledger
from billing.line_totals import tax_rows, total_of
from billing.models import BillingSettings, Folio, Invoice, InvoiceTax, Line
from reservations.pricing.tax_rounding import Tax, TaxRow
from resort_core.bulk_writes import batches
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.text import fold


def why_cannot_invoice(settings: BillingSettings) -> Refusal | None:
    if settings.legal_name:
        return None
    return Refusal(
        "seller_not_set_up",
        "Invoices need the property's legal name and address. A manager enters them under Set-up, Invoices.",
    )


def issue_invoice(
    *, folio: Folio, user: User | None, buyer: Buyer | None = None, expected_total: Decimal | None = None
) -> Invoice:
    """For all that is on the folio and on no invoice yet."""
    with open_ledger(user) as ledger:
        return invoice_folio(ledger, folio, buyer, expected_total)


def invoice_folio(
    ledger: Ledger, folio: Folio, buyer: Buyer | None = None, expected_total: Decimal | None = None
) -> Invoice:
    folio.refresh_from_db()
    settings = BillingSettings.current()
    lines = list(uninvoiced_lines(folio))
    buyer = buyer or Buyer.of(folio, settings)
    taxes = tax_rows(lines, ledger.currency)
    total = total_of(taxes)
    if refusal := why_cannot_invoice(settings):
        raise refusal
    if total <= 0:
        raise Refusal("nothing_to_invoice", "There is nothing to invoice on this folio.")
    if expected_total not in (None, total):
        raise Refusal(
            "invoice_total_changed",
            "The folio has changed, and comes to {total}. Check it, then issue it.",
            total=ledger.money(total),
        )
    if not buyer.name.strip():
        raise Refusal("invoice_needs_name", "An invoice needs the payer's name.", field="name")
    if folio.payer:
        # From now on it is theirs, even if the reservation becomes somebody else's.
        set_payer(folio, folio.payer)
    due_on = ledger.today + timedelta(folio.company.payment_days if folio.company else 0)
    invoice = _numbered(ledger, settings.invoice_series, folio=folio, buyer=buyer.name, due_on=due_on)
    invoice.addressed_to = buyer._asdict()
    document = invoice_document(folio, lines, buyer, settings, ledger.hotel, invoice)
    return _store(ledger, invoice, document, lines, taxes)


def issue_credit_note(ledger: Ledger, invoice: Invoice, lines: Sequence[Line], reason: str) -> Invoice:
    """For posted lines that correct the invoice's. The parties are the invoice's own."""
    series = BillingSettings.current().credit_series
    note = _numbered(
        ledger, series, folio=invoice.folio, buyer=invoice.buyer, due_on=ledger.today, credits=invoice
    )
    taxes = tax_rows(lines, ledger.currency, taxes_left(invoice))
    document = credit_note_document(note, invoice, lines, taxes, reason, ledger.hotel)
    return _store(ledger, note, document, lines, taxes)


def taxes_left(invoice: Invoice) -> list[TaxRow]:
    """The invoice's tax rows, and those of its credit notes."""
    stored = InvoiceTax.objects.filter(Q(invoice=invoice) | Q(invoice__credits=invoice))
    return [TaxRow(Tax(row.percent, row.is_included), row.base, row.amount) for row in stored]


def _numbered(ledger: Ledger, series: str, *, buyer: str, **values: object) -> Invoice:
    """Not saved yet."""
    counter = take_number(series, ledger.today.year)
    return Invoice(
        series=series,
        year=counter.year,
        sequence=counter.last,
        number=counter.number(counter.last),
        buyer=buyer,
        search_name=fold(buyer),
        issued_on=ledger.today,
        issued_at=timezone.now(),
        user=ledger.user,
        **values,
    )


def _store(
    ledger: Ledger, invoice: Invoice, document: Document, lines: Sequence[Line], taxes: list[TaxRow]
) -> Invoice:
    invoice.total = total_of(taxes)
    invoice.content = document.as_content()
    invoice.save(force_insert=True)
    InvoiceTax.objects.bulk_create(
        InvoiceTax(
            invoice=invoice, percent=tax.percent, is_included=tax.is_included, base=base, amount=amount
        )
        for tax, base, amount in taxes
    )
    for batch in batches(lines, 900):
        Line.objects.filter(pk__in=[line.pk for line in batch]).update(invoice=invoice)
    ledger.touch([invoice.folio_id])
    event = CreditNoteIssued if invoice.credits_id else InvoiceIssued
    ledger.log(invoice.folio, event(invoice.number, ledger.money(invoice.total)))
    return invoice
