"""Portals repeat in their own calendar what they have read in Resort's."""

import pytest
from django.urls import reverse

from reservations.inventory.outages import take_out_of_order
from reservations.models import Feed, Reservation, Room
from resort.workflows.cancellation import cancel
from resort_channels.ical.block_reservations import assign_block
from resort_channels.ical.poll import take_calendar
from tests.channels.test_calendars import CODE, add_feed, blocks, booked, exported
from tests.support.calendars import calendar
from tests.support.desk import free, pass_time, room, room_type, rooms_of, sell, set_calendar, stay_request
from tests.support.files import day
from tests.support.stay_pages import hidden_fields


@pytest.fixture
def feed(rates):
    feed = add_feed("Booking.com")
    take_calendar(feed, calendar())
    return feed


def sell_the_room(**more):
    return sell(stay_request(3, 2, "STE", room_id=room("201"), **more))


def test_sold_room_stays_blocked(feed, client):
    stay = sell_the_room()
    for _ in range(2):
        take_calendar(feed, calendar(*exported(client, feed)))
        assert exported(client, feed) == [(3, 5)]
    assert (rooms_of(stay), blocks(), free(3, "STE")) == (["201", "201"], [], 1)
    cancel(stay=stay, user=None)
    assert (exported(client, feed), free(3, "STE")) == ([], 2)


def test_sold_room_stays_blocked_in_a_clash_and_once_the_block_is_assigned(feed, client):
    stay = sell_the_room(is_locked=True)
    take_calendar(feed, calendar((2, 5)))
    assert exported(client, feed) == [(3, 5)]
    assign_block(feed=feed, arrival=day(3), departure=day(5), reference=stay.reservation.reference, user=None)
    assert exported(client, feed) == [(3, 5)]


@pytest.mark.parametrize("cause", ["sold out", "stop-sell", "out of order", "another portal"])
def test_sold_room_stays_blocked_whatever_took_it(rates, client, cause):
    feed = add_feed("Booking.com", None if cause == "sold out" else "201")
    if cause == "sold out":
        sell(stay_request(3, 2, "STE"), stay_request(3, 2, "STE"))
    elif cause == "stop-sell":
        set_calendar(3, 4, types=["STE"], plan=None, stop_sell=True)
    elif cause == "out of order":
        suite = Room.objects.get(number="201")
        take_out_of_order(room=suite, first_night=day(3), last_night=day(4), reason="Paint", user=None)
    else:
        take_calendar(add_feed("Airbnb"), calendar((3, 5)))
    take_calendar(feed, calendar((3, 5)))
    assert exported(client, feed) == [(3, 5)]


def test_a_portals_own_guest_in_the_last_room_is_not_sent_back_to_it(rates, client):
    feed = add_feed("Booking.com", None)
    sell(stay_request(3, 4, "STE"))
    take_calendar(feed, calendar((3, 7)))
    booked(feed, 3, 5)
    assert (exported(client, feed), free(3, "STE"), free(6, "STE")) == ([], 0, 0)


@pytest.mark.parametrize("is_read_regularly", [True, False])
def test_two_portals_that_repeat_each_other_free_a_cancelled_night(rates, client, is_read_regularly):
    airbnb, booking = add_feed("Airbnb"), add_feed("Booking.com")
    if is_read_regularly:
        take_calendar(booking, calendar())
    for sold in ([(3, 5)], []):
        for _ in range(3):
            take_calendar(airbnb, calendar(*sold, *exported(client, airbnb)))
            take_calendar(booking, calendar(*exported(client, booking)))
        assert exported(client, airbnb) == []
        assert exported(client, booking) == sold
    assert free(3, "STE") == 2


@pytest.mark.parametrize(
    "doubt", ["never read", "read long ago", "read by staff", "not polled", "a booking number"]
)
def test_a_block_that_may_be_a_second_guest_is_a_clash(feed, client, as_role, clock, doubt):
    sell_the_room(is_locked=True)
    if doubt == "not polled":
        pass_time(clock, hours=2)
    if doubt != "never read":
        exported(as_role("manager") if doubt == "read by staff" else client, feed)
    if doubt == "read long ago":
        pass_time(clock, days=2)
    take_calendar(feed, calendar((3, 5, *[CODE] * (doubt == "a booking number"))))
    assert "is also given to" in blocks()[0][2]


def test_a_repeat_that_outlasts_its_cause_is_a_block(feed, client):
    stay = sell_the_room()
    take_calendar(feed, calendar(*exported(client, feed)))
    cancel(stay=stay, user=None)
    assert exported(client, feed) == []
    take_calendar(feed, calendar((3, 5)))
    assert blocks() == [(3, 5, "")]


@pytest.mark.parametrize("channel", ["Direct", "Booking.com"])
def test_assigning_a_block_to_the_wrong_stay_can_be_undone(feed, as_role, channel):
    clerk = as_role("front_desk")
    take_calendar(feed, calendar((3, 5)))
    stay = sell(stay_request(3, 2, "STE"), reservation=Reservation(channel=channel))
    block = {"feed": feed.pk, "arrival": day(3), "departure": day(5)}
    page = clerk.post("/calendars/", block | {"reference": stay.reservation.reference}, follow=True)
    assert (rooms_of(stay), free(3, "STE"), "Not this stay" in page.text) == (["201", "201"], 1, True)
    undo = {"feed": feed.pk, "not_stay": stay.pk}
    assert "is a block again" in clerk.post("/calendars/", undo, follow=True).text
    assert "does not stand for" in clerk.post("/calendars/", undo, follow=True).text
    take_calendar(feed, calendar((3, 5)))
    assert (rooms_of(stay), free(3, "STE"), blocks()) == ([], 0, [(3, 5, "")])


def test_assigning_a_block_names_who_must_leave_its_room(feed, as_role):
    clerk = as_role("front_desk")
    other = sell(stay_request(5, 2, "STE", room_id=room("201")), name="Bo Later")
    stay = sell(stay_request(3, 4, "STE"))
    take_calendar(feed, calendar((3, 5)))
    sent = {"feed": feed.pk, "block": f"{feed.pk}-{day(3)}", "arrival": day(3), "departure": day(5)}
    sent["reference"] = stay.reservation.reference
    asked = clerk.post("/calendars/", sent)
    assert (rooms_of(other), "moves from room 201 to room 202" in asked.text) == (["201", "201"], True)
    clerk.post("/calendars/", sent | hidden_fields(asked))
    assert (rooms_of(stay), rooms_of(other)) == (["201"] * 4, ["202", "202"])


def test_a_calendar_is_added_and_removed_once(rates, as_role):
    manager = as_role("manager")
    sent = hidden_fields(manager.get("/calendars/new/")) | {
        "portal": "Vrbo",
        "place": f"{room_type('STE').pk}-",
    }
    for _ in range(2):
        manager.post("/calendars/new/", sent)
    address = reverse("feed", args=[Feed.objects.get().pk])
    pages = [manager.post(address, {"remove": ""}, follow=True).text for _ in range(2)]
    assert "The calendar is removed" in pages[0] and "done already" in pages[1]


def test_a_block_in_an_oversold_type_becomes_a_reservation_and_stays_an_oversale(rates, as_role):
    sell(stay_request(3, 2, "STE"), stay_request(3, 2, "STE"))
    feed = add_feed("Booking.com", None)
    take_calendar(feed, calendar((3, 5)))
    assert (booked(feed, 3, 5).status, free(3, "STE"), blocks()) == ("confirmed", -1, [])
    assert "oversold" in as_role("front_desk").get("/").text.lower()
