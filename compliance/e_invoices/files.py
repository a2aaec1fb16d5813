"""The files of one invoice, as every page, mail and endpoint gives them out."""

from billing.invoices.document import Document
from billing.invoices.mail import NamedFile, printed_pdf
from billing.models import Invoice
from compliance.e_invoices.e_invoice import EInvoice, e_invoice_of
from compliance.e_invoices.formats.cii import factur_x_xml, xrechnung_xml
from compliance.e_invoices.preparation import cannot_be_made
from compliance.e_invoices.requirements import Format
from resort_core.models import Property
from resort_core.refusals import Refusal


def invoice_pdf(invoice: Invoice, hotel: Property) -> NamedFile:
    return pdf_of(e_invoice_of(invoice, hotel))


def pdf_of(e_invoice: EInvoice) -> NamedFile:
    """The Factur-X one where that can be made. Its pages are the same either way."""
    document = Document.of(e_invoice.invoice)
    printed = printed_pdf(document)
    if not e_invoice.has(Format.FACTUR_X):
        return printed
    # Most processes never need pypdf.
    from compliance.e_invoices.formats.factur_x_pdf import factur_x_pdf

    data = factur_x_pdf(
        printed.data,
        xml_of(e_invoice, Format.FACTUR_X).data,
        title=document.name,
        author=document.hotel,
        issued_on=e_invoice.invoice.issued_on,
    )
    return NamedFile(printed.name, data)


def xml_of(e_invoice: EInvoice, format: Format) -> NamedFile:
    if format not in e_invoice.formats:
        raise Refusal("format_not_issued", "This property issues no {format}.", format=format.label)
    if not e_invoice.has(format):
        raise cannot_be_made(e_invoice.state(format))
    if format is Format.FATTURAPA:
        assert e_invoice.file
        return NamedFile(e_invoice.file.name, e_invoice.file.xml.encode())
    write = xrechnung_xml if format is Format.XRECHNUNG else factur_x_xml
    return NamedFile(f"{e_invoice.invoice.number}-{format}.xml", write(e_invoice.particulars(format)))
