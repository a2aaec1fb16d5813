"""The formats that a property issues, and what each must know of an invoice."""

import re
from typing import NamedTuple

from django.db import models
from stdnum.it import codicefiscale, iva

from billing.invoices.particulars import Particulars
from billing.invoices.party import Party
from compliance.e_invoices.formats.cii_parties import has_leitweg_id
from resort_core.duties import Duty
from resort_core.models import Property

# The exchange system takes 5 MB and 9,999 lines.
_MOST_FATTURAPA_ROWS = 5000


class Format(models.TextChoices):
    FACTUR_X = "factur-x", "Factur-X / ZUGFeRD"
    XRECHNUNG = "xrechnung", "XRechnung"
    FATTURAPA = "fatturapa", "FatturaPA"


def formats_of(hotel: Property) -> list[Format]:
    if hotel.has(Duty.FATTURAPA):
        return [Format.FATTURAPA]
    return [Format.FACTUR_X, Format.XRECHNUNG] if hotel.has(Duty.FACTUR_X) else []


class Gaps(NamedTuple):
    """The names of the details that are lacking, or not in the form that the format takes."""

    seller: list[str]
    buyer: list[str]
    # What no entry can mend.
    obstacle: str = ""

    def __bool__(self) -> bool:
        return any(self)

    def __str__(self) -> str:
        parties = {"hotel": self.seller, "recipient": self.buyer}
        lacking = [f"the {party}'s {', '.join(names)}" for party, names in parties.items() if names]
        return self.obstacle or f"It lacks {'; and '.join(lacking)}."


def gaps_in(invoice: Particulars, format: Format) -> Gaps:
    buyer = _buyer_gaps(invoice.buyer, format)
    return Gaps(seller_gaps(invoice.seller, format), buyer, _obstacle(invoice, format))


def seller_gaps(seller: Party, format: Format) -> list[str]:
    has = _address(seller, needs_postcode=True)
    if format is Format.FATTURAPA:
        has["VAT number"] = seller.vat_number.startswith("IT") and iva.is_valid(seller.vat_number)
        has["valid tax code"] = not seller.tax_code or codicefiscale.is_valid(seller.tax_code)
    else:
        has["VAT number or tax number"] = seller.vat_number or seller.tax_code
    if format is Format.XRECHNUNG:
        has["phone"] = len(re.findall("[0-9]", seller.phone)) >= 3
        has["e-mail address"] = seller.email
    return _lacking(has)


def _buyer_gaps(buyer: Party, format: Format) -> list[str]:
    has = _address(buyer, needs_postcode=format is Format.XRECHNUNG)
    if format is Format.XRECHNUNG:
        has["Leitweg-ID or other reference"] = buyer.reference
        has["e-mail address"] = buyer.email or has_leitweg_id(buyer)
    if format is Format.FATTURAPA and buyer.country == "IT":
        has["tax code or VAT number"] = buyer.vat_number or codicefiscale.is_valid(buyer.tax_code)
    return _lacking(has)


def _address(party: Party, *, needs_postcode: bool) -> dict[str, object]:
    if party.country == "IT":
        has_postcode = bool(re.fullmatch("[0-9]{5}", party.postcode))
    else:
        # Some countries have none.
        has_postcode = bool(party.postcode) or not needs_postcode
    return {"street": party.street, "postcode": has_postcode, "town": party.town, "country": party.country}


def _lacking(has: dict[str, object]) -> list[str]:
    return [name for name, is_there in has.items() if not is_there]


def _obstacle(invoice: Particulars, format: Format) -> str:
    if invoice.currency != "EUR":
        return "E-invoices are made only in euros."
    if format is not Format.FATTURAPA:
        return ""
    if any(row.percent * 100 % 1 for row in invoice.rows):
        return "FatturaPA takes no tax rate with more than two decimals."
    if len(invoice.rows) > _MOST_FATTURAPA_ROWS:
        return f"A FatturaPA can have at most {_MOST_FATTURAPA_ROWS:,} rows."
    return ""
