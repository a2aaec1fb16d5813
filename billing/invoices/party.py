"""The seller or the buyer of an invoice, as data."""

import msgspec

from billing.models import BillingSettings
from resort_core.models import Property


class Party(msgspec.Struct, kw_only=True):
    name: str
    # Of a private person. A business has neither.
    given_names: str = ""
    surname: str = ""
    street: str = ""
    postcode: str = ""
    town: str = ""
    # The two letters of an Italian province.
    province: str = ""
    country: str = ""
    # With its country's prefix, and without spaces.
    vat_number: str = ""
    # Italy's codice fiscale, or the Steuernummer.
    tax_code: str = ""
    email: str = ""
    phone: str = ""
    # Where Italy's exchange system delivers to.
    recipient_code: str = ""
    pec: str = ""
    # The buyer's own, such as a Leitweg-ID or an order number.
    reference: str = ""


def seller_of(settings: BillingSettings, hotel: Property) -> Party:
    return Party(name=settings.legal_name, country=hotel.country, email=settings.email, phone=settings.phone)
