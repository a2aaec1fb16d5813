"""What the page's script needs to carry details over, and to show and mark the required fields."""

from typing import Any

from reservations.models import IdentityDocument
from reservations.occupants.person import Detail, Person
from reservations.occupants.required_details import registers_guests, required_details
from resort.desk.occupants.forms import CARRIED_OVER, LIKE_CITIZENSHIP, RESIDENCE
from resort_core.countries import country_names, country_spellings
from resort_core.models import Property

# It stands for every value that the rules do not name.
ANY_OTHER = "*"
_COUNTRIES = ("", "IT", "AT", "DE", ANY_OTHER)
# Each requires further details by itself, whatever the others are.
_DECIDING = {
    Detail.CITIZENSHIP: _COUNTRIES,
    Detail.BIRTH_COUNTRY: _COUNTRIES,
    Detail.COUNTRY: _COUNTRIES,
    Detail.DOCUMENT_ISSUING_COUNTRY: _COUNTRIES,
    Detail.DOCUMENT_KIND: (IdentityDocument.Kind.OTHER, ANY_OTHER),
}


def field_rules(hotel: Property) -> dict[str, Any]:
    usual = [Detail.SURNAME, Detail.GIVEN_NAMES, Detail.BORN_ON]
    if not registers_guests(hotel):
        usual += [Detail.CITIZENSHIP, Detail.DOCUMENT_NUMBER]
    return {
        "usual": usual,
        "residence": RESIDENCE,
        "carriedOver": CARRIED_OVER,
        "likeCitizenship": LIKE_CITIZENSHIP,
        "head": required_by_value(hotel, is_head=True),
        "member": required_by_value(hotel, is_head=False),
        "countryNames": country_names(),
        "countrySpellings": country_spellings(),
    }


def required_by_value(hotel: Property, *, is_head: bool) -> dict[str, dict[str, list[Detail]]]:
    """The rules as a table, so that the script does not repeat them."""
    return {
        detail: {
            value: required_details(hotel, Person().with_values({detail: value}), is_head=is_head)
            for value in values
        }
        for detail, values in _DECIDING.items()
    }
