"""Which last block is the time beyond a portal's booking window, and the stays hidden in it."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

from reservations.catalogue import catalogue_of
from reservations.inventory.portal_blocks import PortalBlock, blocks_of
from reservations.models import BlockedNight, Feed
from resort_channels.ical.repeats import exported_nights
from resort_core.dates import nights_between
from resort_core.models import Property

# A portal's last block is no guest's if it has more nights than this.
LONGEST_STAY = 90
# Airbnb's calendar ends a year ahead, so what it closes up to there can be just a few nights.
_AIRBNB_END = timedelta(360)


class CalendarEntry(NamedTuple):
    """One event of a portal's calendar. `code` is its booking number, if it has one."""

    start: date
    end: date
    summary: str
    code: str

    @property
    def is_airbnb_closure(self) -> bool:
        return self.summary == "airbnb (not available)"


def entry_beyond_window(
    entries: list[CalendarEntry], first: date, *, is_booking_com: bool
) -> CalendarEntry | None:
    """The last one, if it is only the time that guests cannot book yet."""
    last = max(entries, key=lambda entry: entry.end, default=None)
    if last is None or last.code or last.end <= first:
        return None
    is_long = (last.end - last.start).days > LONGEST_STAY
    if last.is_airbnb_closure:
        return last if is_long or last.end >= first + _AIRBNB_END else None
    return last if is_long and is_booking_com else None


def merged_nights(
    feed: Feed, horizon: date, stored: dict[date, BlockedNight], booked: Collection[date]
) -> list[BlockedNight]:
    """Those that were blocked before they merged with the time that begins at `horizon`."""
    last_end = max((night.until for night in stored.values()), default=None)
    last_block = {day for day, night in stored.items() if night.until == last_end}
    # Until a calendar's horizon is known, the nights beyond it can be stored like a block.
    closed = last_block if feed.horizon is None and len(last_block) > LONGEST_STAY else set()
    merged = []
    for day, night in stored.items():
        is_no_guests = day in closed or night.doubt == BlockedNight.Doubt.ECHO
        if day >= horizon and (day in booked or not is_no_guests):
            merged.append(night)
    return merged


def swallowed_nights(feed: Feed, horizon: date, stored: Collection[date]) -> list[date]:
    """Those that were open at the last reading. The portal has closed them, or sold them."""
    explained = {*stored, *exported_nights(feed)}
    return [night for night in nights_between(horizon, feed.horizon or horizon) if night not in explained]


def blocks_to_look_up(hotel: Property) -> list[PortalBlock]:
    """Only the portal knows whether a guest has booked them."""
    feeds = catalogue_of(hotel).feeds.values()
    return blocks_of(hotel, feeds, BlockedNight.Doubt.HORIZON) if feeds else []
