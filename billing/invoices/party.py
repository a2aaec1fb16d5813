"""The seller or the buyer of an invoice, as data."""

from decimal import Decimal
from typing import Any

import msgspec
from django.utils.translation import pgettext
from stdnum.de import leitweg

from billing.invoices.document import lines_in, tax_number_line
from billing.models import BillingSettings
from reservations.invoice_details import has_e_invoices
from reservations.invoice_details.postal_address import Address, split_address
from reservations.invoice_details.tax_numbers import compact, sorted_numbers
from resort_core.duties import Duty
from resort_core.guest_formats import invoice_money
from resort_core.models import Property


class InvoiceParty(msgspec.Struct, kw_only=True):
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

    # The rest is only of an Italian seller. FatturaPA's code, such as RF01.
    tax_regime: str = ""
    # The entry in the company register: the two letters of its province, and its number.
    rea_office: str = ""
    rea_number: str = ""
    share_capital: Decimal | None = None
    # FatturaPA's SU for one, and SM for several.
    shareholders: str = ""
    is_in_liquidation: bool = False

    @property
    def is_business(self) -> bool:
        return not self.surname

    @property
    def has_leitweg_id(self) -> bool:
        """A German public body has one, and takes only XRechnung."""
        return bool(leitweg.is_valid(self.reference))


def party_at(address: Address, *, vat_number: str, **details: Any) -> InvoiceParty:
    """With its street on one line, and its VAT number as an e-invoice has it."""
    number = compact(vat_number)
    # Only a number of a country that python-stdnum does not know can lack its prefix.
    if number[:1].isdigit():
        number = address.country + number
    street = ", ".join(lines_in(address.street))
    return InvoiceParty(**address._replace(street=street)._asdict(), vat_number=number, **details)


def number_lines(*, vat_number: str, tax_code: str, tax_number: str) -> list[str]:
    """In the active language."""
    return lines_in(
        labelled(pgettext("invoice", "VAT number"), vat_number),
        labelled(pgettext("invoice", "Tax code"), tax_code),
        tax_number_line(tax_number),
    )


def labelled(label: str, value: str) -> str:
    return f"{label} {value}" if value else ""


def seller_of(settings: BillingSettings, hotel: Property) -> InvoiceParty:
    numbers = sorted_numbers(settings.tax_number, settings.tax_code, hotel.country)
    seller = party_at(
        split_address(settings.address, hotel.country),
        name=settings.legal_name,
        vat_number=numbers["vat_number"],
        tax_code=numbers["tax_code"],
        email=settings.email,
        phone=settings.phone,
    )
    if hotel.has(Duty.FATTURAPA):
        seller.tax_regime = settings.tax_regime
        seller.rea_office, _, seller.rea_number = settings.rea.partition("-")
        seller.share_capital = settings.share_capital
        seller.shareholders = settings.shareholders
        seller.is_in_liquidation = settings.is_in_liquidation
    return seller


def seller_lines(settings: BillingSettings, hotel: Property) -> list[str]:
    """As an invoice prints them, in the active language."""
    numbers = [tax_number_line(settings.tax_number)]
    if has_e_invoices(hotel):
        numbers = number_lines(**sorted_numbers(settings.tax_number, settings.tax_code, hotel.country))
    register = _register_lines(settings, hotel.currency) if hotel.has(Duty.FATTURAPA) else []
    return lines_in(
        settings.legal_name, settings.address, *numbers, *register, settings.email, settings.phone
    )


def _register_lines(settings: BillingSettings, currency: str) -> list[str]:
    """These are terms of Italian company law, and are not translated."""
    capital = invoice_money(settings.share_capital, currency) if settings.share_capital else ""
    return [
        labelled("REA", settings.rea),
        labelled("Capitale sociale", capital),
        "Socio unico" if settings.shareholders == settings.Shareholders.ONE else "",
        "In liquidazione" if settings.is_in_liquidation else "",
    ]
