"""The nights that portals have blocked, joined into blocks."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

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
