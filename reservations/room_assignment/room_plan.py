"""The rooms of one type from today on, and rearranging the stays in them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta

from django.db.models import F

from reservations.catalogue import catalogue_of
from reservations.edits import log
from reservations.housekeeping.room_status import readiness
from reservations.inventory.availability import blocked_nights
from reservations.models import Assignment, Feed, Outage, Stay
from reservations.room_assignment.room_fit import Item, arrange
from reservations.room_assignment.room_moves import RoomMove, report_move
from resort_core.bulk_writes import insert_rows
from resort_core.dates import nights_between
from resort_core.models import Property, User


def remaining_nights(stay: Stay, today: date) -> list[date]:
    return nights_between(max(stay.arrival, today), stay.departure)


def write_room(stay: Stay, room_id: int | None, nights: Sequence[date], *, because: str = "") -> None:
    """Puts the stay in the room for these nights, in place of any other."""
    stay.assignments.filter(date__in=nights).delete()
    if room_id:
        insert_rows(
            Assignment, ("stay_id", "date", "room_id"), [(stay.pk, night, room_id) for night in nights]
        )
    stay.room_id = room_id
    stay.unhoused_because = because
    stay.is_locked = stay.is_locked and room_id is not None
    stay.save(update_fields=["room", "unhoused_because", "is_locked"])


class Floor:
    """Under the lock. Guests in the house, locked stays and stays split over rooms do not move."""

    def __init__(
        self, hotel: Property, type_id: int, user: User | None, ignoring: Feed | None = None
    ) -> None:
        self._today = hotel.business_date
        self._user = user
        self._rooms = {
            pk: room for pk, room in catalogue_of(hotel).rooms.items() if room.room_type_id == type_id
        }
        self._fixed = dict.fromkeys(sorted(self._rooms, key=readiness(hotel, type_id).__getitem__), 0)
        for outage in Outage.objects.filter(room__in=self._rooms, last_night__gte=self._today):
            self._fixed[outage.room_id] |= self._item(
                0, outage.first_night, outage.last_night + timedelta(1)
            ).nights
        blocked = blocked_nights().filter(feed__room__in=self._rooms, date__gte=self._today)
        for room_id, night in blocked.exclude(feed=ignoring.pk if ignoring else 0).values_list(
            "feed__room", "date"
        ):
            self._fixed[room_id] |= self._item(0, night, night + timedelta(1)).nights
        assigned = Assignment.objects.filter(room__in=self._rooms, date__gte=self._today)
        nights: dict[tuple[int, int], int] = defaultdict(int)
        for stay_id, room_id, night in assigned.values_list("stay", "room", "date"):
            nights[stay_id, room_id] |= 2 << 2 * (night - self._today).days
        for key, mask in nights.items():
            nights[key] = mask | (mask << 1 & mask >> 1)
        by_day = Stay.objects.filter(
            arrival=F("departure"), arrival__gte=self._today, status__in=Stay.HOLDING
        )
        for room_id, day in by_day.filter(room__in=self._rooms).values_list("room", "arrival"):
            self._fixed[room_id] |= 1 << 2 * (day - self._today).days
        movable = Stay.objects.filter(status__in=Stay.EXPECTED, is_locked=False, room__in=self._rooms)
        self._placed = {
            pk: item
            for pk, room_id, arrival, departure in movable.values_list("id", "room", "arrival", "departure")
            if (item := self._item(pk, arrival, departure, room_id)).nights == nights.get((pk, room_id))
        }
        for (stay_id, room_id), mask in nights.items():
            if stay_id not in self._placed:
                self._fixed[room_id] |= mask

    def hotel(self, stays: Sequence[Stay]) -> list[Stay]:
        """Gives rooms to stays that have none, and returns those left without."""
        waiting = [self._item(stay.pk, stay.arrival, stay.departure) for stay in stays]
        rooms = arrange(self._fixed, list(self._placed.values()), waiting)
        self._move_others(rooms)
        for stay in stays:
            if stay.pk in rooms:
                write_room(stay, rooms[stay.pk], remaining_nights(stay, self._today))
        return [stay for stay in stays if stay.pk not in rooms]

    def clear(self, room_id: int, nights: Sequence[date]) -> bool:
        """Frees a room for a run of nights by moving other stays, if all of them find a room."""
        wanted = self._item(0, nights[0], nights[-1] + timedelta(1)).nights
        if self._fixed[room_id] & wanted:
            return False
        rooms = arrange(
            self._fixed | {room_id: self._fixed[room_id] | wanted}, list(self._placed.values()), []
        )
        if len(rooms) < len(self._placed):
            return False
        self._move_others(rooms)
        return True

    def _item(self, key: int, arrival: date, departure: date, room_id: int | None = None) -> Item:
        """Each date has two bits, its day and its night, so that day use takes the day alone."""
        start, end = (max((day - self._today).days, 0) for day in (arrival, departure))
        return Item(key, 2 * start + 1, max(2 * end, 2 * start + 1), room_id)

    def _move_others(self, rooms: dict[int, int]) -> None:
        moving = [pk for pk, item in self._placed.items() if rooms[pk] != item.room]
        named = Stay.objects.select_related("guest", "reservation__guest")
        stays = list(named.filter(pk__in=moving).order_by("arrival", "id"))
        # All leave before any arrives, or two would be in one room for a moment.
        for stay in stays:
            stay.assignments.all().delete()
        for stay in stays:
            old = self._rooms[stay.room_id or 0]
            new = self._rooms[rooms[stay.pk]]
            write_room(stay, new.pk, remaining_nights(stay, self._today))
            report_move(RoomMove(stay, old, new))
            log(
                stay.reservation,
                f"Room {old} → {new}, to make space for another stay",
                user=self._user,
                by_hand=False,
            )
