"""The pro forma: the whole stay as its invoice will show it, without a number."""

from collections.abc import Sequence

from billing.folios import uninvoiced_lines
from billing.invoices.contents import invoice_contents
from billing.invoices.document import Document
from billing.invoices.drafts import invoice_draft
from billing.invoices.recipient import Buyer
from billing.models import BillingSettings, Folio, Invoice, Line
from resort_core.models import Property


def pro_forma(folio: Folio, to_come: Sequence[Line], hotel: Property) -> Document:
    """What the invoice will say, with the charges that are still to come. It has no number."""
    settings = BillingSettings.current()
    contents = invoice_contents(folio, [*uninvoiced_lines(folio), *to_come], hotel.currency)
    unnumbered = Invoice(folio=folio, issued_on=hotel.business_date, due_on=hotel.business_date)
    return invoice_draft(unnumbered, contents, Buyer.of(folio, settings), settings, hotel).document
