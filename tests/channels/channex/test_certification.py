"""Channex's certification scenarios 1 to 13, made on Resort's pages, with its test property and dates."""

from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.urls import reverse

from reservations.inventory.rooms import TypeAndRooms
from reservations.models import RatePlan, Stay
from resort.workflows.first_setup import set_up
from resort.workflows.portal_bookings import receive
from resort_channels.channex.feed import poll
from resort_channels.models import PortalBooking
from resort_channels.sending.sender import send_due
from resort_core.models import Property
from tests.desk.test_selling_pages import booking_form
from tests.support.channex import mapped_channel, plan_id, room_id
from tests.support.desk import pass_time, room_type, set_calendar
from tests.support.fake_channex import PROPERTY, stay
from tests.support.files import TODAY, day
from tests.support.forms import notes_on, press
from tests.support.installation import PASSWORD

TWIN_BEST = ("TWN", "Best Available Rate")
TWIN_BREAKFAST = ("TWN", "Bed & Breakfast")
DOUBLE_BEST = ("DBL", "Best Available Rate")
DOUBLE_BREAKFAST = ("DBL", "Bed & Breakfast")


def november(first, last=None):
    return date(2025, 11, first), date(2025, 11, last or first)


@pytest.fixture
def hotel(db, clock):
    hotel = Property(name="Test Property", time_zone="Europe/Lisbon", currency="USD", country="US")
    twins = TypeAndRooms("TWN", "Twin Room", [str(number) for number in range(101, 109)])
    doubles = TypeAndRooms("DBL", "Double Room", [str(number) for number in range(201, 206)])
    set_up(hotel, [twins, doubles], username="manager", name="Test manager", password=PASSWORD)
    RatePlan.objects.update(name="Best Available Rate")
    RatePlan.objects.create(name="Bed & Breakfast")
    for plan, price in zip(RatePlan.objects.order_by("id"), (100, 120), strict=True):
        set_calendar(0, 510, types=["TWN", "DBL"], plan=plan, price=Decimal(price))
    return hotel


class Operator:
    """Works on the pages. After each step, the worker has its turn."""

    def __init__(self, client, channex, clock, days):
        self.client = client
        self.channex = channex
        self.clock = clock
        channex.currency = "USD"
        one_price = {"sell_mode": "per_room", "occupancies": [2]}
        self.channel = mapped_channel(channex, days_ahead=days, plan_attributes=one_price)

    def tick(self, seconds=10):
        self.clock.now += timedelta(seconds=seconds)
        send_due(self.channel)

    def step(self, page, button):
        done = press(self.client, self.client.get(reverse(page, args=[self.channel.pk])), button)
        assert notes_on(done, "success")
        self.tick()

    def edit(self, rate, nights, values, seconds=10, **more):
        code, plan = rate
        names = {"rate": "price", "min_stay_arrival": "min_stay"}
        typed = {names.get(name, name): str(value).lower() for name, value in values.items()}
        typed |= {"plan": RatePlan.objects.get(name=plan).pk, "types": room_type(code).pk}
        page = self.client.get(reverse("rates"))
        done = press(self.client, page, "Apply", first=nights[0], last=nights[1], **typed, **more)
        assert notes_on(done, "success")
        self.tick(seconds)

    def book(self, code, nights, rooms=1):
        dates = {"room_arrival": nights[0], "room_departure": nights[1] + timedelta(1)}
        for _ in range(rooms):
            form = booking_form(self.client, room_room_type=room_type(code).pk, **dates)
            assert self.client.post("/reservations/new/", form).status_code == 302
            self.tick()


@pytest.fixture
def operator(as_role, channex, clock):
    operator = Operator(as_role("manager"), channex, clock, days=330)
    operator.step("channel_preview", "Go live")
    channex.calls.clear()
    return operator


def row(named, nights, values):
    first, last = map(str, nights)
    dates = {"date": first} if first == last else {"date_from": first, "date_to": last}
    return {"property_id": PROPERTY} | named | dates | values


