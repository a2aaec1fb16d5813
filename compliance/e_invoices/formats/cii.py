"""The European invoice, EN 16931, in its CII syntax: the XML inside Factur-X, and XRechnung.

The comments give the standard's names of fields (BT), groups (BG) and rules (BR).
"""

from datetime import date
from decimal import Decimal

from django.utils import translation
from django.utils.translation import pgettext
from lxml import etree

from billing.invoices.particulars import InvoiceKind, Particulars
from billing.models import LineKind
from compliance.e_invoices.formats.cii_elements import NAMESPACES, day, ram, rsm
from compliance.e_invoices.formats.cii_parties import buyer_party, seller_party
from compliance.e_invoices.formats.elements import Element, document, two_places
from compliance.e_invoices.formats.net_lines import NetInvoice, NetLine, RateGroup, Untaxed, earlier_invoices
from reservations.pricing.quote import ZERO
from resort_core.text import plain_number

_EN_16931 = "urn:cen.eu:en16931:2017"
_XRECHNUNG = f"{_EN_16931}#compliant#urn:xeinkauf.de:kosit:xrechnung_3.0"
_BILLING_PROCESS = "urn:fdc:peppol.eu:2017:poacc:billing:01:1.0"
_TYPES = {InvoiceKind.INVOICE: "380", InvoiceKind.ADVANCE: "386", InvoiceKind.CREDIT_NOTE: "381"}
# XRechnung has no prepayment invoice (BR-DE-17), so an advance is a partial invoice.
_XRECHNUNG_TYPES = _TYPES | {InvoiceKind.ADVANCE: "326"}
_SEPA_TRANSFER = "58"
_MEANS_NOT_DEFINED = "1"


def factur_x_xml(invoice: Particulars) -> bytes:
    return _cii(invoice, profile=_EN_16931, process="", type_code=_TYPES[invoice.kind])


def xrechnung_xml(invoice: Particulars) -> bytes:
    type_code = _XRECHNUNG_TYPES[invoice.kind]
    return _cii(invoice, profile=_XRECHNUNG, process=_BILLING_PROCESS, type_code=type_code)


def _cii(invoice: Particulars, *, profile: str, process: str, type_code: str) -> bytes:
    amounts = NetInvoice(invoice)
    with translation.override(invoice.language):
        settlement = _settlement(invoice, amounts)
    return document(
        etree.Element(f"{{{NAMESPACES['rsm']}}}CrossIndustryInvoice", nsmap=NAMESPACES),
        rsm(
            "ExchangedDocumentContext",
            ram("BusinessProcessSpecifiedDocumentContextParameter", ram("ID", process)),
            ram("GuidelineSpecifiedDocumentContextParameter", ram("ID", profile)),
        ),
        rsm(
            "ExchangedDocument",
            ram("ID", invoice.number),
            ram("TypeCode", type_code),
            ram("IssueDateTime", day(invoice.issued_on)),
            ram("IncludedNote", ram("Content", invoice.booking)),
            ram("IncludedNote", ram("Content", invoice.reason)),
        ),
        rsm(
            "SupplyChainTradeTransaction",
            *(_line(number, line) for number, line in enumerate(amounts.lines, start=1)),
            ram(
                "ApplicableHeaderTradeAgreement",
                ram("BuyerReference", invoice.buyer.reference),
                seller_party(invoice.seller),
                buyer_party(invoice.buyer),
            ),
            _delivery(invoice),
            settlement,
        ),
    )


def _line(number: int, line: NetLine) -> Element | None:
    row = line.row
    # The header has room for only one earlier invoice, so each deduction names its own.
    note = f"{row.deducts.number}, {row.deducts.issued_on}" if row.deducts else row.heading
    # No price is below zero (BR-27), so the quantity has the sign.
    quantity = -line.quantity if line.net < 0 else line.quantity
    unit = "DAY" if row.kind == LineKind.LODGING and row.quantity else "C62"
    return ram(
        "IncludedSupplyChainTradeLineItem",
        ram(
            "AssociatedDocumentLineDocument",
            ram("LineID", str(number)),
            ram("IncludedNote", ram("Content", note)),
        ),
        ram("SpecifiedTradeProduct", ram("Name", row.text)),
        ram(
            "SpecifiedLineTradeAgreement",
            ram("NetPriceProductTradePrice", ram("ChargeAmount", f"{abs(line.price):f}")),
        ),
        ram("SpecifiedLineTradeDelivery", ram("BilledQuantity", str(quantity), unitCode=unit)),
        ram(
            "SpecifiedLineTradeSettlement",
            ram(
                "ApplicableTradeTax",
                ram("TypeCode", "VAT"),
                _category(row.percent),
                ram("RateApplicablePercent", plain_number(row.percent)),
            ),
            None if row.deducts else _period(row.first_day, row.last_day),
            ram("SpecifiedTradeSettlementLineMonetarySummation", _amount("LineTotalAmount", line.net)),
        ),
    )


