"""What the holder of a booking's link may see and change of a room's people: only what they typed.

The booking keeps a seal of each value that came through its link. Once the desk changes a value, it no
longer fits its seal, and is the desk's.
"""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.crypto import salted_hmac

from online.models import Booking
from reservations.guest_matching import is_same_but_for_middle_names
from reservations.models import Occupant, Stay
from reservations.occupants.checks import MAX_OCCUPANTS
from reservations.occupants.person import Detail, Person

_NAMES = {Detail.SURNAME, Detail.GIVEN_NAMES}


@dataclass(frozen=True)
class Place:
    """One person of a room, or a bed for which nobody is entered."""

    key: str
    person: Person
    typed: frozenset[str] = frozenset()
    # Empty if it may have come from an older profile.
    shown_name: str = ""

    @property
    def held(self) -> set[str]:
        """The details that the desk entered."""
        values = self.person.values() | {"exemption": self.person.exemption_id}
        return {detail for detail, value in values.items() if value} - self.typed

    @property
    def is_closed(self) -> bool:
        """The guest cannot be told who it is, and so can add nothing."""
        return bool(self.person.name) and not self.shown_name

    def is_open(self, detail: str) -> bool:
        return not self.is_closed and detail not in self.held

    def typed_values(self) -> dict[str, object]:
        return {detail: self.person.value(detail) for detail in self.typed}


def places_in(stay: Stay, booking: Booking) -> list[Place]:
    places = []
    for occupant in stay.occupants.select_related("document"):
        person = Person.of(occupant)
        now = seals_of(person, Detail.values)
        before = booking.typed.get(str(person.id), {})
        typed = frozenset(detail for detail, seal in now.items() if before.get(detail) == seal)
        places.append(Place(f"guest{person.id}", person, typed, _shown_name(occupant, typed, booking)))
    free_beds = min(max(stay.guests, 1), MAX_OCCUPANTS) - len(places)
    return [*places, *(Place(f"new{number}", Person()) for number in range(free_beds))]


def seals_of(person: Person, details: Collection[str]) -> dict[str, str]:
    return {
        str(detail): salted_hmac("resort.typed", str(value), algorithm="sha256").hexdigest()[:12]
        for detail in details
        if (value := person.value(detail))
    }


def _shown_name(occupant: Occupant, typed: frozenset[str], booking: Booking) -> str:
    if all(detail in typed or not getattr(occupant, detail) for detail in _NAMES):
        return occupant.name
    if is_same_but_for_middle_names(booking.name, occupant.name):
        return booking.name
    namesakes = Occupant.objects.filter(surname=occupant.surname, given_names=occupant.given_names)
    is_known = occupant.guest_id or namesakes.exclude(stay__reservation=booking.reservation_id).exists()
    return "" if is_known else occupant.name
