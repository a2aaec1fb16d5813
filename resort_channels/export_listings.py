"""Matches the rows of a portal's export with the calendars that are read from that portal."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from reservations.catalogue import catalogue_of
from reservations.imports.stay_row import StayRow
from reservations.models import BlockedNight, Feed, Stay
from resort_core.models import Property
from resort_core.text import keyword, label_key


class _ListingKey(NamedTuple):
    portal: str
    listing: str


class Listings:
    def __init__(self, hotel: Property, rows: Sequence[StayRow]) -> None:
        self._catalogue = catalogue_of(hotel)
        self._feeds = defaultdict(list)
        for feed in self._catalogue.feeds.values():
            self._feeds[keyword(feed.portal)].append(feed)
        self._nights: dict[tuple[int, date], BlockedNight] = {}
        self._by_listing = {
            _listing_key(feed.portal, feed.listing): feed
            for feed in self._catalogue.feeds.values()
            if feed.listing
        }
        # Feed -> the name that the export turns out to have for it.
        self.learnt: dict[int, str] = {}
        if self._feeds:
            nights = BlockedNight.objects.filter(is_gone=False)
            self._nights = {(night.feed_id, night.date): night for night in nights}
            self._learn(rows)

    @property
    def portals(self) -> set[str]:
        return set(self._feeds)

    def place(self, row: StayRow) -> None:
        """Puts the type and the room of the row's listing into it."""
        if not self._feeds:
            return
        if feed := self._by_listing.get(_listing_key(row.channel, row.room_type)):
            row.room_type = self._catalogue.types[feed.room_type_id].code
            if room := self._catalogue.rooms.get(feed.room_id or 0):
                row.room = row.room or room.number

    def save_learnt(self) -> None:
        for feed_id, listing in self.learnt.items():
            Feed.objects.filter(pk=feed_id).update(listing=listing)

    def _learn(self, rows: Sequence[StayRow]) -> None:
        """A listing belongs to the calendar that has its booking number, or alone blocks its stays."""
        types = self._catalogue.types.values()
        own_types = {label_key(kind.code) for kind in types} | {label_key(kind.name) for kind in types}
        candidates: dict[_ListingKey, set[Feed]] = {}
        names = {}
        for row in rows:
            key = _listing_key(row.channel, row.room_type)
            is_known = key in self._by_listing or key.listing in own_types
            is_sold = row.status in ("", *Stay.SOLD)
            if is_known or not is_sold or not row.room_type:
                continue
            fitting = {feed for feed in self._feeds.get(key.portal, ()) if self._may_list(feed, row)}
            if fitting:
                candidates[key] = candidates.get(key, fitting) & fitting
                names[key] = row.room_type
        for key, feeds in candidates.items():
            has_no_rival = list(candidates.values()).count(feeds) == 1
            if len(feeds) == 1 and has_no_rival:
                [feed] = feeds
                self._by_listing[key] = feed
                self.learnt[feed.pk] = names[key]

    def _may_list(self, feed: Feed, row: StayRow) -> bool:
        """By the last night, because the first ones may be past and gone from the calendar."""
        if feed.listing or row.departure <= row.arrival:
            return False
        last_night = self._nights.get((feed.pk, row.departure - timedelta(1)))
        return last_night is not None and last_night.code in ("", row.reference)


def _listing_key(portal: str, listing: str) -> _ListingKey:
    return _ListingKey(keyword(portal), label_key(listing))
