"""What a portal's block clashes with: a stay, an outage, another portal, or an oversold type."""

from collections import Counter
from datetime import date

from reservations.catalogue import catalogue_of
from reservations.inventory.availability import Availability
from reservations.inventory.portal_blocks import Clash, PortalBlock, blocks_of
from reservations.models import Feed, Reservation
from reservations.room_assignment.free_rooms import RoomCalendar
from resort_core.models import Property
from resort_core.phrases import Phrase


class _AlsoAssigned(Clash):
    room: str
    stay_id: int

    def phrase(self) -> Phrase:
        return Phrase(
            "Room {room} is also given to {reference} on {night}.",
            room=self.room,
            reference=Reservation.with_staged.get(stays=self.stay_id),
            night=self.night,
        )


class _BlockedTwice(Clash):
    room: str
    wording = "Another calendar also blocks room {room} on {night}."


class _OutOfOrder(Clash):
    room: str
    wording = "Room {room} is out of order on {night}."


class _Oversold(Clash):
    room_type: str
    wording = "{room_type} is oversold on {night}."


def blocks_with_clashes(hotel: Property) -> list[PortalBlock]:
    """All that take a room, each with its first clash if it has one."""
    feeds = catalogue_of(hotel).feeds
    blocks = blocks_of(hotel, feeds.values()) if feeds else []
    if not blocks:
        return []
    clashes = _Clashes(hotel, blocks)
    for block in blocks:
        by_night = (clashes.on(block.feed, night) for night in block.nights)
        block.clash = next(filter(None, by_night), None)
    return blocks


class _Clashes:
    """The dashboard counts them, so outages and blocks come from what is loaded already."""

    def __init__(self, hotel: Property, blocks: list[PortalBlock]) -> None:
        first = min(block.arrival for block in blocks)
        end = max(block.departure for block in blocks)
        room_ids = {block.feed.room_id for block in blocks if block.feed.room_id}
        self._availability = Availability(hotel, first, end)
        self._assigned = RoomCalendar(first, end, room_ids=room_ids).assigned
        self._calendars: Counter[tuple[int | None, date]] = Counter()
        for block in blocks:
            self._calendars.update((block.feed.room_id, night) for night in block.nights)

    def on(self, feed: Feed, night: date) -> Clash | None:
        catalogue = self._availability.catalogue
        room = catalogue.rooms.get(feed.room_id or 0)
        if room and (room.pk, night) in self._assigned:
            return _AlsoAssigned(night, room.number, self._assigned[room.pk, night])
        if room and self._calendars[room.pk, night] > 1:
            return _BlockedTwice(night, room.number)
        # A portal blocks what the hotel has closed, and that is no guest.
        if catalogue.closure(feed.room_type_id, night):
            return None
        if room and self._availability.supply.is_out_of_order(room, night):
            return _OutOfOrder(night, room.number)
        if self._availability.free(feed.room_type_id, night) < 0:
            return _Oversold(night, catalogue.types[feed.room_type_id].name)
        return None
