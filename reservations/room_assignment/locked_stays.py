"""What locking a stay to its room means on the tape chart."""

from dataclasses import replace
from datetime import date

from reservations.models import Stay
from reservations.pricing.stay_request import StayRequest
from resort_core.refusals import Refusal


def dragged_to(stay: Stay, arrival: date, departure: date, room_id: int | None) -> StayRequest:
    """A locked stay can be dragged to other dates. Only its own page takes it out of its room."""
    had = StayRequest.of(stay)
    if had.is_locked and room_id != had.room_id:
        raise Refusal("stay_locked_to_room", "This stay is locked to its room. Open it to change that.")
    return replace(had, arrival=arrival, departure=departure, room_id=room_id)
