"""Stages the reservations that a file has for the first time."""

from collections.abc import Sequence

from reservations.imports.guest_profiles import GuestProfiles
from reservations.imports.nights_and_prices import NightRow, nights_of
from reservations.imports.room_assignment import Claim
from reservations.imports.room_types import RoomTypeMatcher
from reservations.imports.stay_row import StayRow
from reservations.imports.stored_reservations import RESERVATION_FIELDS, STAY_FIELDS, model_values
from reservations.models import Night, Reservation, Stay
from resort_core.bulk_writes import insert_records, insert_rows
from resort_core.models import Import, Property


def stage_new(
    rows: Sequence[StayRow],
    *,
    source: str,
    guests: GuestProfiles,
    room_types: RoomTypeMatcher,
    hotel: Property,
    batch: Import,
) -> list[Claim]:
    """Returns the claims of those that name a room."""
    reservations = [
        {"batch_id": batch.pk, "source": source, "reference": row.reference, "guest_id": guest_id}
        | model_values(row, RESERVATION_FIELDS)
        for row, guest_id in zip(rows, guests.stage(rows), strict=True)
    ]
    reservation_ids = insert_records(Reservation, reservations)
    stays = [
        {"batch_id": batch.pk, "reservation_id": reservation_id}
        | room_types.type_ids(row)
        | model_values(row, STAY_FIELDS)
        for row, reservation_id in zip(rows, reservation_ids, strict=True)
    ]
    stay_ids = insert_records(Stay, stays)
    nights = []
    claims = []
    for row, reservation_id, stay_id in zip(rows, reservation_ids, stay_ids, strict=True):
        keys = (batch.pk, stay_id, room_types.night_type_id(row))
        nights += [(*keys, *night) for night in nights_of(row, hotel.business_date, hotel.currency)]
        if row.room and row.status in Stay.SOLD:
            claims.append(room_types.claim(row, reservation_id, stay_id, row.room))
    insert_rows(Night, ("batch_id", "stay_id", "room_type_id", *NightRow._fields), nights)
    return claims
