"""What can happen to a channel's mapping."""

from decimal import Decimal

from resort_core.audit_event_base import AuditEvent
from resort_core.phrases import Fact, Phrase, Sentences
from resort_core.text import plain_number


class RateAndListing(Fact):
    rate: str
    listing: str
    wording = "{rate} as “{listing}”"


class RoomTypeMapped(AuditEvent):
    """All that holds for the type from then on."""

    room_type: str
    listing: str
    held_back: int
    rates: list[RateAndListing]

    def phrase(self) -> Phrase:
        parts = [
            Phrase("{room_type} is sold as “{listing}”.", room_type=self.room_type, listing=self.listing)
        ]
        if self.held_back:
            parts.append(Phrase("Rooms held back: {count}.", count=self.held_back))
        parts.append(Phrase("Rates: {rates}.", rates=self.rates or Phrase("none")))
        return Phrase("{parts}", parts=Sentences(parts))


class RoomTypeUnmapped(AuditEvent):
    room_type: str
    wording = "{room_type} is not sold here any more"


class SellingTermsChanged(AuditEvent):
    markup: Decimal
    days_ahead: int
    rounds_each_guest: bool

    def phrase(self) -> Phrase:
        parts = [
            Phrase("Markup {markup}%", markup=plain_number(self.markup)),
            Phrase("{days} days on sale", days=self.days_ahead),
        ]
        if self.rounds_each_guest:
            parts.append(Phrase("each guest's price rounded to the cent"))
        return Phrase("{parts}", parts=parts)


MAPPING_EVENTS = (RoomTypeMapped, RoomTypeUnmapped, SellingTermsChanged)
