"""What a pro forma, an invoice and a credit note say, in the buyer's language."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby

from django.utils import translation
from django.utils.translation import pgettext, pgettext_lazy

from billing.bill_rows import BillRow, rows_of
from billing.invoices.document import Document, lines_in, tax_number_line
from billing.invoices.recipient import Buyer
from billing.line_totals import tax_rows, total_of
from billing.models import BillingSettings, Folio, Invoice, Item, Line, LineKind, Method, Payment
from billing.payment_allocation import unapplied_payments
from reservations.catalogue import catalogue_of
from reservations.models import Stay
from reservations.pricing.quote import ZERO
from reservations.pricing.tax_rounding import TaxRow
from resort_core import guest_formats
from resort_core.guest_formats import invoice_amount, invoice_day, invoice_money, invoice_span
from resort_core.models import Property

# By a line's item, or by its kind if it was posted by hand.
_CHARGE_NAMES: dict[str, object] = {
    Item.LODGING: pgettext_lazy("invoice", "Lodging"),
    Item.DAY_USE: pgettext_lazy("invoice", "Day use"),
    Item.BOARD: pgettext_lazy("invoice", "Board"),
    Item.CITY_TAX: pgettext_lazy("invoice", "City tax"),
    Item.CANCELLATION: pgettext_lazy("invoice", "Cancellation fee"),
    Item.NO_SHOW: pgettext_lazy("invoice", "No-show fee"),
    Item.EARLY_DEPARTURE: pgettext_lazy("invoice", "Early-departure fee"),
    Item.PROMOTION_ENDED: pgettext_lazy("invoice", "Promotion discount taken back"),
    LineKind.RESTAURANT: pgettext_lazy("invoice", "Restaurant"),
    LineKind.DRINKS: pgettext_lazy("invoice", "Drinks"),
    LineKind.SPA: pgettext_lazy("invoice", "Spa"),
    LineKind.OTHER: pgettext_lazy("invoice", "Other services"),
}
_PAYMENT_NAMES: dict[str, object] = {
    Method.CASH: pgettext_lazy("invoice", "Paid in cash"),
    Method.CARD: pgettext_lazy("invoice", "Paid by card"),
    Method.TRANSFER: pgettext_lazy("invoice", "Paid by transfer"),
    Method.CARRIED_OVER: pgettext_lazy("invoice", "Deposit paid"),
    Method.ONLINE: pgettext_lazy("invoice", "Paid online"),
    Method.WRITTEN_OFF: pgettext_lazy("invoice", "Written off"),
}


def invoice_document(
    folio: Folio,
    lines: Sequence[Line],
    buyer: Buyer,
    settings: BillingSettings,
    hotel: Property,
    invoice: Invoice | None,
) -> Document:
    """Without an invoice, a pro forma."""
    taxes = tax_rows(lines, hotel.currency)
    with translation.override(buyer.language):
        document = Document(
            title=pgettext("invoice", "Invoice") if invoice else pgettext("invoice", "Pro forma"),
            language=buyer.language,
            hotel=hotel.name,
            seller=_seller_lines(settings),
            buyer=buyer.printed_lines(),
            footer=" · ".join(lines_in(settings.footer)),
            number=invoice.number if invoice else "",
        )
        _add_charges(document, lines, taxes, hotel)
        due = _add_payments(document, folio, total_of(taxes), hotel.currency)

        facts = document.facts
        if invoice:
            facts.append((pgettext("invoice", "Number"), invoice.number))
        facts.append((pgettext("invoice", "Date"), invoice_day(hotel.business_date)))
        if invoice and due > 0:
            facts.append((pgettext("invoice", "Due by"), invoice_day(invoice.due_on)))
        owner_label = pgettext("invoice", "Group") if folio.block_id else pgettext("invoice", "Reservation")
        facts.append((owner_label, str(folio.owner)))

        if not invoice:
            document.notes.append(pgettext("invoice", "This is not a tax invoice."))
        elif due <= 0:
            document.notes.append(pgettext("invoice", "Paid in full. Thank you."))
        if due > 0 and settings.bank_details:
            request = pgettext("invoice", "Please pay to this account, quoting {reference}:")
            request = request.format(reference=document.number or folio.owner)
            document.notes.append(f"{request}\n{settings.bank_details}")
    return document


def credit_note_document(
    note: Invoice, invoice: Invoice, lines: Sequence[Line], taxes: list[TaxRow], reason: str, hotel: Property
) -> Document:
    """The parties and the language are the invoice's own."""
    original = Document.of(invoice)
    with translation.override(original.language):
        reason = reason or pgettext("invoice", "The stay was changed.")
        document = Document(
            # Not "Gutschrift": in German tax law that is an invoice that the customer writes.
            title=pgettext("invoice", "Credit note"),
            language=original.language,
            hotel=original.hotel,
            seller=original.seller,
            buyer=original.buyer,
            footer=original.footer,
            number=note.number,
            facts=[
                (pgettext("invoice", "Number"), note.number),
                (pgettext("invoice", "Date"), invoice_day(note.issued_on)),
                (pgettext("invoice", "Corrects invoice"), invoice.number),
                (pgettext("invoice", "Invoice date"), invoice_day(invoice.issued_on)),
            ],
            notes=[pgettext("invoice", "Reason") + f": {reason}"],
        )
        _add_charges(document, lines, taxes, hotel)
    return document


