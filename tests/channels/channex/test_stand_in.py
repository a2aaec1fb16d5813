"""The stand-in is as strict as Channex's documentation, or the other tests would prove nothing."""

import json
from datetime import timedelta

import pytest

from tests.support.fake_channex import KEY, PROPERTY, FakeChannex
from tests.support.files import day


@pytest.fixture
def portal(clock):
    portal = FakeChannex(lambda: clock.now)
    portal.room = portal.add_room("Double")
    portal.plan = portal.add_plan(portal.room, "Flexible")
    return portal


def post(portal, *rows, what="restrictions"):
    named = {"rate_plan_id": portal.plan} if what == "restrictions" else {"room_type_id": portal.room}
    values = [{"property_id": PROPERTY, "date": str(day(0))} | named | row for row in rows]
    status, answer = portal.respond("POST", f"/api/v1/{what}", KEY, json.dumps({"values": values}).encode())
    return status, json.loads(answer)


def test_rows_apply_in_order_and_a_whole_number_counts_cents(portal):
    post(portal, {"rate": "300.00", "stop_sell": True}, {"rate": 200})
    held = portal.held(portal.plan, day(0))
    assert (held["rates"], held["stop_sell"]) == ({2: 2}, True)


@pytest.mark.parametrize(
    ("row", "field"),
    [
        ({"rate": None}, "rate"),
        ({"rate": "0.00"}, "rate"),
        ({"rates": [{"occupancy": 3, "rate": "1.00"}]}, "rates"),
        ({"min_stay_arrival": 0}, "min_stay_arrival"),
        ({"min_stay": 2}, "min_stay"),
        ({"stop_sell": True, "date": str(day(-1))}, "date"),
        ({"stop_sell": True, "date": str(day(500))}, "date"),
        ({"stop_sell": True, "rate_plan_id": "other"}, "rate_plan_id"),
    ],
)
def test_a_bad_row_is_a_warning_with_success_and_the_good_one_applies(portal, row, field):
    status, answer = post(portal, row, {"max_stay": 9})
    [warning] = answer["meta"]["warnings"]
    assert (status, answer["meta"]["message"], list(warning["warning"])) == (200, "Success", [field])
    assert portal.restrictions[portal.plan] == {day(0): {"rates": {}, "max_stay": 9}}


def test_the_eleventh_call_in_a_minute_is_turned_away_for_each_kind(portal, clock):
    assert [post(portal, {"max_stay": 9})[0] for _ in range(11)] == [200] * 10 + [429]
    assert post(portal, {"availability": 5}, what="availability")[0] == 200
    clock.now += timedelta(minutes=1)
    assert post(portal, {"max_stay": 9})[0] == 200


def test_a_booking_takes_a_room_and_is_in_the_feed_for_half_an_hour(portal, clock):
    post(portal, {"availability": 5}, what="availability")
    portal.book(portal.room, portal.plan, day(0))
    assert portal.availability[portal.room] == {day(0): 4}
    totals = []
    for minutes in (0, 29, 2):
        clock.now += timedelta(minutes=minutes)
        _, answer = portal.respond("GET", "/api/v1/booking_revisions/feed", KEY, b"")
        totals.append(json.loads(answer)["meta"]["total"])
    assert totals == [1, 1, 0]
