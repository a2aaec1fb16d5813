"""The nights of an imported stay: each one's price, and from when until when it was on the books."""

import datetime
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from reservations.imports.stay_row import StayRow
from reservations.models import Night, Stay
from resort_core.dates import nights_between
from resort_core.money import split_evenly


class NightRow(NamedTuple):
    date: datetime.date
    price: Decimal
    booked_on: datetime.date
    released_on: datetime.date | None
    release_reason: str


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
