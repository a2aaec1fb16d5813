"""What stands on a form. It is stored, so a further field needs a default."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import msgspec
from django.utils.translation import gettext as _

from online.detail_labels import CHOICES, COUNTRIES, DATES, LABELS
from reservations.occupants.person import Detail, Person
from resort_core import guest_formats

TITLES = {"AT": "Gästeverzeichnisblatt", "DE": "Meldeschein"}
LAWS = {"AT": "§§ 5 und 10 Meldegesetz 1991", "DE": "§§ 29 und 30 Bundesmeldegesetz"}

_NAME_AND_BIRTH = (Detail.SURNAME, Detail.GIVEN_NAMES, Detail.BORN_ON)
_ADDRESS = (Detail.STREET, Detail.POSTCODE, Detail.TOWN, Detail.COUNTRY)
_AUSTRIAN_DOCUMENT = (
    Detail.DOCUMENT_KIND,
    Detail.DOCUMENT_NUMBER,
    Detail.DOCUMENT_ISSUED_ON,
    Detail.DOCUMENT_ISSUED_IN,
    Detail.DOCUMENT_ISSUING_COUNTRY,
)
# Germany's law allows nothing more on the form.
OF_SIGNER = {
    "AT": (*_NAME_AND_BIRTH, Detail.SEX, *_ADDRESS, Detail.CITIZENSHIP, *_AUSTRIAN_DOCUMENT),
    "DE": (*_NAME_AND_BIRTH, Detail.CITIZENSHIP, *_ADDRESS, Detail.DOCUMENT_NUMBER),
}
OF_COMPANION = {"AT": _NAME_AND_BIRTH, "DE": (Detail.CITIZENSHIP,)}

# By the names of `Detail`. Dates are in ISO format, and what is not known is empty.
Details = dict[str, str]


class Sheet(msgspec.Struct, frozen=True, kw_only=True):
    country: str
    # Its name, and then its address and number.
    hotel: list[str]
    arrival: date
    departure: date
    signer: Details
    companions: list[Details]

    @property
    def name(self) -> str:
        return name_in(self.signer)

    def is_contradicted_by(self, later: "Sheet") -> bool:
        """What was left blank, to be written by hand, contradicts nothing."""
        pairs = zip([self.signer, *self.companions], [later.signer, *later.companions], strict=False)
        for before, now in pairs:
            if any(value and now.get(name) not in (value, "", None) for name, value in before.items()):
                return True
        return False


class SheetField(NamedTuple):
    label: str
    value: str


def details_of(person: Person, wanted: Sequence[Detail]) -> Details:
    return {detail.value: str(person.value(detail) or "") for detail in wanted}


def name_in(details: Details) -> str:
    return f"{details.get(Detail.GIVEN_NAMES, '')} {details.get(Detail.SURNAME, '')}".strip()


def sheet_fields(sheet: Sheet) -> list[SheetField]:
    """In the active language."""
    entries = [
        SheetField(_("Arrival"), guest_formats.invoice_day(sheet.arrival)),
        SheetField(_("Expected departure"), guest_formats.invoice_day(sheet.departure)),
    ]
    # A database may hand back the keys in any order.
    for detail in OF_SIGNER[sheet.country]:
        if detail in sheet.signer:
            entries.append(SheetField(str(LABELS[detail]), _in_words(sheet.signer, detail)))
    entries.append(SheetField(_("Number of fellow travellers"), str(len(sheet.companions))))
    if sheet.country == "AT":
        for companion in sheet.companions:
            value = ", ".join(filter(None, [name_in(companion), _in_words(companion, Detail.BORN_ON)]))
            entries.append(SheetField(_("Fellow traveller, with date of birth"), value))
    elif sheet.companions:
        counts = Counter(_in_words(companion, Detail.CITIZENSHIP) for companion in sheet.companions)
        value = ", ".join(f"{country} ({count})" for country, count in counts.items() if country)
        entries.append(SheetField(_("Their nationalities"), value))
    return entries


def declaration() -> str:
    return _("With my signature I confirm that these details are correct.")


def _in_words(details: Details, detail: Detail) -> str:
    value = details[detail]
    if not value:
        return ""
    if detail in COUNTRIES:
        return guest_formats.country(value)
    if detail in DATES:
        return guest_formats.invoice_day(date.fromisoformat(value))
    return str(CHOICES[detail][value]) if detail in CHOICES else value
