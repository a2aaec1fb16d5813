"""Bookings from Channex: polling, acknowledging and catching up."""

import json
from datetime import timedelta
from decimal import Decimal

import pytest
from django.core import serializers
from django.db import OperationalError

from resort.workflows.portal_bookings import receive
from resort_channels.adapters import shake_hands
from resort_channels.channex.feed import catch_up_all_at_once, due_polls, poll
from resort_channels.models import Channel, PortalBooking, PortalRevision
from resort_channels.sending import going_live
from resort_channels.sending.sender import send_due
from tests.support.bills import company
from tests.support.channex import mapped_channel, plan_id, room_id
from tests.support.desk import free, pass_time, prices, set_calendar
from tests.support.fake_channex import KEY, LOSE, OTHER_PROPERTY, PROPERTY, stay
from tests.support.files import day


@pytest.fixture
def channel(rates, channex):
    return mapped_channel(channex)


@pytest.fixture
def live(channel, channex, clock):
    """It has been polled once, and its next turn has come."""
    going_live.go_live(channel=channel, user=None)
    poll(channel, receive)
    clock.now += timedelta(minutes=1)
    channex.calls.clear()
    return channel


def book(channex, arrival=3, **more):
    return channex.book(room_id(), plan_id(), day(arrival), **more)


def codes():
    return sorted(PortalBooking.objects.values_list("code", flat=True))


def paths(channex):
    return [call.path for call in channex.calls]


def test_a_booking_is_stored_before_it_is_acknowledged(live, channex):
    revision = book(channex, price="123.00")
    waiting = []

    def watching(channel, revision):
        booking = receive(channel, revision)
        waiting.extend(channex.unacknowledged())
        return booking

    poll(live, watching)
    assert waiting == [revision]
    assert channex.unacknowledged() == []
    booking = PortalBooking.objects.get()
    assert (booking.portal, booking.guest_name) == ("Booking.com", "Ada Example")
    assert prices(booking.reservation.stays.get()) == [Decimal(123)] * 2


def test_it_polls_each_minute_once_it_is_live_and_also_while_paused(channel, channex, clock):
    assert due_polls(receive) == []
    going_live.go_live(channel=channel, user=None)
    going_live.pause(channel=channel, user=None)
    [due] = due_polls(receive)
    due()
    book(channex)
    clock.now += timedelta(seconds=59)
    assert due_polls(receive) == []
    poll(channel, receive)
    assert codes() == []
    clock.now += timedelta(seconds=1)
    poll(channel, receive)
    assert len(codes()) == 1
    channel.refresh_from_db()
    assert (channel.contacted_at, channel.failure) == (clock.now, None)


def test_a_quiet_poll_is_one_call(live, channex):
    poll(live, receive)
    assert paths(channex) == ["/booking_revisions/feed"]


def test_pages_of_another_property_are_passed_and_left_alone(live, channex):
    foreign = [book(channex, property_id=OTHER_PROPERTY) for _ in range(12)]
    ours = [book(channex, arrival, nights=1) for arrival in range(1, 13)]
    poll(live, receive)
    assert codes() == [revision["ota_reservation_code"] for revision in ours]
    assert channex.unacknowledged() == foreign


def test_the_id_of_the_property_may_be_typed_in_capitals(live, channex):
    Channel.objects.update(hotel_code=PROPERTY.upper())
    book(channex)
    poll(live, receive)
    assert len(codes()) == 1


@pytest.mark.parametrize("how", [LOSE, 500])
def test_a_failed_acknowledgement_books_nothing_twice(live, channex, clock, how):
    book(channex)
    channex.spoil(how, "/ack")
    poll(live, receive)
    clock.now += timedelta(minutes=1)
    poll(live, receive)
    assert (PortalRevision.objects.count(), free(3), channex.unacknowledged()) == (1, 9, [])


def test_an_unreadable_revision_is_kept_and_blocks_no_other(live, channex):
    broken = book(channex, amount="about a hundred")
    book(channex)
    poll(live, receive)
    assert len(codes()) == 2
    assert channex.unacknowledged() == []
    booking = PortalBooking.objects.get(code=broken["ota_reservation_code"])
    assert (free(3), booking.needs_look, booking.guest_name) == (8, True, "Ada Example")
    assert "$.amount" in str(booking.remarks.get())


def test_what_ended_before_going_live_is_kept_and_needs_no_look(channel, channex, clock):
    book(channex, -9)
    going_live.go_live(channel=channel, user=None)
    fee = [{"type": "Cancellation Fee", "total_price": "50.00"}]
    channex.revise(book(channex, -20), "cancelled", services=fee)
    earlier = book(channex, 9, inserted_at="2025-06-01T09:00:00")
    channex.revise(earlier, "cancelled", services=fee, inserted_at="2025-06-01T10:00:00")
    poll(channel, receive)
    book(channex, 0, nights=1)
    pass_time(clock, days=3)
    poll(channel, receive)
    ended, cancelled, coming, missed = PortalBooking.objects.order_by("code")
    assert [(each.state, each.needs_look) for each in (ended, cancelled)] == [("dismissed", False)] * 2
    assert "not billed twice" in str(coming.remarks.get())
    assert missed.state == "waiting"


