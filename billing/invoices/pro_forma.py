"""The pro forma: the whole stay as its invoice will show it, without a number."""

from collections.abc import Sequence

from billing.folios import uninvoiced_lines
from billing.invoices.document import Document
from billing.invoices.recipient import Buyer
from billing.invoices.wording_and_language import invoice_document
from billing.models import BillingSettings, Folio, Line
from resort_core.models import Property


def pro_forma(folio: Folio, to_come: Sequence[Line], hotel: Property) -> Document:
    """What the invoice will say, with the charges that are still to come. It has no number."""
    settings = BillingSettings.current()
    lines = [*uninvoiced_lines(folio), *to_come]
    return invoice_document(folio, lines, Buyer.of(folio, settings), settings, hotel, None)
