"""What a way of setting prices is told, and what it answers.

Days count from `FIRST_DATE`. Arrays of nights have a row for each room type and `NIGHTS` columns.
"""

from dataclasses import dataclass
from typing import Protocol

from benchmarks.prices.market.hotel import Floats, Integers


@dataclass(frozen=True)
class Bookings:
    room_type: Integers
    arrival: Integers
    nights: Integers
    booked_on: Integers
    # `NEVER` for those that still stand.
    cancelled_on: Integers
    # For the whole stay.
    price: Floats


@dataclass(frozen=True)
class Traces:
    """A part of those who found no room. Some of them would not have paid the price."""

    room_type: Integers
    arrival: Integers
    nights: Integers
    asked_on: Integers


@dataclass(frozen=True)
class Changes:
    """Oldest first. A change holds for all who ask on its day."""

    made_on: Integers
    room_type: Integers
    night: Integers
    before: Floats
    after: Floats


@dataclass(frozen=True)
class Books:
    """What the hotel knows on the morning of `today`, before that day's cancellations and requests."""

    today: int
    # Zero while the house is closed, when prices are NaN.
    rooms: Integers
    free: Integers
    list_price: Floats
    price: Floats
    # On the day of arrival.
    min_stay: Integers
    bookings: Bookings
    traces: Traces
    price_changes: Changes
    min_stay_changes: Changes


@dataclass(frozen=True)
class Decision:
    """Whole calendars. Only the open nights of the measured year, from today on, are read."""

    price: Floats
    min_stay: Integers


class Policy(Protocol):
    def __call__(self, books: Books, /) -> Decision: ...


def keep_the_list(books: Books) -> Decision:
    return Decision(books.list_price, books.min_stay)