@pytest.mark.parametrize(("meta", "rate"), [(None, 0), ({"amount_type": "Total Paid Amount"}, 15)])
def test_airbnbs_fee_counts_once(live, channex, meta, rate):
    company("Airbnb", kind="portal", commission=16)
    book(channex, ota_name="Airbnb", ota_commission="30.00", meta=meta)
    poll(live, receive)
    assert PortalBooking.objects.get().reservation.commission == rate


def test_one_that_cannot_be_stored_is_not_acknowledged_and_comes_again(live, channex, clock, caplog):
    first = book(channex)
    book(channex)

    def failing(channel, revision):
        if revision.revision_id == first["id"]:
            raise OperationalError("Ada Example does not fit")
        return receive(channel, revision)

    poll(live, failing)
    assert channex.unacknowledged() == [first]
    live.refresh_from_db()
    assert live.error.startswith("Booking 4000000001 could not be stored")
    assert "Ada" not in caplog.text
    clock.now += timedelta(minutes=40)
    poll(live, receive)
    assert len(codes()) == 2


def test_an_unmapped_room_is_shown_under_the_name_that_it_has_at_channex(live, channex, as_role):
    attic = channex.add_room("Attic")
    plan = channex.add_plan(attic, "Early bird")
    shake_hands(live)
    channex.book(attic, plan, day(3))
    poll(live, receive)
    page = as_role("front_desk").get(PortalBooking.objects.get().get_absolute_url()).text
    assert "Room type for “Attic”" in page and "Early bird" in page
    assert attic not in page and plan not in page


def test_outage_misses_no_booking(live, channex, clock):
    changed = book(channex, 5)
    cancelled = book(channex, 10)
    poll(live, receive)
    clock.now += timedelta(hours=1)
    channex.revise(changed, **stay(room_id(), plan_id(), day(7), nights=1))
    channex.revise(cancelled, "cancelled")
    for arrival in range(15, 27):
        book(channex, arrival, nights=1)
    pass_time(clock, days=1)
    assert json.loads(channex.respond("GET", "/api/v1/booking_revisions/feed", KEY, b"")[1])["data"] == []

    poll(live, receive)

    assert len(codes()) == 14
    assert [free(night) for night in (5, 7, 10, 15, 26)] == [10, 9, 10, 9, 9]
    assert channex.unacknowledged() == []


def test_catching_up_that_fails_half_way_is_made_again(live, channex, clock):
    book(channex)
    clock.now += timedelta(hours=2)
    channex.spoil(500, "/booking_revisions")
    poll(live, receive)
    assert codes() == []
    clock.now += timedelta(minutes=1)
    poll(live, receive)
    assert len(codes()) == 1


def test_a_restored_backup_fetches_what_was_acknowledged_after_it(live, channex):
    book(channex, acknowledge_status="acknowledged")
    poll(live, receive)
    assert codes() == []
    catch_up_all_at_once()
    poll(live, receive)
    assert len(codes()) == 1


def test_going_live_takes_the_bookings_that_have_not_ended(channel, channex, clock):
    now = clock.now
    clock.now -= timedelta(days=60)
    had = {"acknowledge_status": "acknowledged"}
    book(channex, -20, **had)
    coming = book(channex, 5, **had)
    channex.revise(coming, **stay(room_id(), plan_id(), day(8)), **had)
    book(channex, 5, property_id=OTHER_PROPERTY)
    clock.now = now
    going_live.go_live(channel=channel, user=None)
    poll(channel, receive)
    assert codes() == [coming["ota_reservation_code"]]
    assert (free(5), free(8)) == (10, 9)
    assert not any(path.endswith("/ack") for path in paths(channex))


def test_after_an_error_it_waits_a_minute_and_says_since_when(live, channex, clock):
    began = clock.now
    channex.is_down = True
    for _ in range(7):
        poll(live, receive)
        clock.now += timedelta(seconds=10)
    assert [call.at - began for call in channex.calls] == [timedelta(), timedelta(minutes=1)]
    live.refresh_from_db()
    assert (live.failing_since, live.error) == (began, "Channex has a fault of its own (status 503).")
    channex.is_down = False
    clock.now += timedelta(minutes=1)
    poll(live, receive)
    live.refresh_from_db()
    assert (live.failing_since, live.error) == (None, "")


def test_our_count_is_sent_again_although_it_has_not_changed(live, channex, clock):
    """The night is closed, so Resort's count stays at 0 whatever Channex makes of its own."""
    set_calendar(3, 3, plan=None, stop_sell=True)
    revision = book(channex, nights=1)
    poll(live, receive)
    send_due(live)
    channex.revise(revision, **stay(room_id(), plan_id(), day(9), nights=1))
    channex.availability[room_id()][day(3)] += 1
    clock.now += timedelta(minutes=1)
    poll(live, receive)
    send_due(live)
    assert [channex.availability[room_id()][day(night)] for night in (3, 9)] == [0, 9]


def test_no_card_is_stored_or_logged(live, channex, caplog):
    caplog.set_level("DEBUG")
    book(channex, notes="Charge 4111 1111 1111 1111 please", raw_message="<Card>5555555555554444</Card>")
    poll(live, receive)
    booking = PortalBooking.objects.get()
    stored = serializers.serialize("json", [booking, *booking.revisions.all(), booking.reservation])
    assert "1111 please" in stored
    for secret in ("4111", "5555", "Card Holder"):
        assert secret not in stored + caplog.text
