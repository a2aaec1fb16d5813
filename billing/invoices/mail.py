"""Mailing an invoice, a credit note or a pro forma as a file."""

from typing import NamedTuple

from django.utils import translation
from django.utils.translation import pgettext

from billing.invoices.document import Document
from billing.invoices.pdf import file_name, render_pdf
from billing.models import Folio, Invoice
from resort_core.mail import outbox
from resort_core.models import Mail, User


class NamedFile(NamedTuple):
    name: str
    data: bytes


def printed_pdf(document: Document) -> NamedFile:
    return NamedFile(file_name(document), render_pdf(document))


def mail_document(
    *, document: Document, about: Invoice | Folio, to: str, user: User | None, file: NamedFile | None = None
) -> Mail:
    """Without a file, such as an e-invoice, it attaches the printed PDF."""
    file = file or printed_pdf(document)
    with translation.override(document.language):
        letter = pgettext(
            "invoice", "Dear {name},\n\nPlease find attached: {title}.\n\nKind regards\n{hotel}"
        )
    name = document.buyer[0] if document.buyer else ""
    return outbox.queue(
        to=to,
        subject=f"{document.name} – {document.hotel}",
        body=letter.format(name=name, title=document.name, hotel=document.hotel),
        about=about,
        user=user,
        file_name=file.name,
        file=file.data,
    )
