"""Putting one stay in a room, moving it to another, and keeping its room when it is extended."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from operator import attrgetter

from django.db import transaction

from reservations.catalogue import catalogue_of
from reservations.housekeeping.room_status import mark_dirty, readiness
from reservations.models import Room, Stay
from reservations.pricing.stay_request import ANY_ROOM, StayRequest
from reservations.reservation_edits import locked_for_sales
from reservations.room_assignment.assigned_nights import remaining_nights, write_room
from reservations.room_assignment.automatic_assignment import AutomaticAssignment
from reservations.room_assignment.free_rooms import free_rooms, why_room_is_not_free
from reservations.room_assignment.move_confirmation import RoomMove, recorded_moves
from resort_core.models import Property, User
from resort_core.refusals import Refusal


class DirtyRoom(Refusal):
    def __init__(self, room: Room) -> None:
        super().__init__(
            "room_dirty", "Room {room} has not been cleaned yet.", room=room, field="accept_dirty"
        )
        self.room = room


@dataclass(frozen=True)
class RoomEffects:
    """What a change of a stay does to the rooms."""

    moves: Sequence[RoomMove] = ()
    # The room that guests in house move into, if it is not clean.
    dirty_room: Room | None = None

    @property
    def warnings(self) -> list[str]:
        dirty = [DirtyRoom(self.dirty_room)] if self.dirty_room else []
        return [str(warning) for warning in (*dirty, *self.moves)]


def require_vacant(room: Room, stay: Stay) -> None:
    in_house = Stay.objects.filter(status=Stay.Status.IN_HOUSE, room=room).exclude(pk=stay.pk).first()
    if in_house:
        raise Refusal(
            "room_still_occupied",
            "Room {room} is still occupied: {guest} has not checked out.",
            room=room,
            guest=in_house.title,
            field="room",
        )


def put_in_room(stay: Stay, room_id: int, hotel: Property, *, user: User | None, lock: bool = False) -> None:
    """Under the lock, for the stay's remaining nights. Guests in house move at once."""
    stay.is_locked = lock
    if room_id == ANY_ROOM:
        room_id = _best_free_room(stay, hotel)
    if room_id == ANY_ROOM:
        _assign_by_moving_others(stay, hotel, user=user, lock=lock)
        return
    catalogue = catalogue_of(hotel)
    room = catalogue.rooms.get(room_id)
    if room is None or room.room_type_id != stay.taken_type_id:
        raise Refusal(
            "room_of_other_type",
            "That room is not of the type {room_type}.",
            room_type=catalogue.types[stay.taken_type_id],
            field="room",
        )
    if obstacle := why_room_is_not_free(hotel, room, stay.arrival, stay.departure, stay.pk):
        raise Refusal("room_not_free", "{obstacle}", obstacle=obstacle, field="room")
    if stay.status == Stay.Status.IN_HOUSE and room_id != stay.room_id:
        require_vacant(room, stay)
        mark_dirty(stay.room_id, hotel)
    write_room(stay, room_id, remaining_nights(stay, hotel.business_date))


def _assign_by_moving_others(stay: Stay, hotel: Property, *, user: User | None, lock: bool) -> None:
    nights = remaining_nights(stay, hotel.business_date)
    write_room(stay, None, nights)
    if nights and stay.status != Stay.Status.IN_HOUSE:
        AutomaticAssignment(hotel, stay.taken_type_id, user).assign([stay])
    if stay.room_id is None:
        raise Refusal(
            "no_room_for_whole_stay",
            "No one room of the type {room_type} is free for the whole stay.",
            room_type=catalogue_of(hotel).types[stay.taken_type_id],
            field="room",
        )
    # It lost its lock while it had no room.
    stay.is_locked = lock
    stay.save(update_fields=["is_locked"])


