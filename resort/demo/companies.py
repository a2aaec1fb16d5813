"""What an e-invoice needs of the demo's companies. It is invented, with the right check digits."""

from reservations.invoice_details import has_e_invoices
from reservations.models import Company
from reservations.profiles import update_profile
from resort_core.models import Property, User

_ITALIAN = {"country": "IT", "address": "Via Esempio 2\n39100 Bolzano (BZ)", "tax_number": "IT00000020214"}
_AUSTRIAN = {"country": "AT", "address": "Beispielweg 1\n6020 Innsbruck", "tax_number": "ATU00000024"}
_GERMAN = {"country": "DE", "address": "Musterweg 3\n80331 München", "tax_number": "DE100000024"}
_AT_HOME = {
    "IT": _ITALIAN | {"recipient_code": "DEMO000", "pec": "tours@pec.example.com"},
    "AT": _AUSTRIAN | {"address": "Mustergasse 2\n5020 Salzburg", "tax_number": "ATU00000033"},
    "DE": _GERMAN,
}
_DUTCH = {"country": "NL", "address": "Voorbeeldstraat 4\n1011 AB Amsterdam", "tax_number": "NL000000024B01"}


def give_companies_invoice_details(user: User) -> None:
    """The travel agent is of the hotel's own country, the company is Austrian and the portal Dutch."""
    hotel = Property.current()
    if not has_e_invoices(hotel):
        return
    by_kind: dict[str, dict[str, str]] = {
        Company.Kind.AGENT: _AT_HOME[hotel.country] | {"reference": "Order 4711"},
        Company.Kind.COMPANY: _AUSTRIAN | {"reference": "Cost centre 12"},
        Company.Kind.PORTAL: _DUTCH,
    }
    for company in Company.objects.all():
        update_profile(company, by_kind[company.kind], user=user)
