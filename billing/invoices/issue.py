"""Pro formas, invoices and credit notes."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta
from decimal import Decimal

from django.db.models import Q
from django.utils import timezone

from billing.folios import set_payer, standing_lines
from billing.invoices.document import (
    Buyer,
    Document,
    TaxRow,
    add_charges,
    add_payments,
    letterhead,
    tax_rows,
    total_of,
)
from billing.invoices.wording import Wording
from billing.ledger import Ledger, open_ledger
from billing.models import BillingSettings, Folio, Invoice, InvoiceCounter, InvoiceTax, Line
from billing.settlement import unapplied
from reservations.pricing.quote import Tax
from resort_core.bulk_writes import batches
from resort_core.models import Property, User
from resort_core.refusals import Refusal
from resort_core.text import fold

NOT_READY = (
    "Invoices need the property's legal name and address. A manager enters them under Set-up, Invoices."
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
    lines = list(standing_lines().filter(folio=folio, invoice=None))
    buyer = buyer or Buyer.of(folio, settings)
    taxes = tax_rows(lines, ledger.currency)
    total = total_of(taxes)
    if not settings.legal_name:
        raise Refusal(NOT_READY)
    if total <= 0:
        raise Refusal("There is nothing to invoice on this folio.")
    if expected_total not in (None, total):
        raise Refusal(f"The folio has changed, and comes to {ledger.money(total)}. Check it, then issue it.")
    if not buyer.name.strip():
        raise Refusal("An invoice needs the payer's name.", field="name")
    if folio.payer:
        # From now on it is theirs, even if the reservation becomes somebody else's.
        set_payer(folio, folio.payer)
    due_on = ledger.today + timedelta(folio.company.payment_days if folio.company else 0)
    invoice = _numbered(ledger, settings.invoice_series, folio=folio, buyer=buyer.name, due_on=due_on)
    document = _bill(folio, lines, buyer, settings, ledger.hotel, invoice)
    return _store(ledger, invoice, document, lines, taxes)


def pro_forma(folio: Folio, to_come: Sequence[Line], hotel: Property) -> Document:
    """What the invoice will say, with the charges that are still to come. It has no number."""
    settings = BillingSettings.current()
    lines = [*standing_lines().filter(folio=folio, invoice=None), *to_come]
    return _bill(folio, lines, Buyer.of(folio, settings), settings, hotel, None)


def issue_credit_note(ledger: Ledger, invoice: Invoice, lines: Sequence[Line], reason: str) -> Invoice:
    """For posted lines that correct the invoice's. The parties are the invoice's own."""
    was = Document(**invoice.content)
    series = BillingSettings.current().credit_series
    note = _numbered(
        ledger, series, folio=invoice.folio, buyer=invoice.buyer, due_on=ledger.today, credits=invoice
    )
    say = Wording(was.language, ledger.currency)
    taxes = tax_rows(lines, ledger.currency, taxes_left(invoice))
    document = Document(
        say("credit_note"), was.language, was.house, was.seller, was.buyer, was.footer, note.number
    )
    document.facts = [
        (say("number"), note.number),
        (say("date"), say.day(note.issued_on)),
        (say("corrects"), invoice.number),
        (say("corrected_on"), say.day(invoice.issued_on)),
    ]
    add_charges(document, lines, taxes, say)
    document.notes = [f"{say('reason')}: {reason or say('stay_changed')}"]
    return _store(ledger, note, document, lines, taxes)


def taxes_left(invoice: Invoice) -> list[TaxRow]:
    """The invoice's tax rows, and those of its credit notes."""
    stored = InvoiceTax.objects.filter(Q(invoice=invoice) | Q(invoice__credits=invoice))
    return [TaxRow(Tax(row.percent, row.is_included), row.base, row.amount) for row in stored]


def _bill(
    folio: Folio,
    lines: Sequence[Line],
    buyer: Buyer,
    settings: BillingSettings,
    hotel: Property,
    invoice: Invoice | None,
) -> Document:
    say = Wording(buyer.language, hotel.currency)
    taxes = tax_rows(lines, hotel.currency)
    document = letterhead("invoice" if invoice else "pro_forma", hotel.name, settings, buyer, say)
    add_charges(document, lines, taxes, say)
    due = add_payments(document, unapplied(folio, hotel.currency), total_of(taxes), say)
    document.facts = [(say("date"), say.day(hotel.business_date))]
    if invoice:
        document.number = invoice.number
        document.facts.insert(0, (say("number"), invoice.number))
        document.facts += [(say("due_on"), say.day(invoice.due_on))] if due > 0 else []
        document.notes += [say("paid")] if due <= 0 else []
    else:
        document.notes.append(say("not_an_invoice"))
    document.facts.append((say("group" if folio.block_id else "reservation"), str(folio.owner)))
    if due > 0 and settings.bank_details:
        document.notes.append(
            f"{say('pay_to', reference=document.number or folio.owner)}\n{settings.bank_details}"
        )
    return document


def _numbered(ledger: Ledger, series: str, *, buyer: str, **values: object) -> Invoice:
    """The counter goes back with the transaction, so a failure leaves no gap."""
    counters = InvoiceCounter.objects.select_for_update()
    counter, _ = counters.get_or_create(series=series, year=ledger.today.year)
    counter.last += 1
    counter.save()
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
    invoice.content = asdict(document)
    invoice.save(force_insert=True)
    InvoiceTax.objects.bulk_create(
        InvoiceTax(
            invoice=invoice, percent=tax.percent, is_included=tax.is_included, base=base, amount=amount
        )
        for tax, base, amount in taxes
    )
    for part in batches(lines, 900):
        Line.objects.filter(pk__in=[line.pk for line in part]).update(invoice=invoice)
    ledger.touch([invoice.folio_id])
    what = "credit note" if invoice.credits_id else "invoice"
    ledger.log(invoice.folio, f"{what} {invoice.number} issued, {ledger.money(invoice.total)}")
    return invoice
