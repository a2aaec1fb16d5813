"""Invented people for a room."""

from dataclasses import replace
from datetime import date

from reservations.occupants.person import Document, Person
from resort.workflows.occupants.save import save_occupants
from resort_core.models import Property

ADA = Person(
    surname="Example",
    given_names="Ada",
    sex="F",
    born_on=date(1984, 3, 9),
    birth_country="DE",
    citizenship="DE",
    street="Lindenweg 4",
    postcode="80331",
    town="München",
    country="DE",
    document=Document(kind="passport", number="C01X00T47", issuing_country="DE"),
)
BEN = replace(ADA, given_names="Benedikt", sex="M", born_on=date(1982, 11, 30), document=Document())
CLARA = replace(BEN, given_names="Clara", sex="F", born_on=date(2017, 1, 20))


def in_country(country):
    Property.objects.update(country=country)
    return Property.current()


def occupy(stay, *people, user=None, **more):
    return save_occupants(stay=stay, people=people, user=user, **more)
