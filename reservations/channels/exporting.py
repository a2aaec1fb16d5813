"""The calendar that a portal reads: the nights that it cannot have, without a name."""

from datetime import date, timedelta
from itertools import groupby

from django.utils import timezone
from icalendar import Calendar, Event

from reservations.availability import Availability
from reservations.models import Assignment, Feed
from reservations.pricing.calendar import RateCalendar
from resort.core.days import nights_between
from resort.core.models import Property

_DAYS = 2 * 366


def unavailable_nights(feed: Feed, house: Property) -> list[date]:
    """The portal's own blocks and the stays made from them are left out, or it could never free them."""
    first, end = house.business_date, house.business_date + timedelta(_DAYS)
    availability, calendar = Availability(house, first, end), RateCalendar(first, end, house.currency)
    own = set(feed.nights.filter(date__gte=first, is_gone=False).values_list("date", flat=True))
    room, type_id = availability.catalogue.rooms.get(feed.room_id or 0), feed.room_type_id
    assigned = set(
        Assignment.objects.filter(room=feed.room_id or 0, date__gte=first).values_list("date", flat=True)
    )

    def is_unavailable(night: date) -> bool:
        if availability.free(type_id, night) < 1 or calendar.binding(None, type_id, night).stop_sell:
            return True
        return room is not None and (night in assigned or availability.supply.is_unusable(room, night))

    return [night for night in nights_between(first, end) if night not in own and is_unavailable(night)]


def export_calendar(feed: Feed, house: Property) -> bytes:
    calendar = Calendar(version="2.0", prodid="-//Resort//Availability//EN", calscale="GREGORIAN")
    numbered = enumerate(unavailable_nights(feed, house))
    for _, run in groupby(numbered, lambda pair: pair[1] - timedelta(pair[0])):
        nights = [night for _, night in run]
        event = Event(uid=f"{nights[-1]:%Y%m%d}-{feed.pk}@resort", summary="Not available")
        for name, value in {
            "dtstamp": timezone.now(),
            "dtstart": nights[0],
            "dtend": nights[-1] + timedelta(1),
        }.items():
            event.add(name, value)
        calendar.add_component(event)
    return bytes(calendar.to_ical())
