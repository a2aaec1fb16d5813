"""The demo's e-invoices. The addresses and tax codes that complete their recipients are invented."""

from stdnum.it import codicefiscale

from billing.invoices.party import InvoiceParty
from billing.models import Invoice
from compliance.e_invoices.e_invoice import e_invoices_of, filled_in
from compliance.e_invoices.preparation import complete_recipient, prepare_e_invoices
from compliance.e_invoices.requirements import standards_of
from resort_core.models import Property, User

# Z999 is the code of no birthplace, so this is nobody's.
_NOBODY = "SMPPRV80A01Z999"


def make_e_invoices(hotel: Property, user: User) -> None:
    """The last recipient who lacks details is left to complete, and today's files are left to make."""
    if not standards_of(hotel):
        return
    lacking = [
        each
        for each in e_invoices_of(Invoice.objects.defer("content"), hotel)
        if each.main_state.is_wanting and each.main_state.gaps.buyer
    ]
    for each in lacking[:-1]:
        complete_recipient(invoice=each.invoice, buyer=_completed(each.buyer, hotel), user=user)
    earlier = Invoice.objects.filter(issued_on__lt=hotel.business_date)
    prepare_e_invoices(invoices=earlier, hotel=hotel, user=user)


def _completed(buyer: InvoiceParty, hotel: Property) -> InvoiceParty:
    country = buyer.country or hotel.country
    invented = InvoiceParty(
        name=buyer.name, street="Example Road 1", postcode="00000", town="Exampleton", country=country
    )
    if country == "IT":
        invented.tax_code = _NOBODY + codicefiscale.calc_check_digit(_NOBODY)
    return filled_in(buyer, invented)
