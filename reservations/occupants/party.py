"""A stay's occupants as pages list them, with what is still missing."""

from functools import cached_property
from typing import NamedTuple

from django.db.models import Prefetch, QuerySet

from reservations.models import Occupant, Stay
from reservations.occupants.former_guest import former_guest
from reservations.occupants.party_by_age import Ages, party_by_age
from reservations.occupants.person import Detail, Person
from reservations.occupants.required_details import missing_details, registers_guests
from resort_core.models import Property


class Member(NamedTuple):
    occupant: Occupant
    person: Person
    # At their arrival.
    age: int | None
    missing: list[Detail]

    @property
    def missing_in_words(self) -> str:
        return ", ".join(detail.label for detail in self.missing)


def with_occupants(stays: QuerySet[Stay]) -> QuerySet[Stay]:
    """So that a `Party` makes no query."""
    return stays.prefetch_related(
        Prefetch("occupants", Occupant.objects.select_related("document", "exemption"))
    )


class Party:
    def __init__(self, stay: Stay, hotel: Property) -> None:
        self.stay = stay
        self.hotel = hotel

    @cached_property
    def members(self) -> list[Member]:
        occupants = list(self.stay.occupants.all())
        people = [Person.of(occupant) for occupant in occupants]
        members = []
        for occupant, person, missing in zip(
            occupants, people, missing_details(self.hotel, people), strict=True
        ):
            if not person.name:
                # They are erased, or were reported by hand.
                missing = [detail for detail in missing if detail == Detail.COUNTRY]
            elif occupant.document_deleted_on:
                missing = [detail for detail in missing if not detail.is_of_document]
            members.append(Member(occupant, person, person.age_on(occupant.arrival), missing))
        return members

    @property
    def people(self) -> list[Person]:
        return [member.person for member in self.members]

    @property
    def not_entered(self) -> int:
        """How many more people are booked."""
        return max(self.stay.guests - len(self.members), 0)

    @property
    def complete(self) -> int:
        return sum(not member.missing for member in self.members)

    @property
    def size(self) -> int:
        return len(self.members) + self.not_entered

    @property
    def is_incomplete(self) -> bool:
        is_due = registers_guests(self.hotel) and self.stay.status in Stay.SOLD
        return is_due and self.complete < self.size

    @property
    def former_guest(self) -> Occupant | None:
        return former_guest(self.stay)

    @property
    def booked_ages(self) -> Ages:
        return Ages.booked(self.stay)

    @cached_property
    def other_ages(self) -> Ages | None:
        """The party by their dates of birth, if it differs and the stay can still be changed."""
        if not (self.members and self.stay.is_holding and self.hotel.country_has_duties):
            return None
        ages = party_by_age(self.booked_ages, [member.age for member in self._on_fullest_night()])
        return None if ages == self.booked_ages else ages

    def _on_fullest_night(self) -> list[Member]:
        """Two who take turns in a bed are one guest."""
        if not self.stay.length:
            return self.members
        nights = []
        for night in sorted({member.occupant.arrival for member in self.members}):
            there = [
                each for each in self.members if each.occupant.arrival <= night < each.occupant.departure
            ]
            nights.append(there)
        return max(nights, key=len)