def _seller_lines(settings: BillingSettings) -> list[str]:
    tax_number = tax_number_line(settings.tax_number)
    return lines_in(settings.legal_name, settings.address, tax_number, settings.email, settings.phone)


def _add_charges(document: Document, lines: Sequence[Line], taxes: list[TaxRow], hotel: Property) -> None:
    document.headings = [
        pgettext("invoice", "Date"),
        pgettext("invoice", "Description"),
        pgettext("invoice", "Qty"),
        pgettext("invoice", "Price"),
        pgettext("invoice", "Tax"),
        pgettext("invoice", "Amount"),
    ]
    document.sections = list(_sections(lines, hotel))
    city_tax = sum((line.amount for line in lines if line.kind == LineKind.CITY_TAX), ZERO)
    document.taxes = list(_tax_summary(taxes, city_tax, hotel.currency))
    document.sums = list(_sums(taxes, hotel.currency))


def _add_payments(document: Document, folio: Folio, total: Decimal, currency: str) -> Decimal:
    """Returns what is left to pay."""
    payments = unapplied_payments(folio, currency)
    for payment, amount in payments:
        document.sums.append((_payment_name(payment), invoice_money(-amount, currency), False))
    due = total - sum(amount for _, amount in payments)
    if payments:
        label = pgettext("invoice", "Left on your account") if due < 0 else pgettext("invoice", "Amount due")
        document.sums.append((label, invoice_money(abs(due), currency), True))
    return due


def _payment_name(payment: Payment) -> str:
    """As the money came in, wherever it was moved since."""
    while payment.is_move and payment.source:
        payment = payment.source
    name = _PAYMENT_NAMES[payment.method]
    # An import does not say when a deposit was paid.
    return str(name) if payment.method == Method.CARRIED_OVER else f"{name}, {invoice_day(payment.paid_on)}"


def _sections(lines: Sequence[Line], hotel: Property) -> Iterator[tuple[str, list[list[str]]]]:
    """One for each stay, and one without a heading for charges to a whole group."""
    stay_ids = {line.stay_id for line in lines} - {None}
    stays = Stay.objects.select_related("reservation__guest", "guest", "room").in_bulk(stay_ids)
    by_stay = {pk: list(rows) for pk, rows in groupby(rows_of(lines), lambda row: row.first.stay_id)}
    for stay_id, rows in by_stay.items():
        cells = [_cells(row, hotel) for row in rows]
        if len(by_stay) > 1 and len(rows) > 1:
            subtotal = invoice_amount(sum((row.amount for row in rows), ZERO), hotel.currency)
            cells.append(["", pgettext("invoice", "Subtotal"), "", "", "", subtotal])
        heading = _heading(stays[stay_id]) if stay_id else ""
        yield heading, cells


