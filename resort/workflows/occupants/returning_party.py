"""A returning guest's party, taken from their last stay."""

from collections.abc import Collection
from dataclasses import replace

from reservations.models import Stay
from reservations.occupants.person import Person
from reservations.occupants.prefill import last_party
from reservations.reservation_edits import editing
from resort.workflows.occupants.save import save_occupants
from resort_core.models import User
from resort_core.refusals import Refusal


def take_last_party(*, stay: Stay, ids: Collection[int], user: User | None) -> list[Person]:
    """`ids` are those of last time's occupants who have come again. Any other is passed over."""
    with editing(stay, None):
        if stay.occupants.exists():
            raise Refusal("occupants_entered_already", "The occupants are entered already.")
        last = last_party(stay)
        people = [
            replace(person, id=None, own_arrival=None, own_departure=None, exemption_id=None)
            for person in (last.people if last else ())
            if person.id in ids
        ]
        if not people:
            raise Refusal("nobody_returns", "Tick those who have come again.")
        return save_occupants(stay=stay, people=people, user=user)
