from decimal import Decimal

import pytest

from billing.deposits import unpaid_deposits
from reservations.models import Feed, Reservation, Stay
from resort.workflows.import_undo import undo_import
from resort.workflows.portal_bookings import receive
from resort_channels.ical.block_reservations import book_block
from resort_channels.ical.calendar_setup import save_feed
from resort_channels.ical.poll import take_calendar
from resort_core.models import Import, Property
from tests.support.bills import set_terms
from tests.support.calendars import calendar
from tests.support.desk import free, prices, room, room_type, rooms_of, sell, stay_request
from tests.support.files import day
from tests.support.portal_bookings import (
    NUMBER,
    bare_cancellation,
    only_stay,
    owed,
    remarks_of,
    send,
    sold,
    stays_of,
)


def export_row(rooms=1):
    return {
        "Book number": NUMBER,
        "Guest name(s)": "Ada Example",
        "Check-in": day(3),
        "Check-out": day(5),
        "Booked on": day(-9),
        "Status": "ok",
        "Rooms": rooms,
        "Adults": 2 * rooms,
        "Price": f"{231 * rooms} EUR",
        "Unit type": ", ".join(["DBL"] * rooms),
    }


def blocked_feed():
    feed = Feed(portal="Booking.com", room_type=room_type("DBL"), room_id=room("105"))
    save_feed(feed, user=None)
    take_calendar(feed, calendar((3, 5)))
    return feed


@pytest.mark.parametrize("rooms", [1, 2])
def test_an_imported_booking_is_recognised(channel, load, rooms):
    load([export_row(rooms)])

    booking = send(channel, *[sold()] * rooms, portal_collects=True)

    assert (Stay.objects.count(), free(3), booking.needs_look) == (rooms, 10 - rooms, False)
    assert [prices(stay) for stay in stays_of(booking)] == [[110, 121]] * rooms
    assert owed(booking) == {"Ada Example": 0, "Booking.com": 231}

    undo_import(batch=Import.objects.get(), user=None)
    receive(channel, bare_cancellation())
    load([export_row(rooms)])
    assert (Stay.objects.count(), free(3)) == (rooms, 10)


@pytest.mark.parametrize("rooms", [1, 3])
def test_a_later_import_does_not_double_it(channel, load, rooms):
    send(channel, *[sold()] * rooms)
    report = load([export_row(rooms)])
    assert (report.added, Stay.objects.count(), Reservation.objects.get().portal_code) == (0, rooms, NUMBER)


def test_a_cancellation_finds_the_imported_booking(channel, load):
    load([export_row()])
    send(channel, status="cancelled")
    assert free(3) == 10


@pytest.mark.parametrize(
    ("name", "details"),
    [("Example", {"channel": "booking.com"}), ("Mrs E.", {"notes": f"Booking no. {NUMBER}"})],
)
def test_a_booking_that_was_typed_in_is_recognised(channel, name, details):
    set_terms(deposit=30, free_days=30, fee_percent=100)
    typed = sell(stay_request(room_id=room("103")), name=name, reservation=Reservation(**details))

    booking = send(channel, sold())

    assert (only_stay(booking), prices(typed), rooms_of(typed)) == (typed, [110, 121], ["103", "103"])
    assert "€200.00 → €231.00" in remarks_of(booking)["desk_overruled"]
    assert not unpaid_deposits(Property.current())


def test_a_second_booking_of_the_same_guest_is_no_repeat(channel):
    sell(stay_request(), reservation=Reservation(channel="Phone"))
    first = send(channel, sold())
    second = send(channel, sold(), number="4000000002")
    assert (free(3), first.reservation != second.reservation) == (7, True)
    assert list(remarks_of(first)) == ["look_alike"]


def test_another_systems_number_is_a_coincidence(channel, load):
    row = {"reference": "17", "arrival": day(3), "departure": day(5), "room_type": "DBL", "nightly_rate": 90}
    load([row | {"guest_name": "Bo Sample", "booked_on": day(-9)}])
    send(channel, sold(), number="17")
    assert free(3) == 8


def test_a_calendars_block_is_the_booking(channel):
    blocked_feed()
    booking = send(channel, sold())
    assert (free(3), rooms_of(only_stay(booking))) == (9, ["105", "105"])


def test_a_reservation_made_from_a_block_is_recognised(channel):
    dates = {"arrival": day(3), "departure": day(5)}
    made = book_block(
        feed=blocked_feed(), name="Guest", adults=1, nightly_price=Decimal(1), user=None, **dates
    )
    booking = send(channel, sold())
    assert (booking.reservation, only_stay(booking).adults, free(3)) == (made, 2, 9)
    assert booking.reservation.guest.name == "Ada Example"


@pytest.mark.parametrize("is_imported_first", [True, False])
def test_an_export_with_several_rooms_doubles_nothing(channel, load, is_imported_first):
    if is_imported_first:
        load([export_row(3)])
    send(channel, sold(), sold(), sold())
    load([export_row(3)])
    assert (Stay.objects.count(), free(3)) == (3, 7)
    send(channel, sold(), sold(), step=1)
    for rooms in (2, 3):
        load([export_row(rooms)])
        assert (Stay.objects.count(), free(3)) == (3, 8)