def _heading(stay: Stay) -> str:
    guest = stay.guest or stay.reservation.guest
    parts = (
        pgettext("invoice", "Room") + f" {stay.room}" if stay.room else "",
        guest.name if guest else "",
        stay.reservation.reference,
        invoice_span(stay.arrival, stay.departure),
    )
    return " · ".join(filter(None, parts))


def _cells(row: BillRow, hotel: Property) -> list[str]:
    return [
        invoice_span(row.first.date, row.last_day),
        _description(row, hotel),
        str(row.quantity or ""),
        "" if row.unit_price is None else invoice_amount(row.unit_price, hotel.currency),
        _tax_rate(row.first),
        invoice_amount(row.amount, hotel.currency),
    ]


def _description(row: BillRow, hotel: Property) -> str:
    what = _charge_name(row.first, hotel)
    if row.quantity:
        return what
    if row.is_share:
        return pgettext("invoice", "{what} (share)").format(what=what)
    if row.first.kind == LineKind.CITY_TAX:
        return pgettext("invoice", "Exempt from: {what}").format(what=what)
    return pgettext("invoice", "Discount on: {what}").format(what=what)


def _charge_name(line: Line, hotel: Property) -> str:
    if line.item == Item.BY_HAND:
        name = _CHARGE_NAMES[line.kind]
        detail = line.text
    else:
        # The name of a room type, a board or an extra, which the hotel translates itself.
        detail = catalogue_of(hotel).translated(line.text, guest_formats.language())
        if line.item in (Item.EXTRA, Item.BOARD) and line.text:
            return detail
        name = _CHARGE_NAMES[line.item]
    return f"{name}, {detail}" if detail else str(name)


def _tax_rate(line: Line) -> str:
    if not line.tax_percent:
        return "–"
    percent = _percent(line.tax_percent)
    return percent if line.tax_included else f"+{percent}"


def _percent(percent: Decimal) -> str:
    return f"{guest_formats.number(percent)}%"


def _tax_summary(taxes: list[TaxRow], city_tax: Decimal, currency: str) -> Iterator[list[str]]:
    yield [
        pgettext("invoice", "Tax rate"),
        pgettext("invoice", "Net"),
        pgettext("invoice", "Tax"),
        pgettext("invoice", "Gross"),
    ]
    for percent, group in groupby(taxes, lambda row: row.tax.percent):
        rows = list(group)
        tax = sum((row.amount for row in rows), ZERO)
        gross = total_of(rows)
        # City tax is among the lines at 0%, and gets a row of its own.
        if not percent:
            gross -= city_tax
        if gross or tax:
            amounts = [invoice_amount(amount, currency) for amount in (gross - tax, tax, gross)]
            yield [_percent(percent), *amounts]
    if city_tax:
        amount = invoice_amount(city_tax, currency)
        yield [pgettext("invoice", "City tax"), amount, "–", amount]


def _sums(taxes: list[TaxRow], currency: str) -> Iterator[tuple[str, str, bool]]:
    added = [row for row in taxes if not row.tax.is_included and row.tax.percent]
    if added:
        subtotal = sum((row.base for row in taxes), ZERO)
        yield pgettext("invoice", "Subtotal"), invoice_money(subtotal, currency), False
    for row in added:
        label = pgettext("invoice", "Plus tax") + f" {_percent(row.tax.percent)}"
        yield label, invoice_money(row.amount, currency), False
    yield pgettext("invoice", "Total"), invoice_money(total_of(taxes), currency), True
