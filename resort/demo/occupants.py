"""Invented people for the demo's rooms. Their towns are real; their streets and documents are not."""

from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from itertools import cycle
from random import Random

from django.db import transaction
from django.db.models import Q

from reservations.child_ages import UNKNOWN_AGE
from reservations.models import IdentityDocument, Occupant, Stay
from reservations.occupants.person import OWN_FIELDS, Document, Person
from reservations.occupants.prefill import guess_name_parts
from reservations.occupants.required_details import asked_details, registers_guests
from reservations.stay_lists import listed_stays
from resort.demo.guests import invent_person
from resort.workflows.occupants.region import region_of
from resort_core.models import Property

_DAYS_BACK = 40
_TOWNS = {
    "IT": (
        "20121 Milano (MI)",
        "00184 Roma (RM)",
        "40121 Bologna (BO)",
        "37121 Verona (VR)",
        "10121 Torino (TO)",
        "50122 Firenze (FI)",
        "35122 Padova (PD)",
        "39012 Merano (BZ)",
    ),
    "DE": (
        "80331 München",
        "70173 Stuttgart",
        "50667 Köln",
        "20095 Hamburg",
        "10115 Berlin",
        "04109 Leipzig",
    ),
    "AT": ("1010 Wien", "6020 Innsbruck", "5020 Salzburg", "8010 Graz", "4020 Linz"),
}
_STREETS = {"IT": "Via Esempio", "DE": "Musterweg", "AT": "Beispielgasse"}
# Among the demo's given names, those whose last letter misleads.
_MEN = {"Andrea", "Luca"}
_WOMEN = {
    "Alice", "Anouk", "Beatriz", "Birgit", "Camille", "Carmen", "Charlotte", "Chloé", "Élodie", "Emily",
    "Femke", "Grace", "Inês", "Katrin", "Lotte", "Manon", "Ruth", "Sabine", "Sanne", "Sophie", "Ute", "Zoé",
}  # fmt: skip


@transaction.atomic
def add_occupants(hotel: Property) -> None:
    """Straight after the import and before any bill, because it gives the children their ages.

    So many rows are written in bulk, as the import writes their stays.
    """
    if not registers_guests(hotel):
        return
    today = hotel.business_date
    is_near = Q(departure__gte=today - timedelta(_DAYS_BACK), arrival__lte=today + timedelta(2))
    stays = list(listed_stays().filter(is_near, status__in=Stay.SOLD, occupants=None).order_by("id"))
    coming = [stay for stay in stays if stay.status == Stay.Status.CONFIRMED]
    returning = _let_a_family_return(stays, today)
    here = [stay for stay in stays if stay.status == Stay.Status.IN_HOUSE]
    # A room of yesterday's and one of today's are incomplete.
    unfinished = [_first_to_arrive(here, today - timedelta(1)), _first_to_arrive(here, today)]
    # Every second arrival has not registered yet.
    left_out = set(coming[::2])
    with_other_ages = next((stay for stay in coming[1::2] if stay.children and stay != returning), None)
    people_by_stay = {}
    for stay in stays:
        if stay in left_out and stay != returning:
            continue
        people = _party(stay, hotel)
        if stay.child_ages is None and stay != with_other_ages:
            ages = [person.age_on(stay.arrival) for person in people[stay.adults :]]
            Stay.objects.filter(pk=stay.pk).update(child_ages=ages)
        if stay != returning:
            people_by_stay[stay] = _unfinished(people) if stay in unfinished else people
    _store(people_by_stay)


def _first_to_arrive(stays: list[Stay], day: date) -> Stay | None:
    return next((stay for stay in stays if stay.arrival == day and stay.length > 1), None)