def assert_one_call(channex, path, rows):
    """With exactly these rows, so no field is sent that the scenario does not name."""
    [call] = channex.calls
    assert (call.path, call.status) == (path, 200)
    assert len(call.body["values"]) == len(rows)
    assert all(each in call.body["values"] for each in rows)


def test_1_full_sync_is_two_calls_whose_task_ids_are_shown(as_role, channex, clock):
    operator = Operator(as_role("manager"), channex, clock, days=500)
    operator.edit(TWIN_BEST, (day(0), day(499)), {"rate": "139.50", "min_stay_arrival": 2}, weekdays=[4, 5])
    operator.book("DBL", november(3, 6))
    channex.calls.clear()
    operator.step("channel_preview", "Go live")
    assert [(call.path, call.status) for call in channex.calls] == [
        ("/availability", 200),
        ("/restrictions", 200),
    ]
    nights = {day(offset) for offset in range(500)}
    assert [set(held) for held in (*channex.availability.values(), *channex.restrictions.values())] == [
        nights
    ] * 6
    assert set(channex.availability[room_id("DBL")].values()) == {4, 5}
    assert [channex.held(plan_id("TWN"), day(night))["rates"][2] for night in (2, 3)] == [
        100,
        Decimal("139.50"),
    ]
    page = operator.client.get(reverse("channel", args=[operator.channel.pk])).text
    receipts = operator.channel.exchanges.values_list("receipt", flat=True)
    assert [len(receipt) == 36 and receipt in page for receipt in receipts] == [True, True]


_HALF_YEAR = (date(2025, 12, 1), date(2026, 5, 1))
_OPEN = {"closed_to_arrival": False, "closed_to_departure": False}
_SCENARIOS = {
    "2_one_price": [(TWIN_BEST, november(22), {"rate": "333.00"})],
    "3_prices_on_single_dates": [
        (TWIN_BEST, november(21), {"rate": "333.00"}),
        (DOUBLE_BEST, november(25), {"rate": "444.00"}),
        (DOUBLE_BREAKFAST, november(29), {"rate": "456.23"}),
    ],
    "4_prices_over_ranges": [
        (TWIN_BEST, november(1, 10), {"rate": "241.00"}),
        (DOUBLE_BEST, november(10, 16), {"rate": "312.66"}),
        (DOUBLE_BREAKFAST, november(1, 20), {"rate": "111.00"}),
    ],
    "5_minimum_stays": [
        (TWIN_BEST, november(23), {"min_stay_arrival": 3}),
        (DOUBLE_BEST, november(25), {"min_stay_arrival": 2}),
        (DOUBLE_BREAKFAST, november(15), {"min_stay_arrival": 5}),
    ],
    "6_stop_sell": [
        (TWIN_BEST, november(14), {"stop_sell": True}),
        (DOUBLE_BEST, november(16), {"stop_sell": True}),
        (DOUBLE_BREAKFAST, november(20), {"stop_sell": True}),
    ],
    "7_several_restrictions": [
        (
            TWIN_BEST,
            november(1, 10),
            _OPEN | {"closed_to_arrival": True, "max_stay": 4, "min_stay_arrival": 1},
        ),
        (TWIN_BREAKFAST, november(12, 16), _OPEN | {"closed_to_departure": True, "min_stay_arrival": 6}),
        (DOUBLE_BEST, november(10, 16), {"closed_to_arrival": True, "min_stay_arrival": 2}),
        (DOUBLE_BREAKFAST, november(1, 20), {"min_stay_arrival": 10}),
    ],
    "8_half_a_year": [
        (TWIN_BEST, _HALF_YEAR, _OPEN | {"rate": "432.00", "min_stay_arrival": 2}),
        (DOUBLE_BEST, _HALF_YEAR, {"rate": "342.00", "min_stay_arrival": 3}),
    ],
}


