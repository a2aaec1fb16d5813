"""Who of the unreported can go into a file, under which head, and what the others wait for."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from compliance.models.police import GuestType
from compliance.police.codes import PoliceCodes
from compliance.police.entries import PoliceEntry
from compliance.police.parties import GuestParty, guest_parties
from compliance.police.unreported import RoomDue, unreported
from reservations.models import Occupant
from resort_core.models import Property
from resort_core.phrases import Phrase


class ListedPerson(NamedTuple):
    occupant: Occupant
    # None while they cannot go into a file.
    guest_type: GuestType | None
    remarks: list[Phrase]


@dataclass
class RoomRow:
    """Some people of one room, as the page lists them."""

    due: RoomDue
    people: list[ListedPerson]
    not_entered: int = 0
    # Others of the room are not ready, and could not lead themselves later.
    leaves_others_behind: bool = False

    @property
    def choice(self) -> str:
        """What its box sends: the occupants' ids, and after a colon the stay's if some are not entered."""
        ids = ",".join(str(listed.occupant.pk) for listed in self.people)
        return f"{ids}:{self.due.stay.pk}" if self.not_entered else ids


class LineUp:
    def __init__(
        self, hotel: Property, rooms: list[RoomDue] | None = None, *, looks_up_codes: bool = True
    ) -> None:
        """Without `rooms`, of all who are unreported."""
        self.rooms = unreported(hotel) if rooms is None else rooms
        periods = {occupant: period for room in self.rooms for occupant, period in room.people.items()}
        codes = PoliceCodes(_towns_of(periods)) if looks_up_codes else None
        self.entries = {each: PoliceEntry(hotel, each, period, codes) for each, period in periods.items()}

    def parties_of(self, occupants: Iterable[Occupant]) -> list[GuestParty]:
        return guest_parties(
            occupants,
            arrival=lambda occupant: self.entries[occupant].period.arrival,
            can_lead=lambda occupant: self.entries[occupant].can_lead,
        )

    def complete_parties(self, occupants: Iterable[Occupant]) -> list[GuestParty]:
        """Of those who are complete and have a head, or need none."""
        complete = [occupant for occupant in occupants if not self.entries[occupant].own_problems]
        return [party for party in self.parties_of(complete) if self.entries[party.head].can_lead]

    @cached_property
    def ready(self) -> dict[Occupant, GuestType]:
        in_time = [occupant for occupant, entry in self.entries.items() if not entry.period.is_too_old]
        return dict(pair for party in self.complete_parties(in_time) for pair in party.with_types())

    def is_incomplete(self, room: RoomDue) -> bool:
        return bool(room.not_entered) or any(occupant not in self.ready for occupant in room.people)

    @property
    def ready_rows(self) -> list[RoomRow]:
        rows = []
        for room in self.rooms:
            people = [
                ListedPerson(occupant, self.ready[occupant], self.entries[occupant].cut_names)
                for occupant in room.people
                if occupant in self.ready
            ]
            behind = [self.entries[occupant] for occupant in room.people if occupant not in self.ready]
            needs_head = bool(room.not_entered) or any(entry.document_problems for entry in behind)
            if people:
                rows.append(RoomRow(room, people, leaves_others_behind=needs_head))
        return rows

    @property
    def incomplete_rows(self) -> list[RoomRow]:
        rooms = [room for room in self.rooms if not room.period.is_too_old and self.is_incomplete(room)]
        return [RoomRow(room, self._waiting_in(room), room.not_entered) for room in rooms]

    @property
    def too_old_rows(self) -> list[RoomRow]:
        return [
            RoomRow(room, [ListedPerson(occupant, None, []) for occupant in room.people], room.not_entered)
            for room in self.rooms
            if room.period.is_too_old
        ]

    def _waiting_in(self, room: RoomDue) -> list[ListedPerson]:
        waiting = [self.entries[occupant] for occupant in room.people if occupant not in self.ready]
        # Where nobody of the room is ready, the first one with a document will be its head.
        head = None
        if waiting and len(waiting) == len(room.people):
            head = next((entry for entry in waiting if entry.person.document), waiting[0])
        listed = []
        for entry in waiting:
            remarks = list(entry.own_problems)
            if entry is head:
                remarks = entry.problems_as_head
                if room.has_reported_people and not entry.person.document:
                    remarks.append(_without_earlier_head())
            elif head and not remarks:
                remarks.append(Phrase("Waits for {head}.", head=head.person.name or "the first person"))
            listed.append(ListedPerson(entry.occupant, None, remarks))
        return listed


def _without_earlier_head() -> Phrase:
    return Phrase(
        "The others are reported already, and nobody can be added to their record. For a child without a "
        "document, type a parent and the child into the portal, and mark the child here."
    )


def _towns_of(occupants: Iterable[Occupant]) -> list[str]:
    towns = []
    for occupant in occupants:
        towns.append(occupant.birth_place)
        if document := getattr(occupant, "document", None):
            towns.append(document.issued_in)
    return towns