def update_room_after_change(
    stay: Stay, before: StayRequest, stay_request: StayRequest, hotel: Property, user: User | None
) -> None:
    """Brings the room into line with a stay that has just been changed."""
    stay.assignments.exclude(date__gte=stay.arrival, date__lt=stay.departure).delete()
    nights = remaining_nights(stay, hotel.business_date)
    keeps_type = before.taken_type_id == stay_request.taken_type_id
    if stay_request.room_id is None:
        if stay.status == Stay.Status.IN_HOUSE and before.room_id:
            raise Refusal("in_house_needs_room", "Guests who are in the house need a room.", field="room")
        still_waits = before.room_id is None and keeps_type
        write_room(stay, None, nights, because=stay.needs_room_because if still_waits else None)
    elif stay_request.room_id == before.room_id and keeps_type and stay.length:
        assigned = set(stay.assignments.values_list("date", flat=True))
        # Nights that an outage took stay without a room until somebody chooses another.
        lost = set(before.nights) - assigned if stay.needs_room_because else set()
        added = [night for night in nights if night not in assigned and night not in lost]
        _extend(stay, stay_request.room_id, added, hotel, user)
        stay.is_locked = stay_request.is_locked
        if lost.isdisjoint(nights):
            stay.needs_room_because = None
        stay.save(update_fields=["is_locked", "needs_room_because"])
    else:
        put_in_room(stay, stay_request.room_id, hotel, user=user, lock=stay_request.is_locked)


def preview_rooms(stay: Stay, stay_request: StayRequest) -> RoomEffects:
    """Gives the changed stay its room and takes that back, so that the preview cannot differ from it."""
    before = StayRequest.of(stay)
    what_decides_the_room = attrgetter("arrival", "departure", "taken_type_id", "room_id")
    has_no_room = stay_request.room_id is None and before.room_id is None
    if has_no_room or what_decides_the_room(stay_request) == what_decides_the_room(before):
        return RoomEffects()
    with locked_for_sales() as hotel, recorded_moves() as moves:
        changed = Stay.objects.get(pk=stay.pk)
        changed.arrival = stay_request.arrival
        changed.departure = stay_request.departure
        changed.room_type_given_id = stay_request.taken_type_id
        update_room_after_change(changed, before, stay_request, hotel, None)
        effects = RoomEffects(moves, dirty_room_entered(changed, before))
        transaction.set_rollback(True)
    return effects


def dirty_room_entered(stay: Stay, before: StayRequest) -> Room | None:
    if stay.status != Stay.Status.IN_HOUSE or stay.room_id == before.room_id:
        return None
    return Room.objects.filter(pk=stay.room_id or 0, state=Room.State.DIRTY).first()


def _best_free_room(stay: Stay, hotel: Property) -> int:
    free = [room.pk for room in free_rooms(hotel, stay.taken_type_id, stay.arrival, stay.departure, stay.pk)]
    if free and stay.arrival <= hotel.business_date:
        free.sort(key=readiness(hotel, stay.taken_type_id).__getitem__)
    return free[0] if free else ANY_ROOM


def _extend(stay: Stay, room_id: int, added: Sequence[date], hotel: Property, user: User | None) -> None:
    """The stay keeps its room; unlocked stays that are in the way move if they can."""
    if not added:
        return
    nights = remaining_nights(stay, hotel.business_date)
    # From the night before to the one after, where the stay has those: the days between are new too.
    first = max(added[0] - timedelta(1), nights[0])
    end = min(added[-1] + timedelta(2), stay.departure)
    room = catalogue_of(hotel).rooms[room_id]
    if obstacle := why_room_is_not_free(hotel, room, first, end, stay.pk):
        stay.assignments.filter(date__in=nights).delete()
        if not AutomaticAssignment(hotel, stay.taken_type_id, user).vacate(room_id, nights):
            raise Refusal(
                "room_not_free_to_extend", "{obstacle} Choose another room.", obstacle=obstacle, field="room"
            )
        added = nights
    write_room(stay, room_id, added, because=stay.needs_room_because)
