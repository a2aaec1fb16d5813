"""Today's work for housekeeping, the most pressing first."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from enum import Enum

from reservations.catalogue import catalogue_of
from reservations.housekeeping.room_status import occupants, room_states
from reservations.models import Outage, Room, RoomType, Stay
from resort_core.models import Property


class Task(Enum):
    """The list's headings, in its order."""

    CLEAN_FIRST = "Clean first: guests arrive today"
    CLEAN_BETWEEN_GUESTS = "Clean when they have left: guests arrive today"
    VACANT_AND_DIRTY = "Vacant and dirty"
    CLEAN_AFTER_DEPARTURE = "Clean when they have left"
    STAYING_ON = "Staying on"
    TO_INSPECT = "To inspect"
    DONE = "Done"
    OUT_OF_ORDER = "Out of order"

    @property
    def is_done(self) -> bool:
        return self is Task.DONE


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
    def task(self) -> Task:
        if self.outage and not self.occupied_until:
            return Task.OUT_OF_ORDER
        if self.is_due_out:
            return Task.CLEAN_BETWEEN_GUESTS if self.arriving_guests else Task.CLEAN_AFTER_DEPARTURE
        if self.state == Room.State.DIRTY and self.occupied_until:
            return Task.STAYING_ON
        if self.state == Room.State.DIRTY:
            return Task.CLEAN_FIRST if self.arriving_guests else Task.VACANT_AND_DIRTY
        if self.state == Room.State.CLEAN and self.arriving_guests:
            return Task.TO_INSPECT
        return Task.DONE


def rooms_today(hotel: Property) -> list[RoomToday]:
    today = hotel.business_date
    catalogue = catalogue_of(hotel)
    states = room_states(hotel)
    departures = {room_id: departure for room_id, (_, departure) in occupants(hotel).items()}
    expected = Stay.objects.filter(status=Stay.Status.CONFIRMED, arrival__lte=today, departure__gte=today)
    parties = expected.values_list("room", "adults", "children", "babies")
    arriving = {room_id: sum(party) for room_id, *party in parties}
    tonights_outages = Outage.objects.filter(first_night__lte=today, last_night__gte=today)
    outages = {outage.room_id: outage for outage in tonights_outages}
    return [
        RoomToday(
            room=room,
            room_type=catalogue.types[room.room_type_id],
            state=states[pk],
            occupied_until=departures.get(pk),
            is_due_out=pk in departures and departures[pk] <= today,
            arriving_guests=arriving.get(pk, 0),
            outage=outages.get(pk),
        )
        for pk, room in catalogue.rooms.items()
    ]


def order_of_work(hotel: Property) -> dict[Task, list[RoomToday]]:
    by_task = defaultdict(list)
    for entry in rooms_today(hotel):
        by_task[entry.task].append(entry)
    return {task: by_task[task] for task in Task if task in by_task}
