"""What can happen to a group block and its pickups."""

from datetime import date

from reservations.sales.manager_overrides import BrokenRule, with_overrides
from resort_core.audit_event_base import AuditEvent
from resort_core.dates import Span
from resort_core.money import Money
from resort_core.phrases import Fact, Phrase


class HeldRooms(Fact):
    rooms: int
    room_type: str
    dates: Span
    price: Money | None = None
    is_per_person: bool = False

    def phrase(self) -> Phrase:
        line = Phrase(
            "{rooms} × {room_type}, {dates}", rooms=self.rooms, room_type=self.room_type, dates=self.dates
        )
        if self.price is None:
            return line
        if self.is_per_person:
            return Phrase("{line} at {price} per person", line=line, price=self.price)
        return Phrase("{line} at {price} a night", line=line, price=self.price)


class BlockSaved(AuditEvent):
    lines: list[HeldRooms]
    release_on: date
    single_supplement: Money | None = None
    overridden: tuple[BrokenRule, ...] = ()

    def phrase(self) -> Phrase:
        lines = "; ".join(map(str, self.lines))
        holds = Phrase("Holds {lines} until {release_on}.", lines=lines, release_on=self.release_on)
        if self.single_supplement:
            holds = Phrase(
                "{holds} The single supplement is {amount}.", holds=holds, amount=self.single_supplement
            )
        return with_overrides(holds, self.overridden)


class BlockReleased(AuditEvent):
    wording = "Released"


class BlockCancelled(AuditEvent):
    wording = "Cancelled"


class BookedFromRoomingList(AuditEvent):
    room_type: str
    dates: Span
    total: Money
    overridden: tuple[BrokenRule, ...] = ()

    def phrase(self) -> Phrase:
        booked = Phrase(
            "Booked from the rooming list: {room_type}, {dates}, {total}.",
            room_type=self.room_type,
            dates=self.dates,
            total=self.total,
        )
        return with_overrides(booked, self.overridden)


class NameCorrectedFromRoomingList(AuditEvent):
    wording = "The name was corrected from the rooming list"
