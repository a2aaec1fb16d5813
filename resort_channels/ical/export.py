"""The calendar that a portal reads: the nights that it cannot have, without a name."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from django.utils import timezone
from icalendar import Calendar, Event, Timezone, TimezoneStandard

from reservations.inventory.availability import Availability
from reservations.inventory.portal_blocks import blocked_nights
from reservations.models import Feed
from reservations.pricing.rate_calendar import RateCalendar
from reservations.room_assignment.free_rooms import RoomCalendar
from resort_channels.ical.stay_links import portals_of
from resort_core.dates import nights_between
from resort_core.models import Property
from resort_core.text import keyword

_DAYS = 2 * 366


def unavailable_nights(feed: Feed, hotel: Property) -> list[date]:
    """Those that would be so without the portal's own guests and blocks, or it could never free them."""
    first = hotel.business_date
    end = first + timedelta(_DAYS)
    type_id = feed.room_type_id
    availability = Availability(hotel, first, end)
    rates = RateCalendar(first, end, hotel.currency)
    room = availability.catalogue.rooms.get(feed.room_id or 0)
    own_stays = _own_stays(feed, hotel)
    earlier, later = _blocked_places(feed, availability, first)
    rooms = RoomCalendar(first, end, room_ids=[room.pk] if room else [])
    if room:
        for night, stay_id in own_stays.items():
            rooms.leave_out_stay(room.pk, night, stay_id)
        for night in nights_between(first, end):
            if room.pk not in earlier[night]:
                rooms.leave_out_blocks(room.pk, night)

    def is_unavailable(night: date) -> bool:
        if availability.catalogue.closure(type_id, night) or rates.binding(None, type_id, night).stop_sell:
            return True
        own_rooms = (night in own_stays) + len(later[night] - earlier[night])
        if availability.free(type_id, night) + own_rooms < 1:
            return True
        return room is not None and not rooms.is_free(room.pk, night, night + timedelta(1))

    return [night for night in nights_between(first, end) if is_unavailable(night)]


def export_calendar(feed: Feed, nights: Sequence[date]) -> bytes:
    calendar = Calendar(version="2.0", prodid="-//Resort//Availability//EN", calscale="GREGORIAN")
    for run in _in_runs(nights):
        event = Event(uid=f"{run[-1]:%Y%m%d}-{feed.pk}@resort", summary="Not available")
        event.add("dtstamp", timezone.now())
        event.add("dtstart", run[0])
        event.add("dtend", run[-1] + timedelta(1))
        calendar.add_component(event)
    if not nights:
        # RFC 5545 asks for at least one component, and a time zone blocks nothing.
        calendar.add_component(_universal_time())
    return bytes(calendar.to_ical())


def _in_runs(nights: Sequence[date]) -> list[list[date]]:
    runs: list[list[date]] = []
    for night in nights:
        if runs and runs[-1][-1] == night - timedelta(1):
            runs[-1].append(night)
        else:
            runs.append([night])
    return runs


def _own_stays(feed: Feed, hotel: Property) -> dict[date, int]:
    """Night -> the stay in this type that the portal sold. One that it only repeats is not its own."""
    nights = feed.nights.booked().filter(date__gte=hotel.business_date, is_gone=False)
    return {
        night.date: night.stay.pk
        for night in nights.select_related("stay__reservation")
        if night.stay
        and night.stay.taken_type_id == feed.room_type_id
        and keyword(feed.portal) in portals_of(night.stay.reservation, hotel)
    }


def _blocked_places(
    feed: Feed, availability: Availability, first: date
) -> tuple[dict[date, set[int]], dict[date, set[int]]]:
    """By night, the rooms that were blocked before this calendar blocked it, and those blocked since.

    A later block may only repeat this one, and the two portals would then keep each other blocked.
    A calendar for a type has its own id below zero in place of a room.
    """
    own = dict(feed.nights.filter(date__gte=first, is_gone=False, doubt="").values_list("date", "id"))
    earlier: dict[date, set[int]] = defaultdict(set)
    later: dict[date, set[int]] = defaultdict(set)
    blocked = blocked_nights().filter(date__gte=first, feed__room_type=feed.room_type_id)
    for pk, night, feed_id, room_id in blocked.values_list("id", "date", "feed", "feed__room"):
        room = availability.catalogue.rooms.get(room_id or 0)
        if not (room and availability.supply.is_out_of_order(room, night)):
            places = later if night in own and pk >= own[night] else earlier
            places[night].add(room.pk if room else -feed_id)
    return earlier, later


def _universal_time() -> Timezone:
    observance = TimezoneStandard()
    observance.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001 (an observance begins in local time)
    observance.add("tzoffsetfrom", timedelta(0))
    observance.add("tzoffsetto", timedelta(0))
    zone = Timezone(tzid="UTC")
    zone.add_component(observance)
    return zone
