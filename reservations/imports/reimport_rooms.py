"""A later file may list a booking's rooms in another order, or leave one out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, product

from reservations.imports.stay_row import StayRow
from reservations.imports.stored_reservations import stored_under
from reservations.models import Reservation, Stay

# What tells which stored room of a booking a row stands for.
_TELLING = (
    "arrival",
    "departure",
    "adults",
    "children",
    "room",
    "board",
    "total_price",
    "nightly_rate",
    "guest_name",
)


def booking_of(reference: str, references: set[str]) -> str:
    """The reference that a further room's was made from, or else itself."""
    first, _, place = reference.rpartition("/")
    return first if place.isdecimal() and first in references else reference


def follow_stored_rooms(rows: Sequence[StayRow], source: str, renamed: Mapping[int, str]) -> list[str]:
    """Gives each row the reference of the stored room that is most like it.

    `renamed` are the references in the file, by row number, of rows that share theirs.
    Returns the references of coming rooms that their booking no longer has.
    """
    listed = {row.reference for row in rows}
    further = Reservation.objects.filter(source=source, reference__contains="/")
    stored_references = defaultdict(list)
    for reference in further.order_by("id").values_list("reference", flat=True):
        code = booking_of(reference, listed)
        if code != reference:
            stored_references[code].append(reference)
    if not stored_references:
        return []
    bookings = defaultdict(list)
    for row in rows:
        code = renamed.get(row.number, row.reference)
        if code in stored_references:
            bookings[code].append(row)
    stored = stored_under([*stored_references, *chain(*stored_references.values())], source)
    lost = []
    for code, booking in bookings.items():
        rooms = [stored[each].row for each in (code, *stored_references[code]) if each in stored]
        # A file may have references of its own that look like a further room's.
        own = {row.reference for row in booking}
        rooms = [room for room in rooms if room.reference in own or room.reference not in listed]
        lost += [room.reference for room in _pair_off(booking, rooms) if room.status in Stay.LIVE]
    return lost


def _pair_off(rows: list[StayRow], rooms: list[StayRow]) -> list[StayRow]:
    """Returns the stored rooms that are left over."""
    waiting = dict(enumerate(rows))
    left = {room.reference: room for room in rooms}
    new_references = [row.reference for row in rows if row.reference not in left]
    pairs = product(waiting, rooms)
    for place, room in sorted(pairs, key=lambda pair: _distance(rows[pair[0]], pair[1])):
        if place in waiting and room.reference in left:
            waiting.pop(place).reference = left.pop(room.reference).reference
    for row, reference in zip(waiting.values(), new_references, strict=False):
        row.reference = reference
    return list(left.values())


def _distance(row: StayRow, room: StayRow) -> tuple[int, bool]:
    """Among equals, a row keeps its place."""
    differences = sum(getattr(row, name) != getattr(room, name) for name in _TELLING)
    differences += (row.status in Stay.RELEASED) != (room.status in Stay.RELEASED)
    return differences, row.reference != room.reference
