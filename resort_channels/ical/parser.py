"""A portal's calendar as a set of blocked nights. Its events slide, merge and change their UIDs."""

import re
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from icalendar import Calendar, Event

from reservations.sales.date_and_party_limits import MAX_DAYS_AHEAD
from resort_channels.ical.beyond_booking_window import CalendarEntry, entry_beyond_window
from resort_core.dates import nights_between
from resort_core.refusals import Refusal
from resort_core.text import keyword

MAX_BYTES = 2_000_000
MAX_EVENTS = 5000
_AIRBNB_CODE = re.compile(r"/reservations/details/([A-Z0-9]{6,20})")


class Blocked(NamedTuple):
    until: date
    code: str


class Reading(NamedTuple):
    nights: dict[date, Blocked]
    is_empty: bool
    # The first night beyond the portal's booking window. Its closed nights from there on are left out.
    horizon: date | None
    # Booking.com writes neighbouring blocks as one, so stays can be hidden in those nights.
    horizon_hides_stays: bool


def read_calendar(
    content: bytes, *, first: date, zone: ZoneInfo, only_reserved: bool, portal: str = ""
) -> Reading:
    """From the night `first` on. What is not understood whole is refused: no night is freed on a guess."""
    if b"END:VCALENDAR" not in content[-200:].upper():
        raise Refusal("calendar_cut_off", "Its answer is not a whole calendar.")
    try:
        calendar = Calendar.from_ical(content)
        events = calendar.events
        if len(events) > MAX_EVENTS:
            raise Refusal("calendar_too_large", "The calendar has over {most:,} events.", most=MAX_EVENTS)
        entries = [_entry(event, zone) for event in events if not _is_cancelled(event)]
    except (ValueError, TypeError, OverflowError, AttributeError):
        raise Refusal("calendar_event_unreadable", "Its calendar has an event that cannot be read.") from None
    is_booking_com = keyword(portal).startswith("booking") or "booking.com" in str(calendar.get("PRODID", ""))
    beyond = entry_beyond_window(entries, first, is_booking_com=is_booking_com)
    nights: dict[date, Blocked] = {}
    last = first + timedelta(MAX_DAYS_AHEAD)
    for entry in entries:
        if entry is beyond or (only_reserved and entry.is_airbnb_closure):
            continue
        # An event that ends on its first day still blocks that night.
        after_first_night = min(entry.start, last) + timedelta(1)
        until = min(max(entry.end, after_first_night), last)
        for night in nights_between(max(entry.start, first), until):
            if entry.code or night not in nights:
                nights[night] = Blocked(until, entry.code)
    if beyond is None:
        return Reading(nights, is_empty=not events, horizon=None, horizon_hides_stays=False)
    return Reading(
        nights,
        is_empty=False,
        horizon=max(beyond.start, first),
        horizon_hides_stays=not beyond.is_airbnb_closure,
    )


def _is_cancelled(event: Event) -> bool:
    return str(event.get("STATUS", "")).upper() == "CANCELLED"


def _entry(event: Event, zone: ZoneInfo) -> CalendarEntry:
    start, end = _days(event.start, event.end, zone)
    if "RRULE" in event or "RDATE" in event or end < start:
        raise Refusal(
            "calendar_event_no_stay", "Its calendar has an event that repeats or ends before it begins."
        )
    code = _AIRBNB_CODE.search(str(event.get("DESCRIPTION", "")))
    return CalendarEntry(start, end, str(event.get("SUMMARY", "")).casefold(), code[1] if code else "")


def _days(start: date, end: date, zone: ZoneInfo) -> tuple[date, date]:
    """From midnight to midnight means whole days, in whatever time zone that is written."""
    if isinstance(start, datetime) and isinstance(end, datetime) and start.time() == time.min:
        if end.time() == time.min:
            return start.date(), end.date()
        if end.time() >= time(23, 59):
            return start.date(), end.date() + timedelta(1)
    return _day(start, zone), _day(end, zone)


def _day(moment: date, zone: ZoneInfo) -> date:
    if not isinstance(moment, datetime):
        return moment
    local = moment.astimezone(zone) if moment.tzinfo else moment
    return local.date()
