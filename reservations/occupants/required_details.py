"""Which details a country asks of whom, and which of them are missing. Nothing here makes a query."""

from collections.abc import Sequence

from reservations.models import IdentityDocument, Occupant
from reservations.occupants.person import Detail, Person
from resort_core.duties import Duty
from resort_core.models import Property

_NAMES = {Detail.SURNAME, Detail.GIVEN_NAMES}
_ADDRESS = {Detail.STREET, Detail.POSTCODE, Detail.TOWN, Detail.COUNTRY}
_BIRTH = {Detail.BORN_ON, Detail.SEX, Detail.BIRTH_COUNTRY}
_DOCUMENT = {Detail.DOCUMENT_KIND, Detail.DOCUMENT_NUMBER, Detail.DOCUMENT_ISSUING_COUNTRY}
_EVERYWHERE = {*_NAMES, *_ADDRESS, Detail.BORN_ON, Detail.CITIZENSHIP, Detail.DOCUMENT_NUMBER}
_OWN_DATES = {Detail.OWN_ARRIVAL, Detail.OWN_DEPARTURE}
_FURTHER_BY_COUNTRY = {
    "IT": {*_BIRTH, *_DOCUMENT, Detail.BIRTH_PLACE, Detail.DOCUMENT_POLICE_KIND, Detail.DOCUMENT_ISSUED_IN},
    "AT": {*_DOCUMENT, Detail.SEX, Detail.DOCUMENT_ISSUED_IN, Detail.DOCUMENT_ISSUED_ON},
}


def registers_guests(hotel: Property) -> bool:
    """Whether any authority wants to know who is in a room."""
    return hotel.has(Duty.POLICE_FILE, Duty.REGISTRATION_FORM, Duty.GUEST_STATISTICS, Duty.ROSS1000)


def asked_details(hotel: Property) -> list[Detail]:
    """What a form at this property has fields for."""
    asked = _EVERYWHERE
    if registers_guests(hotel):
        asked = asked | _OWN_DATES | _FURTHER_BY_COUNTRY.get(hotel.country, set())
    return [detail for detail in Detail if detail in asked]


def heads(hotel: Property, people: Sequence[Person]) -> list[bool]:
    """For each person of a stay, whether they lead those who arrive on the same day.

    That is the first of them. Germany registers only foreign nationals, so there it is the first of those.
    """
    days_with_head = set()
    found = []
    for person in people:
        is_exempt = hotel.country == "DE" and person.citizenship == "DE"
        found.append(not is_exempt and person.own_arrival not in days_with_head)
        if not is_exempt:
            days_with_head.add(person.own_arrival)
    return found


def required_details(hotel: Property, person: Person, *, is_head: bool) -> list[Detail]:
    """Some depend on others: a town of birth is required once the country of birth is Italy."""
    required: set[Detail] = set()
    if hotel.has(Duty.POLICE_FILE):
        required |= _for_alloggiati(person, is_head)
    if hotel.has(Duty.ROSS1000):
        required |= _for_ross1000(person)
    if hotel.has(Duty.REGISTRATION_FORM):
        for_form = _for_austrian_form if hotel.country == "AT" else _for_german_form
        required |= for_form(person, is_head)
    if hotel.has(Duty.GUEST_STATISTICS):
        required |= _for_statistics(person, hotel.country)
    return [detail for detail in Detail if detail in required]


def missing_of(hotel: Property, person: Person, *, is_head: bool) -> list[Detail]:
    required = required_details(hotel, person, is_head=is_head)
    return [detail for detail in required if not _has(person, detail, hotel.country)]


def missing_details(hotel: Property, people: Sequence[Person]) -> list[list[Detail]]:
    """For each person of one stay, in their order."""
    with_role = zip(people, heads(hotel, people), strict=True)
    return [missing_of(hotel, person, is_head=is_head) for person, is_head in with_role]


def _has(person: Person, detail: Detail, country: str) -> bool:
    # Italy's files have no third sex.
    if detail == Detail.SEX and country == "IT":
        return person.sex in (Occupant.Sex.FEMALE, Occupant.Sex.MALE)
    return bool(person.value(detail))


def _for_alloggiati(person: Person, is_head: bool) -> set[Detail]:
    required = {*_NAMES, *_BIRTH, Detail.CITIZENSHIP}
    if person.birth_country == "IT":
        required.add(Detail.BIRTH_PLACE)
    if is_head:
        required |= _DOCUMENT
        if person.document.issuing_country == "IT":
            required.add(Detail.DOCUMENT_ISSUED_IN)
        if person.document.kind == IdentityDocument.Kind.OTHER:
            required.add(Detail.DOCUMENT_POLICE_KIND)
    return required


def _for_ross1000(person: Person) -> set[Detail]:
    return {Detail.SEX, Detail.BORN_ON, Detail.CITIZENSHIP, *_for_statistics(person, "IT")}


def _for_austrian_form(person: Person, is_head: bool) -> set[Detail]:
    """Meldegesetz § 5: of the family who travel along, the name and the date of birth are enough."""
    required = {*_NAMES, Detail.BORN_ON}
    if is_head:
        required |= {*_ADDRESS, Detail.SEX, Detail.CITIZENSHIP}
        if person.citizenship not in ("", "AT"):
            required |= {*_DOCUMENT, Detail.DOCUMENT_ISSUED_IN, Detail.DOCUMENT_ISSUED_ON}
    return required


def _for_german_form(person: Person, is_head: bool) -> set[Detail]:
    """Bundesmeldegesetz §§ 29 and 30: the family who travel along are only counted, by citizenship."""
    if is_head and person.citizenship not in ("", "DE"):
        return {*_NAMES, *_ADDRESS, Detail.BORN_ON, Detail.CITIZENSHIP, Detail.DOCUMENT_NUMBER}
    return {Detail.CITIZENSHIP}


def _for_statistics(person: Person, country: str) -> set[Detail]:
    """Italy counts its own residents by province, and Austria its own and Germany's by state."""
    if country == "IT" and person.country == "IT":
        return {Detail.COUNTRY, Detail.TOWN}
    if country == "AT" and person.country in ("AT", "DE"):
        return {Detail.COUNTRY, Detail.POSTCODE}
    return {Detail.COUNTRY}
