"""What a property knows besides its reservations. A file of reservations has none of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple


class KnownEvent(NamedTuple):
    name: str
    first: date
    # None while it lasts.
    last: date | None
    is_crisis: bool


class HeldRoom(NamedTuple):
    """One room that a group's block holds, or held, for one night."""

    night: date
    since: date
    # When it was picked up or released; None while it is held.
    until: date | None
    is_picked_up: bool


class OpenRequest(NamedTuple):
    """A request for the days on which it was open, or the offer that took its place."""

    arrival: date
    departure: date
    rooms: int
    # Of being booked, as it was known on the day on which the request came in.
    chance: float
    since: date
    # The first day at whose end it was not open. It may lie ahead.
    until: date
    is_offer: bool


class Searches(NamedTuple):
    """How often the booking site was asked for one stay on one day."""

    arrival: date
    departure: date
    made_on: date
    times: int


@dataclass(frozen=True)
class HotelFacts:
    # For the nights on which not every room can be slept in.
    capacity: Mapping[date, int] = field(default_factory=dict)
    events: Sequence[KnownEvent] = ()
    held: Sequence[HeldRoom] = ()
    requests: Sequence[OpenRequest] = ()
    searches: Sequence[Searches] = ()
