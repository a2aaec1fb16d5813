"""Whether one particular room is free. How many of a type are, is in `inventory/availability.py`.

A room is taken for a night by a stay's assignment, an outage or a portal's block. Day use takes it for the
day alone, so it stands in the way only of a stay that would keep the room from that morning to the evening.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from functools import cached_property

from django.db.models import F, Q, QuerySet

from reservations.catalogue import catalogue_of
from reservations.inventory.portal_blocks import blocked_nights
from reservations.models import Assignment, Outage, Room, Stay
from resort_core.dates import nights_between
from resort_core.models import Property
from resort_core.phrases import Phrase

RoomAndDate = tuple[int, date]


class RoomCalendar:
    """What takes each room, from `first` up to, and not including, `end`. Each cause is read when needed.

    On nights before `today` only assignments count: history is recorded wherever it says it happened.
    """

    def __init__(
        self,
        first: date,
        end: date = date.max,
        *,
        today: date = date.min,
        room_ids: Collection[int] | None = None,
        without_stays: Collection[int] = (),
        without_feed: int | None = None,
        with_staged: bool = False,
    ) -> None:
        self._first = first
        self._first_coming = max(first, today)
        self._end = end
        self._room_ids = room_ids
        self._without_stays = without_stays
        self._without_feed = without_feed
        self._with_staged = with_staged

    @cached_property
    def assigned(self) -> dict[RoomAndDate, int]:
        """The stay that has the room on that night."""
        assignments = Assignment.with_staged if self._with_staged else Assignment.objects
        rows = assignments.filter(self._in_rooms("room"), date__gte=self._first, date__lt=self._end)
        return {
            (room_id, night): stay_id
            for room_id, night, stay_id in rows.values_list("room", "date", "stay")
            if stay_id not in self._without_stays
        }

    @cached_property
    def out_of_order(self) -> set[RoomAndDate]:
        outages = Outage.objects.filter(
            self._in_rooms("room"), last_night__gte=self._first_coming, first_night__lt=self._end
        )
        nights: set[RoomAndDate] = set()
        for outage in outages:
            first = max(outage.first_night, self._first_coming)
            end = min(outage.last_night + timedelta(1), self._end)
            nights.update((outage.room_id, night) for night in nights_between(first, end))
        return nights

    @cached_property
    def blocked(self) -> dict[RoomAndDate, list[str]]:
        """The portals whose calendars block the room on that night, one for each calendar."""
        nights = blocked_nights().filter(
            self._in_rooms("feed__room"), date__gte=self._first_coming, date__lt=self._end
        )
        portals = defaultdict(list)
        for room_id, night, feed_id, portal in nights.values_list(
            "feed__room", "date", "feed", "feed__portal"
        ):
            if feed_id != self._without_feed:
                portals[room_id, night].append(portal)
        return dict(portals)

    @cached_property
    def day_uses(self) -> set[RoomAndDate]:
        uses = self._holding_stays().filter(
            arrival=F("departure"), arrival__gte=self._first_coming, arrival__lt=self._end
        )
        rows = uses.values_list("room", "arrival", "pk")
        return {(room_id, day) for room_id, day, stay_id in rows if stay_id not in self._without_stays}

    @cached_property
    def _kept_through(self) -> set[RoomAndDate]:
        """The days between two nights of a stay. Guests who change rooms that day count in the new one."""
        stays = self._holding_stays().filter(arrival__lt=self._end, departure__gt=self._first_coming)
        days: set[RoomAndDate] = set()
        for room_id, arrival, departure, stay_id in stays.values_list("room", "arrival", "departure", "pk"):
            if stay_id not in self._without_stays:
                days.update((room_id, day) for day in nights_between(arrival + timedelta(1), departure))
        return days

    def is_free(self, room_id: int, arrival: date, departure: date) -> bool:
        """For day use the two dates are equal."""
        return not any(self._first_dates_taken(room_id, arrival, departure))

    def why_not_free(self, room: Room, arrival: date, departure: date) -> Phrase | None:
        blocked_on, out_of_order_on, taken_on = self._first_dates_taken(room.pk, arrival, departure)
        if blocked_on:
            portal = self.blocked[room.pk, blocked_on][0]
            return Phrase(
                "Room {room} is blocked by {portal} on {night}.", room=room, portal=portal, night=blocked_on
            )
        if out_of_order_on:
            return Phrase("Room {room} is out of order on {night}.", room=room, night=out_of_order_on)
        if taken_on:
            return Phrase("Room {room} is taken on {night}.", room=room, night=taken_on)
        return None

    def take(self, room_id: int, nights: Iterable[date], stay_id: int) -> None:
        """Counts the room as assigned, here only, so that the next stay of one import sees it."""
        for night in nights:
            self.assigned[room_id, night] = stay_id

    def leave_out_stay(self, room_id: int, night: date, stay_id: int) -> None:
        """Here only, and for this night alone. Another stay that has the room still counts."""
        if self.assigned.get((room_id, night)) == stay_id:
            del self.assigned[room_id, night]

    def leave_out_blocks(self, room_id: int, night: date) -> None:
        """Here only, and for this night alone."""
        self.blocked.pop((room_id, night), None)

    def _first_dates_taken(
        self, room_id: int, arrival: date, departure: date
    ) -> tuple[date | None, date | None, date | None]:
        """By a portal, by an outage, and by another stay."""
        # An outage or a block of the coming night takes the room from day use too.
        dates = nights_between(arrival, departure) or [arrival]

        def first_in(taken: Collection[RoomAndDate], among: list[date] = dates) -> date | None:
            return next((day for day in among if (room_id, day) in taken), None) if taken else None

        if arrival == departure:
            taken_on = first_in(self.day_uses) or first_in(self._kept_through)
        else:
            taken_on = first_in(self.assigned) or first_in(self.day_uses, dates[1:])
        return first_in(self.blocked), first_in(self.out_of_order), taken_on

    def _holding_stays(self) -> QuerySet[Stay]:
        return Stay.objects.filter(self._in_rooms("room"), status__in=Stay.HOLDING)

    def _in_rooms(self, field: str) -> Q:
        if self._room_ids is None:
            return Q(**{f"{field}__isnull": False})
        return Q(**{f"{field}__in": self._room_ids})


def free_rooms(hotel: Property, type_id: int, arrival: date, departure: date, stay_id: int = 0) -> list[Room]:
    """For what is left of these dates. `stay_id` is the stay that asks, which is not in its own way."""
    rooms = {pk: room for pk, room in catalogue_of(hotel).rooms.items() if room.room_type_id == type_id}
    first, last = _from_today(hotel, arrival, departure)
    calendar = _calendar_for(rooms, first, last, stay_id)
    return [room for room in rooms.values() if calendar.is_free(room.pk, first, last)]


def why_room_is_not_free(
    hotel: Property, room: Room, arrival: date, departure: date, stay_id: int = 0
) -> Phrase | None:
    """As `free_rooms`, for one room. None if it is free."""
    first, last = _from_today(hotel, arrival, departure)
    return _calendar_for([room.pk], first, last, stay_id).why_not_free(room, first, last)


def _from_today(hotel: Property, arrival: date, departure: date) -> tuple[date, date]:
    first = max(arrival, hotel.business_date)
    return first, max(departure, first)


def _calendar_for(room_ids: Collection[int], arrival: date, departure: date, stay_id: int) -> RoomCalendar:
    end = max(departure, arrival + timedelta(1))
    return RoomCalendar(arrival, end, room_ids=list(room_ids), without_stays=[stay_id])
