from billing.models.days import Entry, NightAudit
from billing.models.folios import DepositRequest, Folio, Part
from billing.models.invoices import Invoice, InvoiceCounter, InvoiceTax
from billing.models.lines import Item, Kind, Line, Posting
from billing.models.payments import Method, Payment, Shift
from billing.models.setup import BillingSettings

__all__ = [
    "BillingSettings",
    "DepositRequest",
    "Entry",
    "Folio",
    "Invoice",
    "InvoiceCounter",
    "InvoiceTax",
    "Item",
    "Kind",
    "Line",
    "Method",
    "NightAudit",
    "Part",
    "Payment",
    "Posting",
    "Shift",
]
