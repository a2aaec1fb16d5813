"""What the holder of a booking's link may see and change of a room's people: only what they typed.

The booking keeps a seal of each value that came through its link. Once the desk changes a value, it no
longer fits its seal, and is the desk's.
"""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.crypto import salted_hmac

from online.models import Booking
from reservations.guest_matching import is_same_but_for_middle_names
from reservations.models import Occupant, Reservation, Stay
from reservations.occupants.checks import MAX_OCCUPANTS
from reservations.occupants.former_guest import former_guest
from reservations.occupants.person import Detail, Person

_NAMES = {Detail.SURNAME, Detail.GIVEN_NAMES}
# In place of a detail: the seal of a name that was entered for the reservation's former guest.
_FORMER = "former"


@dataclass(frozen=True)
class Place:
    """One person of a room, or a bed for which nobody is entered."""

    key: str
    person: Person
    typed: frozenset[str] = frozenset()
    # Empty if it may have come from an older profile, or from the reservation's former guest.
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
    return {str(detail): _seal(value) for detail in details if (value := person.value(detail))}


def former_guests_people(reservation: Reservation) -> dict[str, dict[str, str]]:
    """What a new link begins with as `typed`, so that it does not name whom another guest meant to bring."""
    had_link = Booking.objects.filter(reservation=reservation).exists()
    rooms = [stay for stay in reservation.stays.all() if had_link or former_guest(stay)]
    return {str(row.pk): {_FORMER: _seal(row.name)} for row in Occupant.objects.filter(stay__in=rooms)}


def _seal(value: object) -> str:
    return salted_hmac("resort.typed", str(value), algorithm="sha256").hexdigest()[:12]


def _shown_name(occupant: Occupant, typed: frozenset[str], booking: Booking) -> str:
    if all(detail in typed or not getattr(occupant, detail) for detail in _NAMES):
        return occupant.name
    if is_same_but_for_middle_names(booking.name, occupant.name):
        return booking.name
    if booking.typed.get(str(occupant.pk), {}).get(_FORMER) == _seal(occupant.name):
        return ""
    namesakes = Occupant.objects.filter(surname=occupant.surname, given_names=occupant.given_names)
    is_known = occupant.guest_id or namesakes.exclude(stay__reservation=booking.reservation_id).exists()
    return "" if is_known else occupant.name
