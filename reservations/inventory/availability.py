"""How many rooms of a type are free on a night, and how many may be sold.

This is the one count. Whether one particular room is free is a matter of `room_assignment`.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import date, timedelta

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from reservations.catalogue import catalogue_of
from reservations.inventory.portal_blocks import blocked_nights, rooms_off_sale
from reservations.models import BlockLine, Night, Outage, Room, Stay
from resort_core.dates import nights_between
from resort_core.models import Property

TypeAndNight = tuple[int, date]


def taken_nights() -> QuerySet[Night]:
    """An option stops counting when its time is up, whether or not a worker has noticed."""
    return Night.objects.filter(Q(held_until=None) | Q(held_until__gt=timezone.now()), released_on=None)


def picked_up_rooms(block_ids: Collection[int], start: date, end: date) -> Counter[tuple[int, int, date]]:
    """By block, night and the type that was booked: an upgraded guest has still had one of the block's."""
    nights = taken_nights().filter(date__gte=start, date__lt=end, block__in=block_ids)
    rows = nights.values_list("block", "stay__room_type", "date").annotate(count=Count("*"))
    return Counter({(block_id, type_id, night): count for block_id, type_id, night, count in rows})


class Supply:
    """The rooms that can be slept in: not closed, out of order or blocked by a portal."""

    def __init__(self, hotel: Property, start: date, end: date) -> None:
        self.catalogue = catalogue_of(hotel)
        self.outages = list(Outage.objects.filter(last_night__gte=start, first_night__lt=end))
        # Pairs of a calendar's id and a night.
        self.blocked: list[tuple[int, date]] = []
        if self.catalogue.feeds:
            blocked = blocked_nights().filter(date__gte=start, date__lt=end)
            self.blocked = list(blocked.order_by("feed", "date").values_list("feed", "date"))
        self._out = self._rooms_out_of_order(start, end)
        self._blocked = rooms_off_sale(self.catalogue, self.blocked)
        self._short_nights = {night for _, night in (*self._out, *self._blocked)}

    def _rooms_out_of_order(self, start: date, end: date) -> dict[TypeAndNight, set[int]]:
        room_ids = defaultdict(set)
        for outage in self.outages:
            if room := self.catalogue.rooms.get(outage.room_id):
                outage_end = outage.last_night + timedelta(1)
                for night in nights_between(max(outage.first_night, start), min(outage_end, end)):
                    room_ids[room.room_type_id, night].add(room.pk)
        return room_ids

    def on(self, type_id: int, night: date) -> int:
        if self.catalogue.closure(type_id, night):
            return 0
        out = self._out.get((type_id, night), ())
        blocked = self._blocked.get((type_id, night))
        return self.catalogue.sizes[type_id] - len(blocked.union(out) if blocked else out)

    def is_out_of_order(self, room: Room, night: date) -> bool:
        return room.pk in self._out.get((room.room_type_id, night), ())

    def in_all(self, night: date) -> int:
        if night not in self._short_nights:
            return self.catalogue.open_rooms(night)
        return sum(max(self.on(type_id, night), 0) for type_id in self.catalogue.sizes)


class BlockHolds:
    """What group blocks hold and have not picked up, from `start` up to, and not including, `end`."""

    def __init__(self, hotel: Property, start: date, end: date) -> None:
        self._blocked: dict[TypeAndNight, Counter[int]] = defaultdict(Counter)
        lines = BlockLine.objects.filter(
            departure__gt=start, arrival__lt=end, block__release_on__gt=hotel.business_date
        )
        rows = lines.order_by().values_list("block", "room_type", "arrival", "departure", "rooms")
        block_ids = set()
        for block_id, type_id, arrival, departure, rooms in rows:
            block_ids.add(block_id)
            for night in nights_between(max(arrival, start), min(departure, end)):
                self._blocked[type_id, night][block_id] += rooms
        self._picked_up = picked_up_rooms(block_ids, start, end) if block_ids else Counter()

    def blocks_on(self, type_id: int, night: date) -> Iterable[int]:
        return self._blocked.get((type_id, night), ())

    def held(self, type_id: int, night: date, block_id: int) -> int:
        blocks = self._blocked.get((type_id, night))
        return max(blocks[block_id] - self._picked_up[block_id, type_id, night], 0) if blocks else 0

    def by_night(self) -> dict[TypeAndNight, int]:
        """For all blocks together."""
        return {key: sum(self.held(*key, pk) for pk in blocks) for key, blocks in self._blocked.items()}

    def pick_up(self, type_id: int, night: date, block_id: int) -> None:
        self._picked_up[block_id, type_id, night] += 1


class Availability:
    """For the nights from `start` up to, and not including, `end`."""

    def __init__(self, hotel: Property, start: date, end: date) -> None:
        self.catalogue = catalogue_of(hotel)
        nights = taken_nights().filter(date__gte=start, date__lt=end)
        counts = nights.values_list("room_type", "date").annotate(count=Count("*"))
        self.taken: Counter[TypeAndNight] = Counter({(pk, night): count for pk, night, count in counts})
        self._holds = BlockHolds(hotel, start, end)
        self.supply = Supply(hotel, start, end)

    def held(self, type_id: int, night: date, block_id: int) -> int:
        """What the block still holds."""
        return self._holds.held(type_id, night, block_id)

    def held_through(self, type_id: int, day: date, block_id: int | None) -> int:
        """What other blocks hold for both the night before that day and the one after."""
        others = (other for other in self._holds.blocks_on(type_id, day) if other != block_id)
        eve = day - timedelta(1)
        return sum(min(self.held(type_id, eve, other), self.held(type_id, day, other)) for other in others)

    def free(self, type_id: int, night: date, block_id: int | None = None) -> int:
        """Below zero if oversold. A guest of a block can also have what that block holds."""
        others = (other for other in self._holds.blocks_on(type_id, night) if other != block_id)
        held = sum(self.held(type_id, night, other) for other in others)
        return self.supply.on(type_id, night) - self.taken[type_id, night] - held

    def fewest_free(self, type_id: int, nights: Iterable[date], block_id: int | None = None) -> int:
        return min(self.free(type_id, night, block_id) for night in nights)

    def sellable(self, type_id: int, night: date, block_id: int | None = None) -> int:
        """What may still be sold without a manager: the free rooms, and the type's overbooking limit."""
        return self.free(type_id, night, block_id) + self.catalogue.types[type_id].overbooking_limit

    def fewest_sellable(self, type_id: int, nights: Iterable[date]) -> int:
        return min(self.sellable(type_id, night) for night in nights)

    def take(self, type_id: int, nights: Iterable[date], block_id: int | None) -> None:
        """Counts a room as taken, here only, so that the next room of one sale sees it."""
        for night in nights:
            self.taken[type_id, night] += 1
            if block_id:
                self._holds.pick_up(type_id, night, block_id)

    def give_back(self, stays: Iterable[Stay]) -> None:
        """Counts their rooms as free, here only, for the guest who holds them."""
        for stay in stays:
            for night in nights_between(stay.arrival, stay.departure):
                self.taken[stay.taken_type_id, night] -= 1
