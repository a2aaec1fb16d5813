"""A portal's block takes its room off sale: the blocked nights, their rooms, and the blocks they form."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import QuerySet

from reservations.catalogue import Catalogue
from reservations.models import BlockedNight, Feed
from resort_core.dates import nights_between
from resort_core.models import Property
from resort_core.phrases import Fact


class Clash(Fact):
    """Why the hotel cannot keep a night that a portal has sold."""

    night: date


@dataclass
class PortalBlock:
    """The coming nights of one event that no stay stands for."""

    feed: Feed
    arrival: date
    departure: date
    code: str
    doubt: str
    clash: Clash | None = None

    @property
    def nights(self) -> list[date]:
        return nights_between(self.arrival, self.departure)


def blocks_of(hotel: Property, feeds: Iterable[Feed], doubt: str = "") -> list[PortalBlock]:
    """Without a doubt, those that take a room."""
    feeds_by_id = {feed.pk: feed for feed in feeds}
    nights = BlockedNight.objects.without_stay().filter(
        feed__in=feeds_by_id, date__gte=hotel.business_date, is_gone=False, doubt=doubt
    )
    rows = nights.order_by("feed", "date").values_list("feed", "date", "until", "code")
    blocks: list[PortalBlock] = []
    continuation = None
    for feed_id, night, until, code in rows:
        if (feed_id, night, until) != continuation:
            blocks.append(PortalBlock(feeds_by_id[feed_id], night, night, code, doubt))
        next_night = night + timedelta(1)
        blocks[-1].departure = next_night
        continuation = (feed_id, next_night, until)
    return sorted(blocks, key=lambda block: (block.arrival, block.feed.pk))


def blocked_nights() -> QuerySet[BlockedNight]:
    """Those that portals have taken, and that no stay stands for."""
    return BlockedNight.objects.unbooked().filter(is_gone=False)


def rooms_off_sale(
    catalogue: Catalogue, blocked: Iterable[tuple[int, date]]
) -> dict[tuple[int, date], set[int]]:
    """By room type and night, the rooms that these calendars' blocked nights take."""
    room_ids = defaultdict(set)
    for feed_id, night in blocked:
        feed = catalogue.feeds.get(feed_id)
        if feed is None:
            continue
        if room := catalogue.rooms.get(feed.room_id or 0):
            room_ids[room.room_type_id, night].add(room.pk)
        else:
            # A calendar for a type takes one room, whose place here is the calendar's id below zero.
            room_ids[feed.room_type_id, night].add(-feed_id)
    return room_ids
