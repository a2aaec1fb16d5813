"""Giving a stay a room."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from operator import attrgetter

from django.db import transaction
from django.db.models import F, Q

from reservations.catalogue import catalogue_of
from reservations.edits import at_the_desk, log
from reservations.housekeeping.room_status import mark_dirty, readiness
from reservations.inventory.availability import blocked_nights
from reservations.models import Assignment, Outage, Room, Stay
from reservations.pricing.stay_request import ANY_ROOM, StayRequest
from reservations.room_assignment.room_moves import RoomMove, recorded_moves
from reservations.room_assignment.room_plan import Floor, remaining_nights, write_room
from resort_core.dates import short
from resort_core.models import Property, User
from resort_core.refusals import Refusal


class DirtyRoom(Refusal):
    def __init__(self, room: Room) -> None:
        super().__init__(f"Room {room} has not been cleaned yet.", field="accept_dirty")
        self.room = room


@dataclass(frozen=True)
class RoomEffects:
    """What a change of a stay does in the house."""

    moves: Sequence[RoomMove] = ()
    # The room that guests in the house move into, if it is not clean.
    dirty_room: Room | None = None

    @property
    def warnings(self) -> list[str]:
        dirty = [str(DirtyRoom(self.dirty_room))] if self.dirty_room else []
        return [*dirty, *map(str, self.moves)]


def taken_rooms(arrival: date, departure: date, stay_id: int = 0) -> dict[int, str]:
    """Room -> why another stay cannot have it for these dates, which for day use are equal."""
    last_night = max(departure - timedelta(1), arrival)
    if arrival == departure:
        by_day = Stay.kept_through(arrival) | Q(arrival=arrival, departure=arrival)
        stays = Stay.objects.filter(by_day, status__in=Stay.HOLDING, room__isnull=False).exclude(pk=stay_id)
        taken = [(room_id, arrival) for room_id in stays.values_list("room", flat=True)]
    else:
        assigned = Assignment.objects.filter(date__range=(arrival, last_night)).exclude(stay=stay_id)
        uses = Stay.objects.filter(
            arrival=F("departure"), arrival__gt=arrival, arrival__lt=departure, status__in=Stay.HOLDING
        )
        by_night = assigned.order_by("-date").values_list("room", "date")
        taken = [
            *uses.filter(room__isnull=False).exclude(pk=stay_id).values_list("room", "arrival"),
            *by_night,
        ]
    reasons = {room_id: f"is taken on {short(night)}" for room_id, night in dict(taken).items()}
    for outage in Outage.objects.filter(first_night__lte=last_night, last_night__gte=arrival):
        reasons[outage.room_id] = f"is out of order on {short(max(outage.first_night, arrival))}"
    blocked = blocked_nights().filter(date__range=(arrival, last_night), feed__room__isnull=False)
    for room_id, night, portal in blocked.order_by("-date").values_list("feed__room", "date", "feed__portal"):
        reasons[room_id] = f"is blocked by {portal} on {short(night)}"
    return reasons


def free_rooms(hotel: Property, type_id: int, arrival: date, departure: date, stay_id: int = 0) -> list[Room]:
    start = max(arrival, hotel.business_date)
    taken = taken_rooms(start, max(departure, start), stay_id)
    return [
        room
        for pk, room in catalogue_of(hotel).rooms.items()
        if room.room_type_id == type_id and pk not in taken
    ]


def require_vacant(room: Room, stay: Stay) -> None:
    inside = Stay.objects.filter(status=Stay.Status.IN_HOUSE, room=room).exclude(pk=stay.pk).first()
    if inside:
        raise Refusal(f"Room {room} is still occupied: {inside.title} has not checked out.", field="room")


def place(stay: Stay, room_id: int, hotel: Property, *, user: User | None, lock: bool = False) -> None:
    """Under the lock, for the stay's remaining nights. Guests in the house move at once."""
    today = hotel.business_date
    catalogue = catalogue_of(hotel)
    old_room_id = stay.room_id
    nights = remaining_nights(stay, today)
    is_inside = stay.status == Stay.Status.IN_HOUSE
    stay.is_locked = lock
    if room_id == ANY_ROOM:
        room_id = _best_free_room(stay, hotel)
    if room_id == ANY_ROOM:
        write_room(stay, None, nights)
        if is_inside or not nights or Floor(hotel, stay.taken_type_id, user).hotel([stay]):
            kind = catalogue.types[stay.taken_type_id]
            raise Refusal(f"No one room of the type {kind} is free for the whole stay.", field="room")
        Stay.objects.filter(pk=stay.pk).update(is_locked=lock)
        stay.is_locked = lock
        return
    room = catalogue.rooms.get(room_id)
    if room is None or room.room_type_id != stay.taken_type_id:
        raise Refusal(f"That room is not of the type {catalogue.types[stay.taken_type_id]}.", field="room")
    start = max(stay.arrival, today)
    if obstacle := taken_rooms(start, max(stay.departure, start), stay.pk).get(room_id):
        raise Refusal(f"Room {room} {obstacle}.", field="room")
    if is_inside and room_id != old_room_id:
        require_vacant(room, stay)
        mark_dirty(old_room_id, hotel)
    write_room(stay, room_id, nights)


