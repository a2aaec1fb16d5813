"""A portal's calendar as a set of blocked nights. Its events slide, merge and change their UIDs."""

import re
from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from icalendar import Calendar

from reservations.selling.checks import MAX_DAYS_AHEAD
from resort.core.days import nights_between
from resort.core.errors import Refusal

MAX_BYTES, MAX_EVENTS = 2_000_000, 5000
_AIRBNB_CODE = re.compile(r"/reservations/details/([A-Z0-9]{6,20})")


class Blocked(NamedTuple):
    until: date
    code: str


class Reading(NamedTuple):
    nights: dict[date, Blocked]
    is_empty: bool


def read_calendar(content: bytes, *, first: date, zone: ZoneInfo, only_reserved: bool) -> Reading:
    """From the night `first` on. What is not understood whole is refused: no night is freed on a guess."""
    if b"END:VCALENDAR" not in content[-200:].upper():
        raise Refusal("Its answer is not a whole calendar.")
    try:
        events = Calendar.from_ical(content).events
        if len(events) > MAX_EVENTS:
            raise Refusal(f"The calendar has over {MAX_EVENTS:,} events.")
        spans = [(_day(event.start, zone), _day(event.end, zone), event) for event in events]
    except (ValueError, TypeError, OverflowError, AttributeError):
        raise Refusal("Its calendar has an event that cannot be read.") from None
    nights: dict[date, Blocked] = {}
    last = first + timedelta(MAX_DAYS_AHEAD)
    for start, end, event in spans:
        if "RRULE" in event or end < start:
            raise Refusal("Its calendar has an event that repeats or ends before it begins.")
        is_closure = str(event.get("SUMMARY", "")).casefold() == "airbnb (not available)"
        if str(event.get("STATUS", "")).upper() == "CANCELLED" or (only_reserved and is_closure):
            continue
        code = _AIRBNB_CODE.search(str(event.get("DESCRIPTION", "")))
        until = min(max(end, min(start, last) + timedelta(1)), last)
        for night in nights_between(max(start, first), until):
            if code or night not in nights:
                nights[night] = Blocked(until, code[1] if code else "")
    return Reading(nights, not events)


def _day(moment: date, zone: ZoneInfo) -> date:
    if isinstance(moment, datetime):
        return (moment.astimezone(zone) if moment.tzinfo else moment).date()
    return moment
