from datetime import timedelta

import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from reservations.groups.blocks import release_block, reservation_in
from reservations.inventory.shortfalls import shortfalls
from reservations.models import BlockedNight, Closure, Feed, Outage, Room, RoomType, Stay
from resort_core.models import Property
from tests.support.desk import free, hold_block, room, room_type, rooms_of, sell, stay_request
from tests.support.files import day
from tests.support.forms import notes_on, press

pytestmark = pytest.mark.usefixtures("rates")
NIGHTS = {"first_night": day(20), "last_night": day(20)}


@pytest.fixture
def manager(as_role):
    return as_role("manager")


def outage(client, number="201"):
    page = client.get("/housekeeping/out-of-order/")
    return press(client, page, "Save", room=room(number), reason="Leak", **NIGHTS)


def closure(client):
    page = client.get("/settings/closures/new/")
    return press(client, page, "Save", reason="Works", room_type=room_type("STE").pk, **NIGHTS)


def removal(client):
    return press(client, client.get("/settings/rooms/"), "Save", **{"rooms-1-numbers": "201"})


def retyping(client):
    numbers = {"rooms-0-numbers": "101-110, 202", "rooms-1-numbers": "201"}
    return press(client, client.get("/settings/rooms/"), "Save", **numbers)


def two_stays(clock):
    sell(stay_request(20, kind="STE"), stay_request(20, kind="STE"))


def two_options(clock):
    sell(stay_request(20, kind="STE"), stay_request(20, kind="STE"), option_until=clock.now + timedelta(2))


def block_of_two(clock):
    hold_block(2, kind="STE")


def is_on_dashboard(client):
    return any("oversold" in note for note in notes_on(client.get("/"), "warning"))


@pytest.mark.parametrize("promise", [two_stays, two_options, block_of_two])
@pytest.mark.parametrize("change", [outage, closure, removal, retyping])
def test_supply_falls_below_promises(manager, clock, promise, change):
    promise(clock)
    question = change(manager)
    assert free(20, "STE") == 0
    assert "Mon 30 Jun" in notes_on(question, "warning")[0]
    assert not is_on_dashboard(manager)

    assert notes_on(press(manager, question, "Save anyway"), "success")
    assert free(20, "STE") < 0
    assert is_on_dashboard(manager)


def test_supply_falls_below_promises_until_the_block_is_released(manager):
    block = hold_block(2, kind="STE")
    question = outage(manager)
    assert "Choir" in notes_on(question, "warning")[0]
    press(manager, question, "Save anyway")
    assert f'href="/groups/{block.pk}/"' in manager.get("/reservations/without-room/").text
    release_block(block=block, user=None)
    assert not is_on_dashboard(manager)


def test_supply_falls_below_promises_by_a_lower_overbooking_limit(manager):
    address = f"/settings/room-types/{room_type('STE').pk}/"
    press(manager, manager.get(address), "Save", overbooking_limit=2)
    sell(*[stay_request(20, kind="STE")] * 3)
    assert notes_on(press(manager, manager.get(address), "Save", overbooking_limit=1), "success")
    question = press(manager, manager.get(address), "Save", overbooking_limit=0)
    assert "1 room short" in notes_on(question, "warning")[0]
    assert room_type("STE").overbooking_limit == 1
    press(manager, question, "Save anyway")
    assert room_type("STE").overbooking_limit == 0


def test_a_party_that_no_longer_fits_is_named(manager):
    stay = sell(stay_request(adults=3))
    page = manager.get(f"/settings/room-types/{room_type('DBL').pk}/")
    question = press(manager, page, "Save", max_guests=2, max_adults=2)
    assert stay.reservation.reference in notes_on(question, "warning")[0]
    assert RoomType.objects.get(code="DBL").max_guests == 4


def test_an_outage_names_who_moves_but_not_the_guest(as_role):
    stay = sell(stay_request(20, kind="STE", room_id=room("201")))
    housekeeper = as_role("housekeeping")
    question = outage(housekeeper)
    assert "moves from room 201 to room 202" in notes_on(question, "warning")[0]
    assert "Ada" not in question.text
    assert rooms_of(stay) == ["201", "201"]
    press(housekeeper, question, "Save anyway")
    assert rooms_of(stay) == ["202", "202"]


@pytest.mark.parametrize("change", [outage, closure])
def test_a_portals_block_on_the_room_is_named(manager, change):
    feed = Feed.objects.create(portal="Airbnb", room_type=room_type("STE"), room_id=room("201"))
    BlockedNight.objects.create(feed=feed, date=day(20), until=day(21))
    assert "Airbnb" in notes_on(change(manager), "warning")[0]


def test_a_yes_holds_only_for_what_was_shown(manager):
    sell(stay_request(20, kind="STE"))
    question = closure(manager)
    sell(stay_request(20, kind="STE"))
    again = press(manager, question, "Save anyway")
    assert "2 rooms short" in notes_on(again, "warning")[0]
    assert not Closure.objects.exists()


def test_a_change_that_harms_nobody_asks_nothing(manager):
    sell(stay_request(20, kind="STE"))
    assert notes_on(outage(manager), "success")


SPANS = st.tuples(st.integers(11, 15), st.integers(1, 3))


@given(
    blocks=st.lists(st.tuples(SPANS, st.integers(1, 3), st.booleans()), max_size=2),
    stays=st.lists(SPANS, max_size=3),
    outages=st.lists(st.integers(11, 16), max_size=9),
    closed=st.none() | st.integers(11, 16),
)
def test_shortfalls_are_the_nights_that_availability_has_below_zero(blocks, stays, outages, closed):
    with transaction.atomic():
        for (arrival, nights), rooms, is_picked_up in blocks:
            block = hold_block(rooms, arrival, nights)
            if is_picked_up:
                sell(stay_request(arrival, nights), reservation=reservation_in(block))
        for arrival, nights in stays:
            sell(stay_request(arrival, nights))
        for broken, first in zip(Room.objects.all(), outages, strict=False):
            Outage.objects.create(room=broken, first_night=day(first), last_night=day(17), reason="Leak")
        if closed:
            Closure.objects.create(first_night=day(closed), last_night=day(closed), reason="Works")
        double = room_type("DBL").pk
        expected = {(double, day(night)): -free(night) for night in range(10, 19) if free(night) < 0}
        assert shortfalls(Property.current()) == expected
        transaction.set_rollback(True)
    assert not Stay.objects.exists()
