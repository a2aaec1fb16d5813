import gzip
from datetime import UTC, date
from decimal import Decimal
from ipaddress import ip_network

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st
from icalendar import Calendar

from reservations import stay_lists
from reservations.inventory.portal_clashes import blocks_with_clashes
from reservations.models import Feed, Reservation, RoomType, Stay
from reservations.on_the_books import rooms_by_night
from reservations.room_assignment.automatic_assignment import assign_rooms
from resort.workflows.cancellation import cancel
from resort_channels.ical.block_reservations import assign_block, book_block
from resort_channels.ical.parser import read_calendar
from resort_channels.ical.poll import poll, take_calendar
from resort_channels.ical.stay_links import stays_gone_from_calendars
from resort_core.models import Property
from resort_core.refusals import Refusal
from resort_core.web import url_fetch
from tests.support.calendars import calendar, portal_server
from tests.support.desk import free, pass_time, room, room_type, rooms_of, sell, set_calendar, stay_request
from tests.support.files import TODAY, day, public_format

CODE = "DESCRIPTION:Reservation URL: https://portal.example/hosting/reservations/details/HMABC123"


def add_feed(portal="Airbnb", number="201", **more):
    return Feed.objects.create(
        portal=portal, room_type=room_type("STE"), room_id=number and room(number), **more
    )


@pytest.fixture
def feed(rates):
    return add_feed()


@pytest.fixture
def portal(settings):
    settings.CALENDAR_NETWORKS = [ip_network("127.0.0.1")]
    with portal_server() as server:
        yield server


def blocks():
    found = blocks_with_clashes(Property.current())
    return [
        ((block.arrival - TODAY).days, (block.departure - TODAY).days, str(block.clash or ""))
        for block in found
    ]


def exported(client, feed):
    events = Calendar.from_ical(client.get(f"/calendars/export/{feed.secret}.ics").content).events
    return [((event.start - TODAY).days, (event.end - TODAY).days) for event in events]


def booked(feed, first, end, **more):
    stay = {"name": "Ada Example", "adults": 2, "nightly_price": Decimal(150), "user": None} | more
    return book_block(feed=feed, arrival=day(first), departure=day(end), **stay).stays.get()


def airbnb_row(**more):
    row = {
        "Confirmation code": "HMABC123",
        "Status": "Confirmed",
        "Guest name": "Ada Example",
        "# of adults": 2,
    }
    return (
        row
        | {"Start date": day(3), "End date": day(5), "Listing": "Loft, sea view", "Earnings": "€310.00"}
        | more
    )


def test_rolling_calendar_block(feed, clock):
    for today in range(3):
        take_calendar(feed, calendar((today, 6)))
        assert blocks() == [(today, 6, "")]
        pass_time(clock, days=1)
    assert [night.date for night in feed.nights.order_by("date")] == [day(n) for n in range(6)]
    assert not Reservation.objects.exists() and not rooms_by_night(day(0), day(9))
    take_calendar(feed, calendar((4, 6)))
    assert free(3, "STE") == 1


