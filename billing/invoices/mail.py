from billing.invoices.document import Document
from billing.invoices.pdf import file_name, render_pdf
from billing.invoices.wording import Wording
from billing.models import Folio, Invoice
from resort_core import outbox
from resort_core.models import Mail, Property, User


def mail_document(*, document: Document, about: Invoice | Folio, to: str, user: User | None) -> Mail:
    say = Wording(document.language, Property.current().currency)
    return outbox.queue(
        to=to,
        subject=f"{document.name} – {document.house}",
        body=say(
            "letter",
            name=document.buyer[0] if document.buyer else "",
            title=document.name,
            hotel=document.house,
        ),
        about=about,
        user=user,
        file_name=file_name(document),
        file=render_pdf(document),
    )
