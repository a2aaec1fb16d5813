"""Whether rooms are clean."""

from datetime import date

from reservations import lock
from reservations.audit_events.rooms import RoomMarked
from reservations.models import Room, Stay
from resort_core import audit
from resort_core.models import Property, User

_READY_FIRST = [Room.State.INSPECTED, Room.State.CLEAN, Room.State.DIRTY]


def occupants(hotel: Property) -> dict[int, tuple[date, date]]:
    """Room -> the arrival and departure of the guests who are in it now."""
    in_house = Stay.objects.filter(status=Stay.Status.IN_HOUSE, room__isnull=False)
    return {
        room_id: (arrival, departure)
        for room_id, arrival, departure in in_house.values_list("room", "arrival", "departure")
    }


def room_states(hotel: Property) -> dict[int, str]:
    """A room that was slept in is dirty each morning, with no job needed to say so."""
    today = hotel.business_date
    slept_in = {room_id for room_id, (arrival, _) in occupants(hotel).items() if arrival < today}
    marks = Room.objects.filter(is_retired=False).values_list("id", "state", "state_on")
    states = {}
    for room_id, state, marked_on in marks:
        is_outdated = room_id in slept_in and marked_on != today
        states[room_id] = Room.State.DIRTY if is_outdated else state
    return states


def readiness(hotel: Property, type_id: int) -> dict[int, tuple[bool, int]]:
    """A sort key for each room of the type: vacant before occupied, then clean before dirty."""
    occupied = occupants(hotel)
    rooms = Room.objects.filter(is_retired=False, room_type=type_id).values_list("id", "state")
    return {pk: (pk in occupied, _READY_FIRST.index(Room.State(state))) for pk, state in rooms}


def set_state(*, room: Room, state: Room.State, user: User | None) -> None:
    with lock.locked_hotel() as hotel:
        room.state = state
        room.state_on = hotel.business_date
        room.save(update_fields=["state", "state_on"])
        audit.record(room, RoomMarked(state), user=user)


def mark_dirty(room_id: int | None, hotel: Property) -> None:
    if room_id:
        Room.objects.filter(pk=room_id).update(state=Room.State.DIRTY, state_on=hotel.business_date)
        audit.record(Room(pk=room_id), RoomMarked(Room.State.DIRTY), user=None)
