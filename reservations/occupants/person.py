"""One person's details as plain records, and the name of each detail."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Any

from django.db import models

from reservations.models import IdentityDocument, Occupant, Stay

# In place of a citizenship.
STATELESS = "XX"
_OF_DOCUMENT = "document_"


class Detail(models.TextChoices):
    """The values are also the names of a form's fields, and the `field` of a refusal."""

    SURNAME = "surname", "surname"
    GIVEN_NAMES = "given_names", "given names"
    BORN_ON = "born_on", "date of birth"
    SEX = "sex", "sex"
    CITIZENSHIP = "citizenship", "citizenship"
    BIRTH_COUNTRY = "birth_country", "country of birth"
    BIRTH_PLACE = "birth_place", "town of birth"
    COUNTRY = "country", "country of residence"
    STREET = "street", "street"
    POSTCODE = "postcode", "postcode"
    TOWN = "town", "town of residence"
    DOCUMENT_KIND = "document_kind", "kind of document"
    DOCUMENT_POLICE_KIND = "document_police_kind", "police’s code for the document"
    DOCUMENT_NUMBER = "document_number", "document number"
    DOCUMENT_ISSUING_COUNTRY = "document_issuing_country", "country of issue"
    DOCUMENT_ISSUED_IN = "document_issued_in", "place of issue"
    DOCUMENT_ISSUED_ON = "document_issued_on", "date of issue"
    OWN_ARRIVAL = "own_arrival", "own arrival"
    OWN_DEPARTURE = "own_departure", "own departure"

    @property
    def is_of_document(self) -> bool:
        return self.startswith(_OF_DOCUMENT)


# Each town, and the detail that says in which country it is.
COUNTRY_OF_TOWN = {
    Detail.BIRTH_PLACE: Detail.BIRTH_COUNTRY,
    Detail.TOWN: Detail.COUNTRY,
    Detail.DOCUMENT_ISSUED_IN: Detail.DOCUMENT_ISSUING_COUNTRY,
}


@dataclass(frozen=True, kw_only=True)
class Document:
    kind: str = ""
    police_kind: str = ""
    number: str = ""
    issuing_country: str = ""
    issued_in: str = ""
    issued_on: date | None = None

    def __bool__(self) -> bool:
        return any(vars(self).values())


@dataclass(frozen=True, kw_only=True)
class Person:
    """The fields are those of `Occupant`."""

    # None for somebody who is not stored yet.
    id: int | None = None
    surname: str = ""
    given_names: str = ""
    sex: str = ""
    born_on: date | None = None
    birth_country: str = ""
    birth_place: str = ""
    citizenship: str = ""
    street: str = ""
    postcode: str = ""
    town: str = ""
    country: str = ""
    own_arrival: date | None = None
    own_departure: date | None = None
    # Only staff set it, so it is no `Detail`.
    exemption_id: int | None = None
    document: Document = Document()

    @classmethod
    def of(cls, occupant: Occupant) -> "Person":
        """Select the occupant's `document` with it."""
        stored: IdentityDocument | None = getattr(occupant, "document", None)
        document = Document()
        if stored:
            document = Document(**{each.name: getattr(stored, each.name) for each in fields(Document)})
        return cls(
            id=occupant.pk, document=document, **{name: getattr(occupant, name) for name in OWN_FIELDS}
        )

    @property
    def name(self) -> str:
        return f"{self.given_names} {self.surname}".strip()

    def value(self, detail: str) -> Any:
        holder = self.document if detail.startswith(_OF_DOCUMENT) else self
        return getattr(holder, detail.removeprefix(_OF_DOCUMENT))

    def values(self) -> dict[str, Any]:
        """By the names of `Detail`, as a form's initial data."""
        return {detail: self.value(detail) for detail in Detail.values}

    def with_values(self, values: Mapping[str, Any]) -> "Person":
        """Takes a form's cleaned data. What the form does not ask stays as it is."""
        own = {name: value for name, value in values.items() if name in OWN_FIELDS}
        of_document = {
            detail.removeprefix(_OF_DOCUMENT): values[detail]
            for detail in Detail
            if detail.is_of_document and detail in values
        }
        return replace(self, document=replace(self.document, **of_document), **own)

    def moved_to(self, arrival: date, departure: date) -> "Person":
        """Own dates outside a stay's new ones would leave them without any night, and so they lapse."""

        def kept(day: date | None) -> date | None:
            return day if day and arrival < day < departure else None

        return replace(self, own_arrival=kept(self.own_arrival), own_departure=kept(self.own_departure))

    def age_on(self, day: date) -> int | None:
        if not self.born_on:
            return None
        is_before_birthday = (day.month, day.day) < (self.born_on.month, self.born_on.day)
        return max(day.year - self.born_on.year - is_before_birthday, 0)


OWN_FIELDS = tuple(each.name for each in fields(Person) if each.name not in ("id", "document"))


def people_of(stay: Stay) -> list[Person]:
    return [Person.of(occupant) for occupant in stay.occupants.select_related("document")]
