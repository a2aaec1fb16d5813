"""What a change of the mapping does to a portal that is selling."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from reservations.catalogue import Catalogue
from resort_channels.adapters import offline_adapter
from resort_channels.mapping.listings import Listings
from resort_channels.mapping.records import MappedRoom, Terms, mapping_of, terms_of
from resort_channels.models import Channel
from resort_channels.sending.grid import Topic
from resort_core.phrases import Phrase
from resort_core.text import plain_number


def consequences_of(
    channel: Channel, rooms: Sequence[MappedRoom], terms: Terms, catalogue: Catalogue
) -> list[Phrase]:
    if channel.state in (Channel.State.NOT_LIVE, Channel.State.CLOSED):
        return []
    listings = Listings(channel)
    before = {room.code: room for room in mapping_of(channel)}
    after = {room.code: room for room in rooms}
    found = [
        *_of_unmapped_rooms(channel, [listings.name(code) for code in before if code not in after], after),
        *_of_rooms(before, after, listings, catalogue),
        *_of_rates(before, after, listings, catalogue),
        *_of_terms(terms_of(channel), terms),
    ]
    if found and channel.state == Channel.State.PAUSED:
        found.append(Phrase("The channel is paused, so the portal hears of this only when you resume."))
    return found


def _of_unmapped_rooms(channel: Channel, names: list[str], after: dict[str, MappedRoom]) -> Iterator[Phrase]:
    """A portal that takes room types gets the whole list, unless that is empty."""
    are_deleted = after and Topic.ROOMS in offline_adapter(channel).topics()
    for name in names:
        if are_deleted:
            yield Phrase("“{listing}” is deleted on the portal, with its texts and pictures.", listing=name)
        else:
            yield Phrase("“{listing}” is closed on the portal, with all its rates.", listing=name)


def _of_rooms(
    before: dict[str, MappedRoom], after: dict[str, MappedRoom], listings: Listings, catalogue: Catalogue
) -> Iterator[Phrase]:
    for code, new in after.items():
        if code not in before or before[code].room_type_id != new.room_type_id:
            yield Phrase(
                "“{listing}” goes on sale with the rooms and prices of {room_type}.",
                listing=listings.name(code),
                room_type=catalogue.types[new.room_type_id],
            )
        elif before[code].held_back < catalogue.sizes[new.room_type_id] <= new.held_back:
            yield Phrase(
                "All its rooms are held back, so “{listing}” is sold out on the portal.",
                listing=listings.name(code),
            )


def _of_rates(
    before: dict[str, MappedRoom], after: dict[str, MappedRoom], listings: Listings, catalogue: Catalogue
) -> Iterator[Phrase]:
    """Of the room types that stay. A rate that changes for several is named once."""
    closed = defaultdict(list)
    opened = defaultdict(list)
    for room in (code for code in before if code in after):
        old = before[room].rates
        new = after[room].rates
        for code in sorted(old.keys() - new.keys()):
            closed[listings.name(code, room)].append(listings.name(room))
        for code, rate in new.items():
            if rate != old.get(code):
                opened[listings.name(code, room), rate].append(listings.name(room))
    for name, rooms in closed.items():
        yield Phrase("“{listing}” is closed on the portal for {rooms}.", listing=name, rooms=rooms)
    for (name, rate), rooms in opened.items():
        yield Phrase(
            "“{listing}” goes on sale at the prices of {rate} for {rooms}.",
            listing=name,
            rate=rate.name(catalogue),
            rooms=rooms,
        )


def _of_terms(old: Terms, new: Terms) -> Iterator[Phrase]:
    if new.markup != old.markup:
        yield Phrase(
            "Every price on the portal changes, from a markup of {old}% to one of {new}%.",
            old=plain_number(old.markup),
            new=plain_number(new.markup),
        )
    if new.days_ahead < old.days_ahead:
        yield Phrase("Nights more than {days} days ahead are closed on the portal.", days=new.days_ahead)
    if old.rounds_each_guest and not new.rounds_each_guest and not new.markup:
        yield Phrase("Rates whose guests' prices do not come to whole cents are closed on the portal.")
