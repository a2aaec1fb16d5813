"""How portals write their calendars, and what RFC 5545 asks of Resort's."""

from datetime import UTC, date
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from reservations.models import BlockedNight
from resort_channels.ical.parser import read_calendar
from resort_channels.ical.poll import take_calendar
from resort_channels.ical.stay_links import stays_gone_from_calendars
from resort_core.dates import nights_between
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.channels.test_calendars import CODE, add_feed, blocks, booked
from tests.support.calendars import calendar
from tests.support.desk import free
from tests.support.files import day, public_format

NOT_AVAILABLE = "SUMMARY:Airbnb (Not available)"


@pytest.fixture
def feed(rates):
    return add_feed("Booking.com")


def nights_of(start, end, zone):
    content = f"BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART{start}\n{end}\nEND:VEVENT\nEND:VCALENDAR\n".encode()
    return sorted(
        read_calendar(content, first=date(2026, 1, 1), zone=ZoneInfo(zone), only_reserved=False).nights
    )


@pytest.mark.parametrize("zone", ["Atlantic/Azores", "America/Curacao", "Europe/Rome"])
@pytest.mark.parametrize(
    ("start", "end"),
    [
        (":20260122T000000Z", "DTEND:20260129T000000Z"),
        (":20260122T000000Z", "DURATION:P7D"),
        (":20260122T000000Z", "DTEND:20260128T235959Z"),
        (";TZID=Asia/Tokyo:20260122T000000", "DTEND;TZID=Asia/Tokyo:20260129T000000"),
    ],
)
def test_midnight_utc_means_the_day(zone, start, end):
    assert nights_of(start, end, zone) == nights_between(date(2026, 1, 22), date(2026, 1, 29))


@pytest.mark.parametrize(
    ("zone", "start", "end"),
    [
        ("Europe/Rome", ":20260121T230000Z", "DTEND:20260123T230000Z"),
        ("America/Curacao", ":20260123T000000Z", "DTEND:20260124T150000Z"),
    ],
)
def test_other_times_are_read_on_the_hotels_clock(zone, start, end):
    assert nights_of(start, end, zone) == [date(2026, 1, 22), date(2026, 1, 23)]


def test_an_event_with_further_dates_is_not_read_in_part():
    with pytest.raises(Refusal, match="repeats"):
        nights_of(";VALUE=DATE:20260122", "RDATE;VALUE=DATE:20260222", "Europe/Rome")


def test_empty_calendar_is_valid(feed, client):
    content = client.get(f"/calendars/export/{feed.secret}.ics").content
    exported = Calendar.from_ical(content)
    [zone] = exported.subcomponents
    [observance] = zone.subcomponents
    assert (exported["VERSION"], "PRODID" in exported, exported.events) == ("2.0", True, [])
    assert (zone.name, "TZID" in zone, observance.name) == ("VTIMEZONE", True, "STANDARD")
    assert {"DTSTART", "TZOFFSETFROM", "TZOFFSETTO"} <= set(observance)
    assert content.count(b"\n") == content.count(b"\r\n")


def test_closed_horizon_blocks_nothing(feed, as_role):
    take_calendar(feed, calendar((3, 5), (200, 550)))
    assert (blocks(), free(200, "STE"), free(399, "STE")) == ([(3, 5, "")], 2, 2)
    assert "Closed there from Sat 27 Dec 2025. Those nights stay on sale here," in " ".join(
        as_role("front_desk").get("/calendars/").text.split()
    )


def test_closed_horizon_blocks_nothing_but_the_stays_that_merge_with_it(feed):
    take_calendar(feed, calendar((194, 197), (197, 200), (200, 550)))
    booked(feed, 194, 197)
    for end in (551, 552):
        take_calendar(feed, calendar((194, end)))
        assert [free(night, "STE") for night in (193, 194, 199, 200)] == [2, 1, 1, 2]
    assert (blocks(), stays_gone_from_calendars(Property.current())) == ([(197, 200, "")], [])
    take_calendar(feed, calendar((194, 197), (200, 553)))
    assert blocks() == []


def test_closed_horizon_blocks_nothing_that_an_earlier_version_stored(feed):
    stored = {range(190, 200): 200, range(200, 550): 550}
    BlockedNight.objects.bulk_create(
        BlockedNight(feed=feed, date=day(night), until=day(end))
        for nights, end in stored.items()
        for night in nights
    )
    take_calendar(feed, calendar((190, 551)))
    assert blocks() == [(190, 200, "")]


@pytest.mark.parametrize(
    ("portal", "events", "is_blocked"),
    [
        ("Booking.com", [(10, 100)], True),
        ("Booking.com", [(10, 101)], False),
        ("Booking.com", [(10, 130), (140, 142)], True),
        ("Vrbo", [(10, 130)], True),
        ("Airbnb", [(10, 400, "SUMMARY:Reserved", CODE)], True),
        ("Airbnb", [(10, 60, NOT_AVAILABLE)], True),
        ("Airbnb", [(10, 366, NOT_AVAILABLE)], False),
    ],
)
def test_only_the_end_of_a_booking_window_is_a_horizon(rates, portal, events, is_blocked):
    take_calendar(add_feed(portal), calendar(*events))
    assert free(50, "STE") == 2 - is_blocked


@pytest.mark.parametrize(
    ("name", "today", "horizon", "last_blocked"),
    [
        ("booking-merge-1-before", date(2027, 10, 13), date(2028, 4, 24), date(2028, 3, 19)),
        ("booking-slide-2-day2", date(2027, 11, 13), date(2028, 4, 24), date(2028, 3, 19)),
        ("airbnb-current", date(2027, 11, 13), date(2028, 10, 30), date(2028, 10, 11)),
        ("vrbo-abritel-2020", date(2020, 1, 1), None, date(2020, 12, 5)),
    ],
)
def test_closed_horizon_blocks_nothing_in_recorded_feeds(name, today, horizon, last_blocked):
    content = public_format(f"ical/{name}.ics").read_bytes()
    reading = read_calendar(content, first=today, zone=UTC, only_reserved=False)
    assert (max(reading.nights), reading.horizon) == (last_blocked, horizon)


def test_staff_are_asked_about_nights_that_the_horizon_swallows(feed, as_role):
    clerk = as_role("front_desk")
    take_calendar(feed, calendar((200, 550)))
    take_calendar(feed, calendar((196, 550)))
    assert (free(196, "STE"), "A guest may have booked these nights" in clerk.get("/calendars/").text) == (
        2,
        True,
    )
    assert "1 block may be a guest" in clerk.get("/").text
    booked(feed, 196, 198)
    clerk.post(
        "/calendars/", {"only_closed": "", "feed": feed.pk, "arrival": day(198), "departure": day(200)}
    )
    take_calendar(feed, calendar((196, 551)))
    assert "A guest may have booked" not in clerk.get("/calendars/").text
    assert {night.date for night in feed.nights.booked().filter(is_gone=False)} == {day(196), day(197)}
