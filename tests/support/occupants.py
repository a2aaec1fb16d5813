"""Invented people for a room."""

from dataclasses import replace
from datetime import date

from django.urls import reverse
from django.utils import timezone

from compliance.models.police import PoliceBatch
from reservations.occupants.mrz import check_digit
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


def occupants_page(client, stay):
    return client.get(reverse("occupants", args=[stay.pk]))


def passport_lines(person, state="D<<", expiry="330101"):
    """As a passport prints them."""
    names = f"{person.surname}<<{person.given_names}".upper().replace(" ", "<")
    number, birth, expiry = (
        text + check_digit(text)
        for text in (person.document.number or "C22000129", f"{person.born_on:%y%m%d}", expiry)
    )
    optional = "<" * 15
    whole = check_digit(number + birth + expiry + optional)
    return f"P<{state}{names:<<39}\n{number}{state}{birth}{person.sex}{expiry}{optional}{whole}"


def report_by_hand(stay):
    """All who are entered are reported to the police."""
    batch = PoliceBatch.objects.create(made_at=timezone.now(), is_by_hand=True)
    for row in stay.occupants.all():
        batch.reports.create(stay=stay, occupant=row, name=row.name, arrival=row.arrival, until=row.departure)