@pytest.mark.parametrize("scenario", _SCENARIOS)
def test_edits_of_the_rate_calendar_are_one_call(operator, channex, scenario):
    edits = _SCENARIOS[scenario]
    # Only changes are sent, so a value that Channex has from the start must first be another.
    for rate, nights, values in edits:
        other = {name: 2 if value else True for name, value in values.items() if str(value) in ("False", "1")}
        if other:
            operator.edit(rate, nights, other)
    channex.calls.clear()
    if len(edits) > 1:
        operator.step("pause_channel", "Pause")
    for edit in edits:
        operator.edit(*edit)
    if len(edits) > 1:
        operator.step("resume_channel", "Resume")
    rows = [
        row({"rate_plan_id": plan_id(code, RatePlan.objects.get(name=plan))}, nights, values)
        for (code, plan), nights, values in edits
    ]
    assert_one_call(channex, "/restrictions", rows)


@pytest.mark.parametrize(
    "sales",
    [
        pytest.param([("TWN", november(21), 1, 7), ("DBL", november(25), 5, 0)], id="9_single_dates"),
        pytest.param([("TWN", november(10, 16), 5, 3), ("DBL", november(17, 24), 1, 4)], id="10_ranges"),
    ],
)
def test_bookings_at_the_desk_are_one_call(operator, channex, sales):
    operator.step("pause_channel", "Pause")
    for code, nights, rooms, _ in sales:
        operator.book(code, nights, rooms)
    operator.step("resume_channel", "Resume")
    rows = [
        row({"room_type_id": room_id(code)}, nights, {"availability": left})
        for code, nights, _, left in sales
    ]
    assert_one_call(channex, "/availability", rows)


def test_11_a_booking_is_received_changed_and_cancelled(operator, channex, clock):
    def fetched():
        clock.now += timedelta(minutes=1)
        poll(operator.channel, receive)
        operator.tick()
        assert channex.unacknowledged() == []
        page = operator.client.get(PortalBooking.objects.get().get_absolute_url()).text
        assert "4000000001" in page
        assert "Ada Example" in page
        booked = Stay.objects.get()
        return (booked.departure - TODAY).days, booked.status, channex.availability[room_id()][day(32)]

    revision = channex.book(room_id(), plan_id(), day(30))
    assert fetched() == (32, Stay.Status.CONFIRMED, 5)
    revision = channex.revise(revision, **stay(room_id(), plan_id(), day(30), nights=3))
    assert fetched() == (33, Stay.Status.CONFIRMED, 4)
    channex.revise(revision, "cancelled")
    assert fetched()[1:] == (Stay.Status.CANCELLED, 5)


def test_12_quick_edits_wait_their_turn_and_an_error_is_followed_by_a_minute_of_quiet(operator, channex):
    operator.tick(70)
    for number in range(1, 13):
        operator.edit(TWIN_BEST, november(number), {"rate": 200 + number}, seconds=1)
    assert len(channex.calls) == 10
    operator.tick(60)
    assert [len(rows) for rows in channex.sent("restrictions")] == [1] * 10 + [2]
    assert {call.status for call in channex.calls} == {200}

    channex.calls.clear()
    channex.spoil(429)
    operator.edit(TWIN_BEST, november(20), {"rate": 300})
    operator.book("TWN", november(20))
    for _ in range(6):
        operator.tick()
    failed, *later = channex.calls
    assert [(call.status, call.at - failed.at) for call in later] == [(200, timedelta(minutes=1))] * 2


def test_13_only_changes_are_sent_whatever_time_passes(operator, channex, clock):
    for _ in range(6):
        operator.tick(600)
    operator.step("resend_channel", "Resend")
    assert [call for call in channex.calls if call.method == "POST"] == []
    pass_time(clock, days=1)
    operator.tick()
    sent = channex.sent("availability") + channex.sent("restrictions")
    assert [{row.get("date") for row in rows} for rows in sent] == [{str(day(330))}] * 2
