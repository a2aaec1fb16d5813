"""A reservation as a file describes it, and the nights that follow from that."""

import datetime
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from reservations.imports.findings import CancelledBeforeBooked, StayTooLong
from reservations.models import Night, Stay
from resort_core.dates import nights_between
from resort_core.money import split_evenly
from resort_core.tables.bad_rows import BadCell
from resort_core.tables.findings import DepartureBeforeArrival

MAX_STAY_NIGHTS = 730
IMPORTED_STATUSES = (*Stay.SOLD, Stay.Status.CANCELLED, Stay.Status.NO_SHOW)


@dataclass(slots=True)
class StayRow:
    number: int
    reference: str
    arrival: date
    departure: date
    status: str = ""
    booked_on: date | None = None
    cancelled_on: date | None = None
    adults: int = 1
    children: int = 0
    babies: int = 0
    children_ages: list[int] | None = None
    room_type: str = ""
    room_type_given: str = ""
    room: str = ""
    board: str = ""
    nightly_rate: Decimal | None = None
    total_price: Decimal | None = None
    deposit_paid: Decimal = Decimal(0)
    country: str = ""
    segment: str = ""
    channel: str = ""
    customer_type: str = ""
    repeat_guest: bool = False
    guest_name: str = ""
    email: str = ""
    phone: str = ""
    language: str = ""
    portal_code: str = ""

    @property
    def length(self) -> int:
        return (self.departure - self.arrival).days

    @property
    def value(self) -> Decimal:
        """The total wins over the rate."""
        if self.total_price is not None:
            return self.total_price
        return (self.nightly_rate or Decimal(0)) * self.length


class Adjustment(StayRow):
    """A row that only adds to the price of the stay with its reference."""


class NightRow(NamedTuple):
    date: datetime.date
    price: Decimal
    booked_on: datetime.date
    released_on: datetime.date | None
    release_reason: str


def check(row: StayRow) -> StayRow:
    """Refuses what cannot be true on any day."""
    if row.length < 0:
        raise BadCell("departure", DepartureBeforeArrival(row.arrival, row.departure))
    if row.length > MAX_STAY_NIGHTS:
        raise BadCell("departure", StayTooLong(row.length, MAX_STAY_NIGHTS))
    if not row.status and row.cancelled_on:
        row.status = Stay.Status.CANCELLED
    if row.status != Stay.Status.CANCELLED:
        row.cancelled_on = None
    if row.cancelled_on and row.booked_on and row.cancelled_on < row.booked_on:
        raise BadCell("cancelled_on", CancelledBeforeBooked(row.cancelled_on, row.booked_on))
    return row


def nights_of(row: StayRow, today: date, currency: str) -> list[NightRow]:
    days = nights_between(row.arrival, row.departure)
    if days and row.total_price is not None:
        prices = split_evenly(row.total_price, len(days), currency)
    else:
        prices = [row.nightly_rate or Decimal(0)] * len(days)
    # A booking was on the books by its arrival, however late it was typed in.
    booked_on = min(filter(None, (row.booked_on, row.cancelled_on, row.arrival, today)))
    released_on = None
    reason = ""
    if row.status == Stay.Status.CANCELLED:
        # Without its date, a cancellation is taken never to have been on the books.
        released_on = min(row.cancelled_on or booked_on, today)
        reason = Night.Release.CANCELLED
    elif row.status == Stay.Status.NO_SHOW:
        released_on = min(row.arrival, today)
        reason = Night.Release.NO_SHOW
    return [
        NightRow(day, price, booked_on, released_on, reason) for day, price in zip(days, prices, strict=True)
    ]
