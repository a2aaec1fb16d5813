"""“Assign rooms”, and making space: which stays of a type may move, and moving them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta

from django.db.models import F

from reservations.audit_events.rooms import MovedToMakeSpace, RoomAssignedAutomatically
from reservations.catalogue import catalogue_of
from reservations.housekeeping.room_status import readiness
from reservations.models import Feed, Stay
from reservations.reservation_edits import locked_for_sales, log_for_stay
from reservations.room_assignment.assigned_nights import remaining_nights, write_room
from reservations.room_assignment.fit_search import Slot, arrange
from reservations.room_assignment.free_rooms import RoomCalendar
from reservations.room_assignment.move_confirmation import RoomMove, report_move
from resort_core.models import Property, User


class AutomaticAssignment:
    """Under the lock. Guests in house, locked stays and stays split over rooms do not move.

    Time is the bits of an integer. Each date from today on has two, its day and then its night, so that day
    use takes the day alone. A stay takes its nights and the days between them.
    """

    def __init__(
        self, hotel: Property, type_id: int, user: User | None, ignoring: Feed | None = None
    ) -> None:
        self._today = hotel.business_date
        self._user = user
        self._rooms = {
            pk: room for pk, room in catalogue_of(hotel).rooms.items() if room.room_type_id == type_id
        }
        calendar = RoomCalendar(
            self._today, room_ids=list(self._rooms), without_feed=ignoring.pk if ignoring else None
        )
        assigned = self._assigned_times(calendar)
        self._movable = self._movable_stays(assigned)

        # For each room, the readiest first, the time that no rearranging can free.
        readiest_first = sorted(self._rooms, key=readiness(hotel, type_id).__getitem__)
        self._fixed = dict.fromkeys(readiest_first, 0)
        for room_id, night in (*calendar.out_of_order, *calendar.blocked):
            self._fixed[room_id] |= self._night_bit(night)
        for room_id, day in calendar.day_uses:
            self._fixed[room_id] |= self._day_bit(day)
        for (stay_id, room_id), time in assigned.items():
            if stay_id not in self._movable:
                self._fixed[room_id] |= time

    def assign(self, stays: Sequence[Stay]) -> list[Stay]:
        """Gives rooms to stays that have none, and returns those left without."""
        waiting = [self._slot(stay.pk, stay.arrival, stay.departure) for stay in stays]
        rooms = arrange(self._fixed, list(self._movable.values()), waiting)
        self._move_others(rooms)
        for stay in stays:
            if stay.pk in rooms:
                write_room(stay, rooms[stay.pk], remaining_nights(stay, self._today))
        return [stay for stay in stays if stay.pk not in rooms]

    def vacate(self, room_id: int, nights: Sequence[date]) -> bool:
        """Frees a room for a run of nights by moving other stays, if all of them find a room."""
        wanted = self._slot(0, nights[0], nights[-1] + timedelta(1)).time
        if self._fixed[room_id] & wanted:
            return False
        fixed = self._fixed | {room_id: self._fixed[room_id] | wanted}
        rooms = arrange(fixed, list(self._movable.values()), [])
        if len(rooms) < len(self._movable):
            return False
        self._move_others(rooms)
        return True

    def _assigned_times(self, calendar: RoomCalendar) -> dict[tuple[int, int], int]:
        """By stay and room."""
        times: dict[tuple[int, int], int] = defaultdict(int)
        for (room_id, night), stay_id in calendar.assigned.items():
            times[stay_id, room_id] |= self._night_bit(night)
        for key, nights in times.items():
            days_between = (nights << 1) & (nights >> 1)
            times[key] = nights | days_between
        return times

    def _movable_stays(self, assigned: dict[tuple[int, int], int]) -> dict[int, Slot]:
        unlocked = Stay.objects.filter(status__in=Stay.EXPECTED, is_locked=False, room__in=self._rooms)
        movable = {}
        for stay_id, room_id, arrival, departure in unlocked.values_list(
            "id", "room", "arrival", "departure"
        ):
            slot = self._slot(stay_id, arrival, departure, room_id)
            is_in_one_room = slot.time == assigned.get((stay_id, room_id))
            if is_in_one_room:
                movable[stay_id] = slot
        return movable

    def _day_bit(self, day: date) -> int:
        return 1 << (2 * (day - self._today).days)

    def _night_bit(self, night: date) -> int:
        return self._day_bit(night) << 1

    def _slot(self, stay_id: int, arrival: date, departure: date, room_id: int | None = None) -> Slot:
        first_night = 2 * max((arrival - self._today).days, 0) + 1
        departure_day = 2 * max((departure - self._today).days, 0)
        return Slot(stay_id, first_night, max(departure_day, first_night), room_id)

    def _move_others(self, rooms: dict[int, int]) -> None:
        moving = [pk for pk, slot in self._movable.items() if rooms[pk] != slot.room]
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
            log_for_stay(stay, MovedToMakeSpace(old.number, new.number), user=self._user, by_hand=False)


def assign_rooms(*, first: date, last: date, user: User | None) -> tuple[int, int]:
    """For the stays without a room that arrive by `last` and are there from `first`.

    Returns how many got one, and how many did not.
    """
    with locked_for_sales() as hotel:
        without_room = Stay.objects.filter(
            status__in=Stay.EXPECTED,
            room=None,
            arrival__lte=last,
            departure__gt=max(first, hotel.business_date),
        )
        overnight = without_room.exclude(arrival=F("departure"))
        stays = list(overnight.select_related("reservation").order_by("arrival", "-departure", "id"))
        for type_id in {stay.taken_type_id for stay in stays}:
            of_type = [stay for stay in stays if stay.taken_type_id == type_id]
            AutomaticAssignment(hotel, type_id, user).assign(of_type)
        rooms = catalogue_of(hotel).rooms
        assigned = 0
        for stay in stays:
            if stay.room_id:
                assigned += 1
                event = RoomAssignedAutomatically(rooms[stay.room_id].number)
                log_for_stay(stay, event, user=user, by_hand=False)
    return assigned, len(stays) - assigned
