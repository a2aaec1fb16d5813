"""Matches the rows of a portal's export with the calendars that are read from that portal."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from reservations.catalogue import catalogue_of
from reservations.imports.rows import StayRow
from reservations.models import BlockedNight, Feed, Stay
from resort_core.dates import nights_between
from resort_core.models import Property
from resort_core.tables.cells import label_key
from resort_core.text import keyword


class Listings:
    def __init__(self, hotel: Property, rows: Sequence[StayRow]) -> None:
        self._catalogue = catalogue_of(hotel)
        self._feeds = defaultdict(list)
        for feed in self._catalogue.feeds.values():
            self._feeds[keyword(feed.portal)].append(feed)
        self._nights: dict[tuple[int, date], BlockedNight] = {}
        self._by_listing = {
            _key(feed.portal, feed.listing): feed for feed in self._catalogue.feeds.values() if feed.listing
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
        if self._feeds and (feed := self._by_listing.get(_key(row.channel, row.room_type))):
            row.room_type = self._catalogue.types[feed.room_type_id].code
            if room := self._catalogue.rooms.get(feed.room_id or 0):
                row.room = row.room or room.number

    def _learn(self, rows: Sequence[StayRow]) -> None:
        """A listing belongs to the calendar that has its booking number, or alone blocks its stays."""
        types = self._catalogue.types.values()
        ours = {label_key(name) for kind in types for name in (kind.code, kind.name)}
        candidates: dict[tuple[str, str], set[Feed]] = {}
        names = {}
        for row in rows:
            key = _key(row.channel, row.room_type)
            if (
                not row.room_type
                or key in self._by_listing
                or key[1] in ours
                or row.status not in ("", *Stay.SOLD)
            ):
                continue
            nights = {
                feed: self._last_night(feed, row) for feed in self._feeds.get(key[0], ()) if not feed.listing
            }
            if fitting := {
                feed for feed, night in nights.items() if night and night.code in ("", row.reference)
            }:
                candidates[key] = candidates.get(key, fitting) & fitting
                names[key] = row.room_type
        for key, feeds in candidates.items():
            if len(feeds) == 1 and list(candidates.values()).count(feeds) == 1:
                [self._by_listing[key]] = feeds
                self.learnt[self._by_listing[key].pk] = names[key]

    def _last_night(self, feed: Feed, row: StayRow) -> BlockedNight | None:
        nights = nights_between(row.arrival, row.departure)
        return self._nights.get((feed.pk, nights[-1])) if nights else None


def _key(portal: str, listing: str) -> tuple[str, str]:
    return keyword(portal), label_key(listing)