def test_merged_calendar_blocks(feed):
    take_calendar(feed, calendar((2, 4), (4, 7)))
    assert blocks() == [(2, 4, ""), (4, 7, "")]
    booked(feed, 2, 4)
    take_calendar(feed, calendar((2, 7)))
    assert blocks() == [(4, 7, "")]
    assert [free(night, "STE") for night in range(1, 8)] == [2, 1, 1, 1, 1, 1, 2]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ({"hang": True}, "did not answer in time"),
        ({"body": b"<html>Down for maintenance</html>"}, "not a whole calendar"),
        ({"body": calendar((1, 2), (8, 9))[:-30]}, "not a whole calendar"),
        ({"body": calendar((1, 2)).replace(b"DATE:2025", b"DATE:x")}, "cannot be read"),
        ({"body": calendar((1, 2, "RRULE:FREQ=WEEKLY"))}, "repeats"),
        ({"status": 503}, "status 503"),
        ({"status": 302, "headers": {"Location": "/again"}}, "redirects too often"),
        ({"body": b" " * 2_000_001}, "over the limit of 2 MB"),
        (
            {"body": gzip.compress(b" " * 50_000_000), "headers": {"Content-Encoding": "gzip"}},
            "over the limit",
        ),
        ({"body": calendar()}, "suddenly empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_broken_calendar_feed(rates, portal, monkeypatch, reply, cause):
    feed, portal.body = add_feed(url=portal.url), calendar((2, 4))
    poll(feed)
    monkeypatch.setattr(url_fetch, "SECONDS", 0.2 if "hang" in reply else 20)
    vars(portal).update(reply)
    poll(feed)
    assert blocks() == [(2, 4, "")]
    assert cause in Feed.objects.get().error and "secret" not in Feed.objects.get().error
    poll(feed)
    assert bool(blocks()) == (cause != "suddenly empty")


def test_a_private_address_is_refused_before_anything_is_sent(rates):
    with portal_server() as portal:
        poll(add_feed(url=portal.url))
        poll(add_feed(url=portal.url.replace("127.0.0.1", "localhost")))
    assert (portal.calls, {feed.error for feed in Feed.objects.all()}) == (
        0,
        {"The address is in a private network."},
    )
    private = (
        "10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 0.0.0.0 ::1 fd00::1 ::ffff:10.0.0.1 "
        "64:ff9b::a00:1"
    )
    assert not any(map(url_fetch.is_allowed, private.split()))
    assert url_fetch.is_allowed("93.184.216.34")


def test_portal_block_becomes_stay(feed, as_role, load):
    take_calendar(feed, calendar((3, 5, CODE)))
    set_calendar(3, 4, types=["STE"], plan=None, stop_sell=True, min_stay=7)
    sent = {
        "feed": feed.pk,
        "arrival": day(3),
        "departure": day(5),
        "name": "Ada",
        "adults": 2,
        "nightly_price": 155,
    }
    assert as_role("revenue").post("/calendars/", sent).status_code == 403
    assert as_role("front_desk").post("/calendars/", sent).status_code == 302
    assert "have their reservation already" in as_role("front_desk").post("/calendars/", sent).text
    take_calendar(feed, calendar((3, 5, CODE)))
    assert load([airbnb_row()]).added == 0
    [stay] = stay_lists.arrivals(day(3))
    assert (stay.value, stay.reservation.channel, rooms_of(stay)) == (310, "Airbnb", ["201", "201"])
    assert (free(3, "STE"), blocks(), rooms_by_night(day(3), day(4))) == (1, [], {day(3): 1})


@pytest.mark.parametrize("is_polled_first", [True, False])
def test_portal_block_becomes_stay_by_import(rates, load, is_polled_first):
    other, feed = add_feed(number="202"), add_feed(listing="" if is_polled_first else "Loft, sea view")
    take_calendar(other, calendar((3, 5, CODE.replace("ABC", "XYZ"))))
    if is_polled_first:
        take_calendar(feed, calendar((3, 5, CODE)))
    report = load([airbnb_row()])
    take_calendar(feed, calendar((3, 5, CODE)))
    assert (report.added, report.misfits.count, RoomType.objects.count()) == (1, 0, 2)
    assert (rooms_of(Stay.objects.get()), free(3, "STE"), len(blocks())) == (["201", "201"], 0, 1)
    assert load([airbnb_row()]).unchanged == 1


def test_a_stay_that_leaves_the_calendar_is_shown_and_keeps_its_room(feed, as_role):
    take_calendar(feed, calendar((3, 5), (9, 10)))
    stay = booked(feed, 3, 5)
    take_calendar(feed, calendar((9, 10)))
    assert (stays_gone_from_calendars(Property.current()), free(3, "STE")) == ([(stay, feed, day(3))], 1)
    assert "1 stay has left its portal" in as_role("front_desk").get("/").text
    cancel(stay=stay, user=None)
    assert (stays_gone_from_calendars(Property.current()), free(3, "STE")) == ([], 2)


def test_a_block_moves_who_can_move_and_shows_who_clashes(feed, as_role):
    movable, locked = (sell(stay_request(n, 2, "STE", room_id=room("201"), is_locked=n > 5)) for n in (3, 10))
    take_calendar(feed, calendar((3, 5), (10, 12), (20, 22)))
    assert rooms_of(movable) == ["202", "202"]
    reference = locked.reservation.reference
    assert blocks()[:2] == [
        (3, 5, ""),
        (10, 12, f"Room 201 is also given to {reference} on Fri 20 Jun 2025."),
    ]
    assert "1 block clashes" in as_role("front_desk").get("/").text
    assign_block(feed=feed, arrival=day(10), departure=day(12), reference=reference, user=None)
    assert (len(blocks()), free(10, "STE")) == (2, 1)
    with pytest.raises(Refusal, match="Room 201 is blocked by Airbnb"):
        sell(stay_request(20, 1, "STE", room_id=room("201")))
    roomless = sell(stay_request(20, 1, "STE"))
    assign_rooms(first=day(20), last=day(20), user=None)
    assert rooms_of(roomless) == ["202"]
    with pytest.raises(Refusal, match="sold out"):
        sell(stay_request(20, 1, "STE"))
    take_calendar(add_feed("Vrbo", None), calendar((20, 21)))
    assert [clash for *_, clash in blocks()[1:]] == ["Suite is oversold on Mon 30 Jun 2025."] * 2


def test_each_portal_reads_the_others_blocks_but_not_its_own_and_no_name(feed, client):
    vrbo, of_type = add_feed("Vrbo"), add_feed("Booking.com", None)
    take_calendar(feed, calendar((3, 5), (7, 8)))
    booked(feed, 7, 8)
    sell(stay_request(10, 2, "STE", room_id=room("201")))
    sell(stay_request(20, 1, "STE"), stay_request(20, 1, "STE"))
    assert exported(client, feed) == [(10, 12), (20, 21)]
    assert exported(client, vrbo) == [(3, 5), (7, 8), (10, 12), (20, 21)]
    assert exported(client, of_type) == [(20, 21)]
    assert "Ada" not in client.get(f"/calendars/export/{vrbo.secret}.ics").text
    assert client.get(f"/calendars/export/{vrbo.secret[:-1]}.ics").status_code == 404


def test_setting_a_calendar_up(rates, as_role):
    client, place = as_role("manager"), f"{room_type('STE').pk}-{room('201')}"
    sent = {"portal": "Airbnb", "place": place, "url": "webcal://portal.example/a.ics"}
    client.post("/calendars/new/", sent)
    feed = Feed.objects.get(url="https://portal.example/a.ics", room=room("201"))
    assert "is read already" in client.post("/calendars/new/", sent).text
    assert "must begin with https" in client.post("/calendars/new/", sent | {"url": "file:///a.ics"}).text
    client.post(reverse("feed", args=[feed.pk]), sent | {"new_secret": ""})
    assert Feed.objects.get().secret != feed.secret


@given(st.lists(st.tuples(st.integers(-9, 30), st.integers(1, 9)), max_size=6))
def test_a_calendar_is_the_set_of_its_coming_nights(events):
    content = calendar(*((first, first + nights) for first, nights in events))
    found = read_calendar(content, first=TODAY, zone=UTC, only_reserved=False)
    assert set(found.nights) == {
        day(n) for first, nights in events for n in range(max(first, 0), first + nights)
    }


def test_real_feeds():
    def nights(name, first=date(2020, 1, 1), only_reserved=False):
        content = public_format(f"ical/{name}.ics").read_bytes()
        return read_calendar(content, first=first, zone=UTC, only_reserved=only_reserved).nights

    today = date(2027, 11, 13)
    assert nights("airbnb-current", today)[date(2027, 11, 23)] == (date(2027, 11, 24), "HMTEST0017")
    assert nights("airbnb-current", today, True).keys() < nights("airbnb-current", today).keys()
    before, after = (nights(f"airbnb-cancel-{name}", date(2026, 10, 1)) for name in ("1-before", "2-after"))
    assert before.keys() - after.keys()
    assert nights("booking-slide-2-day2", today)[today] == nights("booking-slide-1-day1", today)[today]
    assert date(2020, 1, 23) in nights("vrbo-abritel-2020") and not nights("booking-empty")


def booking_row(number, name, **more):
    row = {
        "Book number": number,
        "Guest name(s)": name,
        "Check-in": day(3),
        "Check-out": day(5),
        "Status": "ok",
    }
    return row | {"Rooms": 1, "Price": "300 EUR", "Unit type": "Suite"} | more


@pytest.mark.parametrize("number", ["201", "202"])
def test_nights_that_left_a_calendar_and_are_blocked_again_are_another_guests(rates, number):
    feeds = {each: add_feed("Booking.com", each) for each in ("201", "202")}
    take_calendar(feeds["201"], calendar((3, 5), (9, 10)))
    booked(feeds["201"], 3, 5)
    take_calendar(feeds["201"], calendar((9, 10)))
    take_calendar(feeds[number], calendar((3, 5), (9, 10)))
    assert (blocks()[0][:2], len(stays_gone_from_calendars(Property.current()))) == ((3, 5), 1)
    assert bool(blocks()[0][2]) == (number == "201")


def test_another_booking_number_on_the_same_nights_is_another_guest(feed):
    take_calendar(feed, calendar((3, 5, CODE)))
    booked(feed, 3, 5)
    take_calendar(feed, calendar((3, 5, CODE.replace("ABC", "NEW"))))
    assert "is also given to" in blocks()[0][2] and stays_gone_from_calendars(Property.current())


def test_an_imported_stay_gets_the_room_that_its_block_held(rates, load):
    take_calendar(add_feed("Booking.com", "202"), calendar((3, 5)))
    load([booking_row(41, "Ada Example")])
    assert (rooms_of(Stay.objects.get()), blocks()) == (["202", "202"], [])


@pytest.mark.parametrize("change", [{"End date": day(6)}, {"Status": "Canceled by guest"}])
def test_what_staff_entered_is_never_imported_twice_and_its_changes_are_listed(feed, load, change):
    take_calendar(feed, calendar((3, 5, CODE)))
    booked(feed, 3, 5, name="Airbnb guest")
    feed.delete()
    report = load([airbnb_row(**change)])
    assert (report.added, report.conflicts.count, Stay.objects.count()) == (0, 1, 1)


def test_guests_on_the_same_dates_are_told_apart_by_name(rates, load):
    for number in ("201", "202"):
        take_calendar(feed := add_feed("Booking.com", number), calendar((3, 5)))
    booked(feed, 3, 5, name="Bo")
    rows = [booking_row(41, "Ada Example"), booking_row(42, "Example, Bo")]
    assert (load(rows).added, load(rows).added) == (1, 0)
    assert ({stay.title for stay in Stay.objects.all()}, free(3, "STE"), blocks()) == (
        {"Ada Example", "Bo"},
        0,
        [],
    )


def test_a_booking_that_loses_a_room_is_listed(rates, load):
    load([booking_row(41, "Ada", Rooms=2)])
    assert "41/2: its booking no longer has this room" in load([booking_row(41, "Ada")]).conflicts.lines[0]


def test_a_block_is_not_given_to_a_stay_of_another_type(feed):
    take_calendar(feed, calendar((3, 5)))
    reference = sell(stay_request(3, 2)).reservation.reference
    with pytest.raises(Refusal, match="has no Suite"):
        assign_block(feed=feed, arrival=day(3), departure=day(5), reference=reference, user=None)
    assert blocks() == [(3, 5, "")]
