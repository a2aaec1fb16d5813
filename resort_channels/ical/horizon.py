"""The stays that are hidden in the block with which a portal closes the time beyond its booking window."""

from collections.abc import Collection
from datetime import date

from reservations.models import BlockedNight, Feed
from resort_channels.ical.echoes import exported_nights
from resort_channels.ical.parser import LONGEST_STAY
from resort_core.dates import nights_between


def merged_nights(
    feed: Feed, horizon: date, stored: dict[date, BlockedNight], booked: Collection[date]
) -> list[BlockedNight]:
    """Those that were blocked before they merged with it."""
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
