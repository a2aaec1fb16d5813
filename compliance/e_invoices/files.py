"""The files of one invoice, as every page, mail and endpoint gives them out."""

from io import BytesIO

from django.http import FileResponse

from billing.invoices.mail import NamedFile, printed_pdf
from billing.invoices.missing_details import Standard
from billing.models import Invoice
from compliance.e_invoices.e_invoice import EInvoice, e_invoice_of
from compliance.e_invoices.formats.cii import factur_x_xml, xrechnung_xml
from compliance.e_invoices.preparation import cannot_be_made
from compliance.models.e_invoices import FatturaPaFile
from resort_core.models import Property
from resort_core.refusals import Refusal


def invoice_pdf(invoice: Invoice, hotel: Property) -> NamedFile:
    return pdf_of(e_invoice_of(invoice, hotel))


def pdf_of(e_invoice: EInvoice) -> NamedFile:
    """The Factur-X one where that can be made. Its pages are the same either way."""
    document = e_invoice.document
    printed = printed_pdf(document)
    if not e_invoice.has(Standard.FACTUR_X):
        return printed
    # Most processes never need pypdf.
    from compliance.e_invoices.formats.factur_x_pdf import factur_x_pdf

    data = factur_x_pdf(
        printed.data,
        xml_of(e_invoice, Standard.FACTUR_X).data,
        title=document.name,
        author=document.hotel,
        issued_on=e_invoice.invoice.issued_on,
    )
    return NamedFile(printed.name, data)


def xml_of(e_invoice: EInvoice, standard: Standard) -> NamedFile:
    if standard not in e_invoice.standards:
        raise Refusal("standard_not_issued", "This property issues no {standard}.", standard=standard)
    if not e_invoice.has(standard):
        raise cannot_be_made(e_invoice.state(standard))
    if standard is Standard.FATTURAPA:
        assert e_invoice.file
        return stored_file(e_invoice.file)
    write = xrechnung_xml if standard is Standard.XRECHNUNG else factur_x_xml
    return NamedFile(
        f"{e_invoice.invoice.number}-{standard.lower()}.xml", write(e_invoice.particulars(standard))
    )


def stored_file(file: FatturaPaFile) -> NamedFile:
    return NamedFile(file.name, file.xml.encode())


def file_response(file: NamedFile) -> FileResponse:
    """A PDF opens in the browser, and XML is saved."""
    if file.name.endswith(".pdf"):
        return FileResponse(BytesIO(file.data), filename=file.name)
    return FileResponse(
        BytesIO(file.data), filename=file.name, as_attachment=True, content_type="application/xml"
    )