def follow_change(
    stay: Stay, before: StayRequest, stay_request: StayRequest, hotel: Property, user: User | None
) -> None:
    """Brings the room into line with a stay that has just been changed."""
    today = hotel.business_date
    is_inside = stay.status == Stay.Status.IN_HOUSE
    stay.assignments.exclude(date__gte=stay.arrival, date__lt=stay.departure).delete()
    nights = remaining_nights(stay, today)
    keeps_type = before.taken_type_id == stay_request.taken_type_id
    if stay_request.room_id is None:
        if is_inside and before.room_id:
            raise Refusal("Guests who are in the house need a room.", field="room")
        because = stay.unhoused_because if before.room_id is None and keeps_type else ""
        write_room(stay, None, nights, because=because)
    elif stay_request.room_id == before.room_id and keeps_type and stay.length:
        had = set(stay.assignments.values_list("date", flat=True))
        # Nights that an outage took stay without a room until somebody chooses another.
        lost = set(before.nights) if stay.unhoused_because else set()
        _extend(
            stay, stay_request.room_id, [night for night in nights if night not in had | lost], hotel, user
        )
        stay.is_locked = stay_request.is_locked
        stay.unhoused_because = stay.unhoused_because if set(nights) & lost - had else ""
        stay.save(update_fields=["is_locked", "unhoused_because"])
    else:
        place(stay, stay_request.room_id, hotel, user=user, lock=stay_request.is_locked)


def preview_rooms(stay: Stay, stay_request: StayRequest) -> RoomEffects:
    """Gives the changed stay its room and takes that back, so that the preview cannot differ from it."""
    before = StayRequest.of(stay)
    placing = attrgetter("arrival", "departure", "taken_type_id", "room_id")
    is_roomless = stay_request.room_id is None and before.room_id is None
    if is_roomless or placing(stay_request) == placing(before):
        return RoomEffects()
    with at_the_desk() as hotel, recorded_moves() as moves:
        changed = Stay.objects.get(pk=stay.pk)
        changed.arrival = stay_request.arrival
        changed.departure = stay_request.departure
        changed.room_type_given_id = stay_request.taken_type_id
        follow_change(changed, before, stay_request, hotel, None)
        effects = RoomEffects(moves, dirty_room_entered(changed, before))
        transaction.set_rollback(True)
    return effects


def dirty_room_entered(stay: Stay, before: StayRequest) -> Room | None:
    if stay.status != Stay.Status.IN_HOUSE or stay.room_id == before.room_id:
        return None
    return Room.objects.filter(pk=stay.room_id or 0, state=Room.State.DIRTY).first()


def assign_rooms(*, first: date, last: date, user: User | None) -> tuple[int, int]:
    """For the stays without a room that arrive by `last` and are there from `first`.

    Returns how many got one, and how many did not.
    """
    with at_the_desk() as hotel:
        roomless = Stay.objects.filter(
            status__in=Stay.EXPECTED,
            room=None,
            arrival__lte=last,
            departure__gt=max(first, hotel.business_date),
        )
        stays = [
            stay
            for stay in roomless.select_related("reservation").order_by("arrival", "-departure", "id")
            if stay.length
        ]
        left = [
            stay
            for type_id in {stay.taken_type_id for stay in stays}
            for stay in Floor(hotel, type_id, user).hotel([s for s in stays if s.taken_type_id == type_id])
        ]
        rooms = catalogue_of(hotel).rooms
        for stay in stays:
            if stay.room_id:
                log(
                    stay.reservation,
                    f"Given room {rooms[stay.room_id]} automatically",
                    user=user,
                    by_hand=False,
                )
    return len(stays) - len(left), len(left)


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
    if obstacle := taken_rooms(first, end, stay.pk).get(room_id):
        stay.assignments.filter(date__in=nights).delete()
        if not Floor(hotel, stay.taken_type_id, user).clear(room_id, nights):
            room = catalogue_of(hotel).rooms[room_id]
            raise Refusal(f"Room {room} {obstacle}. Choose another room.", field="room")
        added = nights
    write_room(stay, room_id, added, because=stay.unhoused_because)
