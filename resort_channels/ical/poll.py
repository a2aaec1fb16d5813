"""Reading the portals' calendars."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from reservations.models import BlockedNight, Feed
from reservations.reservation_edits import locked_for_sales
from resort_channels.ical.beyond_booking_window import merged_nights, swallowed_nights
from resort_channels.ical.listed_rooms import assign_listed_rooms, make_way
from resort_channels.ical.parser import MAX_BYTES, Reading, read_calendar
from resort_channels.ical.repeats import repeated_nights
from resort_channels.ical.stay_links import link_to_stays
from resort_core.bulk_writes import update_rows
from resort_core.business_date import calendar_date
from resort_core.models import Property
from resort_core.refusals import Refusal
from resort_core.stored_phrases import stored_phrase
from resort_core.web.url_fetch import fetch
from resort_core.workers.job_locks import try_lock

EVERY = timedelta(minutes=15)
_SUDDENLY_EMPTY = Refusal(
    "calendar_suddenly_empty",
    "The calendar is suddenly empty. If it still is next time, its nights are freed.",
)


class _State(NamedTuple):
    """What a reading decides about a blocked night."""

    until: date
    code: str
    doubt: str

    @classmethod
    def of(cls, night: BlockedNight) -> "_State":
        return cls(night.until, night.code, night.doubt)


def due_feeds() -> QuerySet[Feed]:
    return Feed.objects.filter(Q(polled_at=None) | Q(polled_at__lte=timezone.now() - EVERY)).exclude(url="")


def poll_feeds() -> None:
    with try_lock("calendars") as held:
        if held:
            for feed in due_feeds():
                poll(feed)


def poll(feed: Feed) -> None:
    """Whatever goes wrong, the blocks stay as they were."""
    Feed.objects.filter(pk=feed.pk).update(polled_at=timezone.now())
    try:
        take_calendar(feed, fetch(feed.url, max_bytes=MAX_BYTES))
    except Refusal as refusal:
        Feed.objects.filter(pk=feed.pk).update(failure=stored_phrase(refusal))


def take_calendar(feed: Feed, content: bytes) -> None:
    """Replaces the coming nights in one transaction, and never the past ones."""
    hotel = Property.current()
    first = max(hotel.business_date, calendar_date(hotel))
    reading = read_calendar(
        content, first=first, zone=hotel.zone, only_reserved=feed.only_reserved, portal=feed.portal
    )
    with locked_for_sales() as hotel:
        # Staff may have changed or removed it while it was being fetched.
        current = Feed.objects.filter(pk=feed.pk, url=feed.url).first()
        if current is None:
            return
        had_blocks = current.nights.filter(date__gte=first, is_gone=False, doubt="").exists()
        is_doubted = reading.is_empty and had_blocks and not current.was_empty
        failure = stored_phrase(_SUDDENLY_EMPTY) if is_doubted else None
        Feed.objects.filter(pk=feed.pk).update(read_at=timezone.now(), failure=failure, was_empty=is_doubted)
        if not is_doubted:
            _replace(current, reading, first)
            Feed.objects.filter(pk=feed.pk).update(horizon=reading.horizon)
            link_to_stays(hotel, [current])
            assign_listed_rooms(hotel)
            make_way(current, hotel)


def _replace(feed: Feed, reading: Reading, first: date) -> None:
    feed.nights.filter(date__gte=first, is_gone=True).without_stay().delete()
    coming = feed.nights.filter(date__gte=first, is_gone=False)
    stored = {night.date: night for night in coming}
    booked = set(coming.booked().values_list("date", flat=True))
    wanted = _wanted(feed, reading, stored, booked)
    # A portal whose day begins earlier has cut tonight off a block that runs on.
    running = stored.get(first)
    tomorrow = wanted.get(first + timedelta(1))
    if running and tomorrow and running.until == tomorrow.until:
        wanted.setdefault(first, tomorrow._replace(doubt=running.doubt))
    gone = {
        day for day, night in stored.items() if day not in wanted or _is_another_guest(night, wanted[day])
    }
    coming.filter(date__in=gone - booked).delete()
    coming.filter(date__in=gone & booked).update(is_gone=True)
    kept = {day: night for day, night in stored.items() if day not in gone}
    changed = [(*wanted[day], night.pk) for day, night in kept.items() if wanted[day] != _State.of(night)]
    update_rows(BlockedNight, _State._fields, changed)
    new_days = wanted.keys() - kept.keys()
    new = [BlockedNight(feed=feed, date=day, **wanted[day]._asdict()) for day in new_days]
    BlockedNight.objects.bulk_create(new, batch_size=500)


def _is_another_guest(night: BlockedNight, wanted: _State) -> bool:
    return bool(night.code and wanted.code) and night.code != wanted.code


def _wanted(
    feed: Feed, reading: Reading, stored: dict[date, BlockedNight], booked: set[date]
) -> dict[date, _State]:
    wanted = {}
    if reading.horizon and reading.horizon_hides_stays:
        for day in swallowed_nights(feed, reading.horizon, stored):
            wanted[day] = _State(feed.horizon or day, "", BlockedNight.Doubt.HORIZON)
        for night in merged_nights(feed, reading.horizon, stored, booked):
            wanted[night.date] = _State.of(night)
    repeats = repeated_nights(feed, stored)
    for day, (until, code) in reading.nights.items():
        # A booking number proves that it is a guest's.
        is_repeat = day in repeats and not code
        wanted[day] = _State(until, code, BlockedNight.Doubt.ECHO if is_repeat else "")
    return wanted
