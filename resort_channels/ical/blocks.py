"""The lists of portals' blocks that staff look through. Clashes are in `inventory/portal_blocks.py`."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Max, Min

from reservations.catalogue import catalogue_of
from reservations.inventory.portal_blocks import PortalBlock, blocks_of
from reservations.models import BlockedNight, Feed, Stay
from resort_core.models import Property


class BookedBlock(NamedTuple):
    stay: Stay
    feed: Feed
    arrival: date
    departure: date


def blocks_to_look_up(hotel: Property) -> list[PortalBlock]:
    """Only the portal knows whether a guest has booked them."""
    feeds = catalogue_of(hotel).feeds.values()
    return blocks_of(hotel, feeds, BlockedNight.Doubt.HORIZON) if feeds else []


def booked_blocks(hotel: Property) -> list[BookedBlock]:
    """The coming blocks that a stay stands for."""
    return _blocks_with_stays(hotel, is_gone=False)


def stays_gone_from_calendars(hotel: Property) -> list[tuple[Stay, Feed, date]]:
    """Perhaps cancelled or shortened on the portal; with the first night that is gone."""
    return [(block.stay, block.feed, block.arrival) for block in _blocks_with_stays(hotel, is_gone=True)]


def _blocks_with_stays(hotel: Property, *, is_gone: bool) -> list[BookedBlock]:
    feeds = catalogue_of(hotel).feeds
    if not feeds:
        return []
    nights = BlockedNight.objects.booked().filter(is_gone=is_gone, date__gte=hotel.business_date)
    by_stay = nights.values_list("stay", "feed").annotate(first=Min("date"), last=Max("date"))
    rows = list(by_stay.order_by("first"))
    stay_ids = [stay_id for stay_id, *_ in rows]
    stays = Stay.objects.select_related("reservation__guest", "guest").in_bulk(stay_ids)
    return [
        BookedBlock(stays[stay_id], feeds[feed_id], first, last + timedelta(1))
        for stay_id, feed_id, first, last in rows
        if stay_id in stays
    ]
