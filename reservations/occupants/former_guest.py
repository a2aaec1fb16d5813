"""Noticing that a room has passed to another guest since its occupants were entered."""

from reservations.models import Occupant, Stay
from reservations.occupants.person import Person
from reservations.occupants.rows import is_person_of


def former_guest(stay: Stay) -> Occupant | None:
    """The occupant whose room it was, unless its present guest is among the occupants too."""
    occupants = list(stay.occupants.all())
    present_id = stay.guest_id or stay.reservation.guest_id
    former = next((each for each in occupants if each.guest_id not in (None, present_id)), None)
    present = stay.profile if former else None
    if not present or any(is_person_of(present, Person.of(each)) for each in occupants):
        return None
    return former
