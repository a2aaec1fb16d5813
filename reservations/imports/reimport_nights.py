"""The nights of a changed row. A coming stay changes from today, and a finished one is corrected."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from reservations.imports.nights_and_prices import NightRow, nights_of
from reservations.imports.stay_row import StayRow
from reservations.models import Night, Stay
from resort_core.models import Property


class StoredNight(NamedTuple):
    id: int
    date: datetime.date
    price: Decimal
    room_type_id: int
    booked_on: datetime.date
    released_on: datetime.date | None
    release_reason: str


class NightChanges(NamedTuple):
    # Each with its new values.
    altered: list[tuple[StoredNight, dict[str, Any]]]
    added: list[NightRow]


def stored_nights(stay_ids: Sequence[int]) -> dict[int, list[StoredNight]]:
    nights = defaultdict(list)
    for stay_id, *values in Night.objects.filter(stay__in=stay_ids).values_list("stay", *StoredNight._fields):
        nights[stay_id].append(StoredNight(*values))
    return nights


def night_changes(
    row: StayRow, before: StayRow, stored: list[StoredNight], type_id: int, hotel: Property
) -> NightChanges:
    today = hotel.business_date
    wanted = {night.date: night for night in nights_of(row, today, hotel.currency)}
    # A stay that merely ends or is cancelled keeps the type that its nights had.
    has_same_types = (before.room_type, before.room_type_given) == (row.room_type, row.room_type_given)
    new_type_id = None if has_same_types and row.status not in Stay.LIVE else type_id
    if before.status in Stay.LIVE and before.booked_on == row.booked_on:
        live = [night for night in stored if not night.released_on]
        return _as_news(row, live, wanted, new_type_id, today)
    return _as_correction(stored, wanted, new_type_id)


def _as_news(
    row: StayRow, live: list[StoredNight], wanted: dict[date, NightRow], type_id: int | None, today: date
) -> NightChanges:
    """A live stay has really changed, so the books of earlier days stay as they stood."""
    kept = {
        night.date
        for night in live
        if night.date in wanted
        and night.price == wanted[night.date].price
        and type_id in (None, night.room_type_id)
    }
    ended_on = min(row.cancelled_on or row.arrival, today)
    is_over = row.status not in Stay.SOLD

    def changed_on(night: date) -> date:
        return ended_on if is_over else min(night, today)

    altered = []
    for night in live:
        if night.date not in kept or is_over:
            reason = wanted[night.date].release_reason if night.date in kept else Night.Release.CHANGED
            altered.append((night, _release(max(changed_on(night.date), night.booked_on), reason)))
    added = [
        night._replace(booked_on=changed_on(day), released_on=ended_on if is_over else None)
        for day, night in wanted.items()
        if day not in kept
    ]
    return NightChanges(altered, added)


def _as_correction(
    stored: list[StoredNight], wanted: dict[date, NightRow], type_id: int | None
) -> NightChanges:
    """History was wrong, on every past day's books too. So one row for each night takes the file's values,
    and the other rows count as never having been booked."""
    missing = dict(wanted)
    altered = []
    # The row that stood for its night comes first.
    for night in sorted(stored, key=lambda night: (night.release_reason == Night.Release.CHANGED, -night.id)):
        if right := missing.pop(night.date, None):
            altered.append((night, right._asdict() | {"room_type_id": type_id or night.room_type_id}))
        else:
            altered.append((night, _release(night.booked_on, Night.Release.CHANGED)))
    return NightChanges(altered, list(missing.values()))


def _release(day: date, reason: str) -> dict[str, Any]:
    return {"released_on": day, "release_reason": reason}
