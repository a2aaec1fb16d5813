"""Moves rows in time, and hides what had not happened yet."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any

from inquiries.import_columns import InquiryRow
from reservations.imports.stay_row import StayRow
from reservations.models import Stay


def stays_as_of(rows: Iterable[StayRow], day: date, shift: timedelta = timedelta()) -> Iterator[StayRow]:
    """The day's own bookings and cancellations are known. Its arrivals and departures are still due."""
    for row in rows:
        if min(row.booked_on or row.arrival, row.arrival) > day:
            continue
        status = _status_on(row, day)
        is_cancelled = status == Stay.Status.CANCELLED
        known = replace(
            row,
            status=status,
            booked_on=row.booked_on and min(row.booked_on, day),
            cancelled_on=min(row.cancelled_on, day) if is_cancelled and row.cancelled_on else None,
            # Known only at check-in.
            room_type_given=row.room_type_given if row.arrival < day else "",
            room="",
        )
        yield replace(known, **_moved(known, shift, "arrival", "departure", "booked_on", "cancelled_on"))


def _status_on(row: StayRow, day: date) -> str:
    if row.status == Stay.Status.CANCELLED:
        is_known = (row.cancelled_on or day) <= day or row.arrival < day
        return row.status if is_known else Stay.Status.CONFIRMED
    if row.status == Stay.Status.NO_SHOW:
        return row.status if row.arrival <= day else Stay.Status.CONFIRMED
    if row.arrival >= day:
        return Stay.Status.CONFIRMED
    return Stay.Status.STAYED if row.departure < day else Stay.Status.IN_HOUSE


def inquiries_as_of(
    rows: Iterable[InquiryRow], now: datetime, shift: timedelta = timedelta()
) -> Iterator[InquiryRow]:
    for row in rows:
        moved = _moved(row, shift, "arrival", "departure", "received_at", "answered_at", "booked_at")
        if moved["received_at"] <= now:
            moved |= {name: None for name in ("answered_at", "booked_at") if moved.get(name, now) > now}
            yield replace(row, **moved)


def _moved(row: object, shift: timedelta, *names: str) -> dict[str, Any]:
    return {name: value + shift for name in names if (value := getattr(row, name))}
