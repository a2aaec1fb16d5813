"""The seller and the buyer in CII."""

from billing.invoices.party import InvoiceParty
from compliance.e_invoices.formats.cii_elements import ram
from compliance.e_invoices.formats.elements import Element

_LEITWEG_SCHEME = "0204"
# Places that can be chosen as a country, and that the standard's list has under another code.
_COUNTRY_CODES = {
    "AC": "SH",
    "CP": "FR",
    "CQ": "GG",
    "DG": "IO",
    "EA": "ES",
    "IC": "ES",
    "TA": "SH",
    "XK": "1A",
}


def seller_party(seller: InvoiceParty) -> Element | None:
    return ram(
        "SellerTradeParty",
        # Without a VAT number, something else must identify the seller (BR-CO-26).
        ram("ID", "" if seller.vat_number else seller.tax_code),
        ram("Name", seller.name),
        ram(
            "DefinedTradeContact",
            ram("PersonName", seller.name),
            ram("TelephoneUniversalCommunication", ram("CompleteNumber", seller.phone)),
            ram("EmailURIUniversalCommunication", ram("URIID", seller.email)),
        ),
        _address(seller),
        _electronic_address("EM", seller.email),
        _tax_number("VA", seller.vat_number),
        _tax_number("FC", seller.tax_code),
    )


def buyer_party(buyer: InvoiceParty) -> Element | None:
    if buyer.has_leitweg_id:
        electronic_address = _electronic_address(_LEITWEG_SCHEME, buyer.reference)
    else:
        electronic_address = _electronic_address("EM", buyer.email)
    return ram(
        "BuyerTradeParty",
        ram("Name", buyer.name),
        _address(buyer),
        electronic_address,
        _tax_number("VA", buyer.vat_number),
    )


def _address(party: InvoiceParty) -> Element | None:
    return ram(
        "PostalTradeAddress",
        ram("PostcodeCode", party.postcode),
        ram("LineOne", party.street),
        ram("CityName", party.town),
        ram("CountryID", _COUNTRY_CODES.get(party.country, party.country)),
        ram("CountrySubDivisionName", party.province),
    )


def _electronic_address(scheme: str, address: str) -> Element | None:
    return ram("URIUniversalCommunication", ram("URIID", address, schemeID=scheme))


def _tax_number(scheme: str, number: str) -> Element | None:
    return ram("SpecifiedTaxRegistration", ram("ID", number, schemeID=scheme))
