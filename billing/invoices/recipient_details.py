"""Issuing an invoice to a recipient whom a clerk has looked over, and keeping the corrections."""

from collections.abc import Callable

from billing.invoices.missing_details import compulsory_standard, in_words, missing_details
from billing.invoices.party import InvoiceParty, seller_of
from billing.invoices.recipient import Buyer
from billing.models import BillingSettings, Folio, Invoice
from reservations.lock import locked_hotel
from reservations.models import Company, Guest
from reservations.profiles import update_profile
from resort_core.consequence_warnings import ask_first
from resort_core.duties import Duty
from resort_core.models import Property, User
from resort_core.phrases import Phrase


def issue_to_recipient(
    *,
    issue: Callable[..., Invoice],
    folio: Folio,
    buyer: Buyer,
    keep: bool,
    accepted: str | None,
    user: User | None,
) -> Invoice:
    """`issue` is the action for the kind of invoice. With `keep`, the details go into the payer's profile.

    Asks first if a compulsory e-invoice lacks details.
    """
    with locked_hotel():
        hotel = Property.current()
        invoice = issue(folio=folio, buyer=buyer, user=user)
        consequences = _e_invoice_warnings(buyer.party(), hotel)
        profile = folio.payer if keep else None
        if profile and profile.name not in ("", buyer.name):
            consequences.append(
                Phrase("The profile of {old} is renamed to {new}.", old=profile.name, new=buyer.name)
            )
        ask_first(consequences, accepted=accepted)
        if profile:
            update_profile(profile, _for_profile(buyer, profile, hotel), user=user)
        return invoice


def lacking_for_e_invoice(buyer: InvoiceParty, hotel: Property) -> str:
    """In words. Empty if nothing is lacking, or no e-invoice is compulsory."""
    standard = compulsory_standard(buyer, hotel)
    return in_words(missing_details(buyer, standard)) if standard else ""


def _e_invoice_warnings(buyer: InvoiceParty, hotel: Property) -> list[Phrase]:
    standard = compulsory_standard(buyer, hotel)
    if standard is None:
        return []
    warnings = []
    if lacking := lacking_for_e_invoice(buyer, hotel):
        warnings.append(
            Phrase(
                "The e-invoice cannot be made without the recipient's {details}. "
                "Enter that here, or later on the invoice's page, where it goes into the e-invoice alone.",
                details=lacking,
            )
        )
    seller = seller_of(BillingSettings.current(), hotel)
    if missing := missing_details(seller, standard, is_seller=True):
        warnings.append(
            Phrase(
                "The e-invoice needs the property's own {details}. "
                "A manager enters that under Set-up, Invoices.",
                details=in_words(missing),
            )
        )
    return warnings


def _for_profile(buyer: Buyer, payer: Guest | Company, hotel: Property) -> dict[str, str]:
    """Only what the form asks for, so that nothing else is emptied."""
    names = ["name", "address", "country"]
    is_italian = hotel.has(Duty.FATTURAPA) and buyer.country in ("IT", "")
    if is_italian:
        names.append("pec")
    if is_italian or isinstance(payer, Company):
        names.append("tax_code")
    if isinstance(payer, Guest):
        return {name: getattr(buyer, name) for name in [*names, "surname"]}
    names.append("reference")
    if is_italian:
        names.append("recipient_code")
    if hotel.has(Duty.FACTUR_X):
        names.append("email")
    values = {name: getattr(buyer, name) for name in names}
    return values | {"tax_number": buyer.vat_number or buyer.tax_number}