def _let_a_family_return(stays: list[Stay], today: date) -> Stay | None:
    """One of today's arrivals is given to a guest who has left, and who had a party like it."""
    left = {(stay.adults, stay.ages): stay for stay in reversed(stays) if stay.status == Stay.Status.STAYED}
    arriving = [stay for stay in stays if stay.status == Stay.Status.CONFIRMED and stay.arrival == today]
    for stay in sorted(arriving, key=lambda stay: -stay.guests):
        earlier = left.get((stay.adults, stay.ages))
        if earlier and earlier.reservation.guest and not (stay.guest or earlier.guest):
            stay.reservation.guest = earlier.reservation.guest
            stay.reservation.country = earlier.reservation.country
            stay.reservation.repeat_guest = True
            stay.reservation.save(update_fields=["guest", "country", "repeat_guest"])
            return stay
    return None


def _party(stay: Stay, hotel: Property) -> list[Person]:
    """A guest has the same family on every stay."""
    profile = stay.profile
    random = Random(profile.pk if profile else -stay.pk)
    country = stay.reservation.country or hotel.country
    given_names, surname = guess_name_parts(profile.name if profile else invent_person(random, country).name)
    postcode, _, town = random.choice(_TOWNS.get(country, ("1000 Sample Town",))).partition(" ")
    shared = Person(
        surname=surname,
        citizenship=country,
        birth_country=country,
        birth_place=town if country == "IT" else "",
        street=f"{_STREETS.get(country, 'Example Road')} {random.randint(1, 80)}",
        postcode=postcode,
        town=town,
        country=country,
    )
    document = Document(
        kind=random.choice([IdentityDocument.Kind.IDENTITY_CARD, IdentityDocument.Kind.PASSPORT]),
        number=f"DEMO{random.randrange(100_000):05}",
        issuing_country=country,
        issued_in=town if country == "IT" or hotel.country == "AT" else "",
        issued_on=hotel.business_date - timedelta(random.randint(100, 2500)),
    )
    people: list[Person] = []
    # Brothers and sisters are years apart.
    likely_ages = cycle(random.sample(range(3, 16, 2), 7))
    child_ages = [next(likely_ages) if age == UNKNOWN_AGE else age for age in stay.ages]
    for age in [*(random.randint(36, 50) for _ in range(stay.adults)), *child_ages]:
        while not given_names or (len(people) < 6 and given_names in [each.given_names for each in people]):
            given_names = guess_name_parts(invent_person(random, country).name)[0]
        # No birthday falls on the days that the demo shows.
        born_on = hotel.business_date - timedelta(round(age * 365.25) + random.randint(90, 300))
        people.append(replace(shared, given_names=given_names, sex=_sex(given_names), born_on=born_on))
    if people and (hotel.country, country) not in (("DE", "DE"), ("AT", "AT")):
        people[0] = replace(people[0], document=document)
    asked = asked_details(hotel)
    return [Person().with_values({detail: person.value(detail) for detail in asked}) for person in people]


def _sex(given_names: str) -> str:
    is_female = given_names in _WOMEN or (given_names.endswith("a") and given_names not in _MEN)
    return Occupant.Sex.FEMALE if is_female else Occupant.Sex.MALE


def _unfinished(people: list[Person]) -> list[Person]:
    return [replace(person, born_on=None, document=Document()) for person in people[:1]]


def _store(people_by_stay: dict[Stay, list[Person]]) -> None:
    region_at = cache(region_of)
    documents = {}
    rows: list[Occupant] = []
    for stay, people in people_by_stay.items():
        for position, person in enumerate(people):
            row = Occupant(
                stay=stay, position=position, **{name: getattr(person, name) for name in OWN_FIELDS}
            )
            row.region = region_at(Person(country=person.country, postcode=person.postcode, town=person.town))
            row.guest = None if position else stay.profile
            if person.document:
                documents[len(rows)] = person.document
            rows.append(row)
    Occupant.objects.bulk_create(rows)
    IdentityDocument.objects.bulk_create(
        IdentityDocument(occupant=rows[place], **vars(document)) for place, document in documents.items()
    )
