"""Today's work for housekeeping, the most pressing first."""

from dataclasses import dataclass
from datetime import date

from reservations.catalogue import catalogue_of
from reservations.housekeeping.room_status import occupants, room_states
from reservations.models import Outage, Room, RoomType, Stay
from resort_core.models import Property

GROUPS = (
    "Clean first: guests arrive today",
    "Clean when they have left: guests arrive today",
    "Vacant and dirty",
    "Clean when they have left",
    "Staying on",
    "To inspect",
    "Done",
    "Out of order",
)


@dataclass(frozen=True)
class RoomToday:
    room: Room
    room_type: RoomType
    state: str
    # When the guests who are in it leave.
    occupied_until: date | None
    is_due_out: bool
    arriving_guests: int
    outage: Outage | None

    @property
    def group(self) -> int:
        """Its place in `GROUPS`."""
        if self.outage and not self.occupied_until:
            return 7
        if self.is_due_out:
            return 1 if self.arriving_guests else 3
        if self.state == Room.State.DIRTY:
            return 4 if self.occupied_until else 0 if self.arriving_guests else 2
        return 5 if self.state == Room.State.CLEAN and self.arriving_guests else 6


def rooms_today(hotel: Property) -> list[RoomToday]:
    today = hotel.business_date
    catalogue = catalogue_of(hotel)
    states = room_states(hotel)
    inside = occupants(hotel)
    expected = Stay.objects.filter(status=Stay.Status.CONFIRMED, arrival__lte=today, departure__gte=today)
    arriving = {
        room_id: sum(party)
        for room_id, *party in expected.values_list("room", "adults", "children", "babies")
    }
    outages = {
        outage.room_id: outage
        for outage in Outage.objects.filter(first_night__lte=today, last_night__gte=today)
    }
    rooms = []
    for pk, room in catalogue.rooms.items():
        until = inside[pk][1] if pk in inside else None
        is_due_out = until is not None and until <= today
        kind = catalogue.types[room.room_type_id]
        rooms.append(
            RoomToday(room, kind, states[pk], until, is_due_out, arriving.get(pk, 0), outages.get(pk))
        )
    return rooms


def order_of_work(hotel: Property) -> dict[str, list[RoomToday]]:
    rooms = rooms_today(hotel)
    groups = {title: [entry for entry in rooms if entry.group == index] for index, title in enumerate(GROUPS)}
    return {title: entries for title, entries in groups.items() if entries}
