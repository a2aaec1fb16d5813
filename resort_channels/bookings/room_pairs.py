"""Which stay is which of a revision's rooms. Most portals give a room no id that lasts."""

from collections.abc import Callable, Sequence

import msgspec

from resort_channels.bookings.sold_rooms import SoldRoom
from resort_channels.models import PortalRoom

# The surest first. The last pairs whatever is left, in its order.
_MARKS: tuple[Callable[[SoldRoom], object], ...] = (
    lambda room: room.key or None,
    lambda room: (room.details, room.prices, room.services),
    lambda room: (room.room_type_id, room.arrival, room.departure, room.adults, len(room.child_ages)),
    lambda room: (room.room_type_id, room.arrival, room.departure),
    lambda room: (room.room_type_id, room.arrival),
    lambda room: (room.arrival, room.departure),
    lambda room: room.room_type_id,
    lambda room: True,
)


def last_sold(link: PortalRoom) -> SoldRoom | None:
    return msgspec.convert(link.sold, SoldRoom) if link.sold else None


def pair_rooms(rooms: Sequence[SoldRoom], links: Sequence[PortalRoom]) -> dict[int, PortalRoom]:
    """By the room's place. A room that is not there is new, and a link that is not there was dropped."""
    # Of like rooms, one that has begun is kept first, and one that the desk has cancelled last.
    begun_first = sorted(links, key=lambda link: (not link.stay.checked_in_at, not link.stay.is_holding))
    unpaired = {link: last_sold(link) or _as_it_stands(link) for link in begun_first}
    pairs: dict[int, PortalRoom] = {}
    for mark in _MARKS:
        for place, room in enumerate(rooms):
            if place in pairs or mark(room) is None:
                continue
            if link := next((link for link, had in unpaired.items() if mark(had) == mark(room)), None):
                pairs[place] = link
                del unpaired[link]
    return pairs


def _as_it_stands(link: PortalRoom) -> SoldRoom:
    stay = link.stay
    return SoldRoom(
        key="",
        room_code="",
        plan_code="",
        room_type_id=stay.room_type_id,
        plan_id=stay.plan_id,
        board=stay.board,
        arrival=stay.arrival,
        departure=stay.departure,
        adults=stay.adults,
        child_ages=stay.ages,
        prices={},
    )
