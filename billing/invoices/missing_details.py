"""What a party still lacks for an e-invoice, and where the law asks for one."""

from collections.abc import Sequence
from enum import StrEnum

from django.utils.text import get_text_list

from billing.invoices.party import InvoiceParty
from resort_core.duties import Duty
from resort_core.models import Property


class Standard(StrEnum):
    FATTURAPA = "FatturaPA"
    FACTUR_X = "Factur-X"
    XRECHNUNG = "XRechnung"


# By the names of `InvoiceParty` and of the forms' fields, in the order in which they are listed.
_LABELS = {
    "name": "name",
    "given_names": "given names",
    "street": "street",
    "postcode": "postcode",
    "town": "town",
    "country": "country",
    "vat_number": "VAT number",
    "tax_code": "tax code",
    "email": "e-mail address",
    "phone": "phone number",
    "reference": "buyer reference",
}


def missing_details(party: InvoiceParty, standard: Standard, *, is_seller: bool = False) -> list[str]:
    """The names of the fields that it needs and has empty."""
    needed = _of_seller(party, standard) if is_seller else _of_buyer(party, standard)
    needed |= {"name", "country"}
    return [name for name in _LABELS if name in needed and not getattr(party, name)]


def in_words(missing: Sequence[str]) -> str:
    """Such as "street, town and tax code"."""
    return str(get_text_list([_LABELS[name] for name in missing], "and"))


def compulsory_standard(buyer: InvoiceParty, hotel: Property) -> Standard | None:
    """None where a printed invoice will do."""
    if hotel.has(Duty.FATTURAPA):
        return Standard.FATTURAPA
    is_domestic = hotel.country == "DE" and buyer.country in ("DE", "")
    if hotel.has(Duty.FACTUR_X) and is_domestic and buyer.is_business:
        return Standard.XRECHNUNG if buyer.has_leitweg_id else Standard.FACTUR_X
    return None


def _of_seller(seller: InvoiceParty, standard: Standard) -> set[str]:
    needed = {"street", "postcode", "town"}
    if standard == Standard.FATTURAPA or not seller.tax_code:
        needed.add("vat_number")
    if standard == Standard.XRECHNUNG:
        needed |= {"email", "phone"}
    return needed


def _of_buyer(buyer: InvoiceParty, standard: Standard) -> set[str]:
    if standard == Standard.XRECHNUNG:
        return {"street", "postcode", "town", "email", "reference"}
    if standard == Standard.FACTUR_X:
        return {"street", "town"} if buyer.is_business else set()
    needed = {"street", "town"} if buyer.is_business else {"street", "town", "given_names"}
    # FatturaPA has fillers for a foreign postcode and tax number.
    if buyer.country == "IT":
        needed |= {"postcode", "tax_code" if buyer.tax_code or not buyer.is_business else "vat_number"}
    return needed
