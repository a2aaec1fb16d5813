"""Who is a single guest, a head or a member. The police's file and ROSS1000 both ask that."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from operator import attrgetter

from compliance.models.police import GuestType
from reservations.models import Occupant

# Parents and children may have two rooms. More rooms under one head are a group.
_MOST_FAMILY_ROOMS = 2


@dataclass
class GuestParty:
    """People who arrive on one day under one head, or somebody alone."""

    head: Occupant
    members: list[Occupant]

    @property
    def people(self) -> list[Occupant]:
        return [self.head, *self.members]

    def with_types(self) -> Iterator[tuple[Occupant, GuestType]]:
        """The head first."""
        rooms = {person.stay_id for person in self.people}
        if not self.members:
            yield self.head, GuestType.SINGLE
        elif self.head.stay.reservation.block_id or len(rooms) > _MOST_FAMILY_ROOMS:
            yield self.head, GuestType.GROUP_HEAD
            yield from ((member, GuestType.GROUP_MEMBER) for member in self.members)
        else:
            yield self.head, GuestType.FAMILY_HEAD
            yield from ((member, GuestType.FAMILY_MEMBER) for member in self.members)


def guest_parties(
    occupants: Iterable[Occupant],
    *,
    arrival: Callable[[Occupant], date] = attrgetter("arrival"),
    can_lead: Callable[[Occupant], bool] = lambda occupant: True,
) -> list[GuestParty]:
    """Select each occupant's `stay__reservation` with it.

    Those who come to one room on one day follow the first of them who can lead. A room in which nobody can
    follows the first such head of its reservation or block. Failing that, its first person is the head.
    """
    rooms: dict[tuple[int, date], list[Occupant]] = defaultdict(list)
    for occupant in sorted(occupants, key=attrgetter("stay_id", "position", "pk")):
        rooms[occupant.stay_id, arrival(occupant)].append(occupant)

    parties = []
    first_parties: dict[tuple[str, date], GuestParty] = {}
    without_head = []
    for (_, day), people in rooms.items():
        if head := next(filter(can_lead, people), None):
            parties.append(GuestParty(head, [person for person in people if person is not head]))
            for booking in _bookings(head):
                first_parties.setdefault((booking, day), parties[-1])
        else:
            without_head.append((day, people))
    for day, people in without_head:
        to_join = (first_parties.get((booking, day)) for booking in _bookings(people[0]))
        if party := next(filter(None, to_join), None):
            party.members += people
        else:
            parties.append(GuestParty(people[0], people[1:]))
    return parties


def _bookings(occupant: Occupant) -> list[str]:
    """What their room was booked with, the closer tie first."""
    reservation = occupant.stay.reservation
    own = f"reservation {reservation.pk}"
    return [own, f"block {reservation.block_id}"] if reservation.block_id else [own]
