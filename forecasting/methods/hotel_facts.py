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


@dataclass(frozen=True)
class HotelFacts:
    # For the nights on which not every room can be slept in.
    capacity: Mapping[date, int] = field(default_factory=dict)
    events: Sequence[KnownEvent] = ()
    held: Sequence[HeldRoom] = ()
