"""Nothing is sold during a closure, and only a manager sells beyond a type's overbooking limit."""

from collections.abc import Iterator, Sequence
from datetime import date

from reservations.inventory.availability import Availability
from reservations.models import RoomType
from reservations.sales.manager_overrides import BrokenRule, TooFewRooms
from resort_core.refusals import Refusal


def refuse_if_closed(availability: Availability, kind: RoomType, nights: Sequence[date]) -> None:
    """A closure is no rule but a fact, so nobody can override it."""
    for night in nights:
        closure = availability.catalogue.closure(kind.pk, night)
        if closure and closure.room_type_id:
            raise Refusal(
                "room_type_closed",
                "{room_type} is closed on {night}: {closure}.",
                room_type=kind,
                night=night,
                closure=closure,
                field="arrival",
            )
        if closure:
            raise Refusal(
                "hotel_closed",
                "The house is closed on {night}: {closure}.",
                night=night,
                closure=closure,
                field="arrival",
            )


def lack_of_rooms(
    availability: Availability, kind: RoomType, nights: Sequence[date], block_id: int | None, rooms: int = 1
) -> Iterator[BrokenRule]:
    """Names only the first night on which the type cannot sell that many rooms."""
    refuse_if_closed(availability, kind, nights)
    for night in nights:
        left = availability.sellable(kind.pk, night, block_id)
        if left < rooms:
            yield TooFewRooms(kind.name, night, max(left, 0), kind.overbooking_limit)
            return
