"""Writing which room a stay has on each of its remaining nights."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from reservations.models import Assignment, Stay
from resort_core.bulk_writes import insert_rows
from resort_core.dates import nights_between


def remaining_nights(stay: Stay, today: date) -> list[date]:
    return nights_between(max(stay.arrival, today), stay.departure)


def write_room(
    stay: Stay, room_id: int | None, nights: Sequence[date], *, because: dict[str, Any] | None = None
) -> None:
    """Puts the stay in the room for these nights, in place of any other.

    `because` is the stored event that leaves it in need of another room.
    """
    stay.assignments.filter(date__in=nights).delete()
    if room_id:
        insert_rows(
            Assignment, ("stay_id", "date", "room_id"), [(stay.pk, night, room_id) for night in nights]
        )
    stay.room_id = room_id
    stay.needs_room_because = because
    stay.is_locked = stay.is_locked and room_id is not None
    stay.save(update_fields=["room", "needs_room_because", "is_locked"])
