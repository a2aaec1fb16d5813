"""What is known of a stay's people before anybody types: the booker, and who came last time.

Both come from the stay's own profile. An online booking has a new one until its match is proven.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from reservations.invoice_details import person_name
from reservations.invoice_details.postal_address import Address, split_address
from reservations.models import Occupant, Stay
from reservations.occupants.person import Person, people_of
from reservations.occupants.rows import is_person_of
from reservations.stay_lists import history_of
from resort_core.text import one_line

# These begin a surname.
_PARTICLES = {"da", "dal", "dalla", "de", "dei", "del", "della", "di", "la", "le", "lo", "ten", "van", "von"}
_TITLES = re.compile(r"^(?:(?:mrs?|ms|dr|prof|mag|ing|dott|herr|frau|sig|sig\.ra|fam|familie)\.?\s+)+", re.I)


class LastParty(NamedTuple):
    stay: Stay
    people: list[Person]


def guess_name_parts(name: str, surname: str = "") -> tuple[str, str]:
    """The given names and the surname. Without a `surname` it guesses more boldly than an invoice may."""
    name = _TITLES.sub("", name)
    words = name.split()
    particles = [place for place, word in enumerate(words) if place and word.lower() in _PARTICLES]
    if particles and not surname and "," not in name:
        surname = " ".join(words[particles[0] :])
    return person_name.split_name(name, surname)


def booker_as_person(stay: Stay) -> Person:
    """For staff only: it shows what the profile holds. They do not sleep in two rooms of one reservation."""
    profile = stay.profile
    if profile is None:
        return Person(country=stay.country or stay.reservation.country)
    given_names, surname = guess_name_parts(profile.name, profile.surname)
    address = split_address(profile.address, profile.country)
    person = Person(
        surname=surname[:100],
        street=one_line(address.street),
        postcode=address.postcode,
        town=Address(town=address.town, province=address.province).text[:100],
        country=address.country or stay.reservation.country,
    )
    if Occupant.objects.filter(guest=profile, stay__in=_other_rooms(stay)).exists():
        return person
    return replace(person, given_names=given_names[:100], born_on=profile.born_on)


def _other_rooms(stay: Stay) -> list[Stay]:
    """Those of the same reservation, on any of the same nights."""
    overlapping = Q(arrival__lt=stay.departure, departure__gt=stay.arrival)
    others = stay.reservation.stays.filter(overlapping).exclude(pk=stay.pk)
    return list(others.exclude(status__in=Stay.RELEASED))


def last_party(stay: Stay) -> LastParty | None:
    """The guest's latest earlier room whose people are not in another room this time."""
    profile = stay.profile
    if profile is None:
        return None
    named = Occupant.objects.filter(stay=OuterRef("pk")).exclude(surname="", given_names="")
    visits = history_of(profile).filter(Exists(named), status__in=Stay.SOLD, arrival__lt=stay.arrival)
    # A room that they booked for somebody else holds that guest's family.
    rooms = list(visits.filter(Q(guest=None) | Q(guest=profile))[:10])
    parties = [(room, people_of(room)) for room in rooms]
    # A visit of their own goes before one that they only booked.
    theirs = [room for room, people in parties if any(is_person_of(profile, each) for each in people)]
    placed = Occupant.objects.filter(stay__in=_other_rooms(stay))
    elsewhere = {(row.name, row.born_on) for row in placed}
    for room, people in parties:
        free = [each for each in people if each.name and (each.name, each.born_on) not in elsewhere]
        if free and room.reservation_id == (theirs or rooms)[0].reservation_id:
            return LastParty(room, free)
    return None
