"""Telling a portal's own blocks from its repeats of the calendar that it reads here.

A portal cannot sell a night once it has read that the night is taken. So a new block on such a night is a
repeat, provided that the portal's calendar was without it shortly before that reading.
"""

from collections.abc import Sequence
from datetime import date, timedelta

from django.utils import timezone

from reservations.models import BlockedNight, Feed

# A sale on the portal within this time before it reads Resort's calendar passes for a repeat.
_LAST_POLL_WITHIN = timedelta(minutes=30)
# Portals read every 1 to 12 hours. After longer, whoever read the calendar may not have been the portal.
_LAST_EXPORT_WITHIN = timedelta(hours=24)
_NOTED_EVERY = timedelta(hours=1)


def note_export(feed: Feed, nights: Sequence[date]) -> None:
    """Most readings change nothing, and then nothing is written."""
    now = timezone.now()
    told = set(nights)
    was_just_polled = feed.read_at and now - feed.read_at <= _LAST_POLL_WITHIN
    if not was_just_polled:
        # The portal may have sold a newly taken night since its calendar was last read.
        told &= exported_nights(feed)
    is_recent = feed.exported_at and now - feed.exported_at < _NOTED_EVERY
    if told != exported_nights(feed) or not is_recent:
        stored = sorted(night.isoformat() for night in told)
        Feed.objects.filter(pk=feed.pk).update(exported_at=now, exported_nights=stored)


def exported_nights(feed: Feed) -> set[date]:
    return {date.fromisoformat(night) for night in feed.exported_nights}


def repeated_nights(feed: Feed, stored: dict[date, BlockedNight]) -> set[date]:
    """Those on which a block is a repeat. One that was the portal's own never becomes one."""
    is_read = feed.exported_at and timezone.now() - feed.exported_at <= _LAST_EXPORT_WITHIN
    repeats = set()
    for night in exported_nights(feed):
        is_repeat = stored[night].doubt == BlockedNight.Doubt.ECHO if night in stored else is_read
        if is_repeat:
            repeats.add(night)
    return repeats
