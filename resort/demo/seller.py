"""The demo's business, as its invoices name it. The numbers are invented, with right check digits."""

from billing.models import BillingSettings
from resort_core.models import Property

# No bank has a code of zeros, so whoever scans a payment code can send no money.
_BY_COUNTRY = {
    "IT": {
        "address": "Via Esempio 1\n39012 Merano (BZ)",
        "tax_number": "IT00000010215",
        "tax_code": "00000010215",
        "rea": "BZ-000001",
        "iban": "IT78X0000000000000000000000",
        "phone": "+39 0473 000000",
    },
    "AT": {
        "address": "Beispielweg 10\n6100 Seefeld in Tirol",
        "tax_number": "ATU00000015",
        "iban": "AT180000000000000000",
        "phone": "+43 5212 00000",
    },
    "DE": {
        "address": "Musterweg 10\n82467 Garmisch-Partenkirchen",
        "tax_number": "DE100000016",
        "iban": "DE36000000000000000000",
        "phone": "+49 8821 000000",
    },
}
_ELSEWHERE = {
    "address": "1 Example Road\n00000 Exampleton",
    "bank_details": "Example Bank, IBAN XX00 0000 0000 0000 0000",
}


def install_invoice_settings(hotel: Property) -> None:
    BillingSettings.objects.create(
        legal_name=f"{hotel.name} (simulated)",
        email="desk@example.com",
        footer="A demo. This business and its invoices are simulated.",
        **_BY_COUNTRY.get(hotel.country, _ELSEWHERE),
    )