def _delivery(invoice: Particulars) -> Element | None:
    """The schema wants this element, even where nothing is delivered yet."""
    if invoice.kind is InvoiceKind.ADVANCE:
        return etree.Element(f"{{{NAMESPACES['ram']}}}ApplicableHeaderTradeDelivery")
    delivered = ram("OccurrenceDateTime", day(max(_days_of_service(invoice))))
    return ram("ApplicableHeaderTradeDelivery", ram("ActualDeliverySupplyChainEvent", delivered))


def _settlement(invoice: Particulars, amounts: NetInvoice) -> Element | None:
    days = _days_of_service(invoice)
    net = sum((group.net for group in amounts.groups), ZERO)
    tax = sum((group.tax for group in amounts.groups), ZERO)
    paid = amounts.total - amounts.due
    return ram(
        "ApplicableHeaderTradeSettlement",
        ram("PaymentReference", invoice.number),
        ram("InvoiceCurrencyCode", invoice.currency),
        _payment_means(invoice),
        *map(_breakdown, amounts.groups),
        _period(min(days), max(days)),
        ram("SpecifiedTradePaymentTerms", ram("DueDateDateTime", day(invoice.due_on))),
        ram(
            "SpecifiedTradeSettlementHeaderMonetarySummation",
            _amount("LineTotalAmount", net),
            _amount("TaxBasisTotalAmount", net),
            _amount("TaxTotalAmount", tax, currencyID=invoice.currency),
            _amount("GrandTotalAmount", amounts.total),
            _amount("TotalPrepaidAmount", paid) if paid else None,
            _amount("DuePayableAmount", amounts.due),
        ),
        *(
            ram(
                "InvoiceReferencedDocument",
                ram("IssuerAssignedID", earlier.number),
                ram("FormattedIssueDateTime", day(earlier.issued_on, prefix="qdt")),
            )
            for earlier in earlier_invoices(invoice)[:1]
        ),
    )


def _payment_means(invoice: Particulars) -> Element | None:
    """The account is named only where the buyer has something to pay into it."""
    if invoice.kind is InvoiceKind.CREDIT_NOTE or invoice.due <= 0 or not invoice.iban:
        return ram("SpecifiedTradeSettlementPaymentMeans", ram("TypeCode", _MEANS_NOT_DEFINED))
    return ram(
        "SpecifiedTradeSettlementPaymentMeans",
        ram("TypeCode", _SEPA_TRANSFER),
        ram("PayeePartyCreditorFinancialAccount", ram("IBANID", invoice.iban)),
        ram("PayeeSpecifiedCreditorFinancialInstitution", ram("BICID", invoice.bic)),
    )


def _breakdown(group: RateGroup) -> Element | None:
    """The tax is the journal's. With gross prices it can be a cent off the net times the rate."""
    reasons = {
        Untaxed.CITY_TAX: pgettext("invoice", "City tax is collected for the town, and is outside VAT."),
        Untaxed.DAMAGES: pgettext("invoice", "Damages are outside VAT."),
        Untaxed.OTHER: pgettext("invoice", "No VAT is charged."),
    }
    # There is only one exempt group (BR-E-01), so it gives all reasons.
    causes = {line.untaxed for line in group.lines}
    reason = " ".join(text for cause, text in reasons.items() if cause in causes)
    return ram(
        "ApplicableTradeTax",
        _amount("CalculatedAmount", group.tax),
        ram("TypeCode", "VAT"),
        ram("ExemptionReason", reason),
        _amount("BasisAmount", group.net),
        _category(group.percent),
        ram("RateApplicablePercent", plain_number(group.percent)),
    )


def _category(percent: Decimal) -> Element | None:
    """Standard or exempt. "Outside VAT" cannot stand beside a taxed line (BR-O-11)."""
    return ram("CategoryCode", "S" if percent else "E")


def _days_of_service(invoice: Particulars) -> list[date]:
    rows = [row for row in invoice.rows if not row.deducts] or invoice.rows
    return [each for row in rows for each in (row.first_day, row.last_day)]


def _period(first: date, last: date) -> Element | None:
    return ram("BillingSpecifiedPeriod", ram("StartDateTime", day(first)), ram("EndDateTime", day(last)))


def _amount(name: str, amount: Decimal, **attributes: str) -> Element | None:
    return ram(name, two_places(amount), **attributes)
