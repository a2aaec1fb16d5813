"""The one check that a room is free, and that everything which gives out rooms agrees with it."""

import pytest

from reservations.inventory.outages import take_out_of_order
from reservations.models import Room, Stay
from reservations.room_assignment.automatic_assignment import AutomaticAssignment
from reservations.room_assignment.free_rooms import free_rooms, why_room_is_not_free
from reservations.room_assignment.locked_stays import dragged_to
from resort_channels.ical.poll import take_calendar
from resort_core.dates import nights_between
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.channels.test_calendars import add_feed, calendar
from tests.support.desk import room, room_type, sell, stay_request
from tests.support.files import day, stay


def in_201(arrival, nights):
    return sell(stay_request(arrival, nights, "STE", room_id=room("201"), is_locked=True))


@pytest.fixture
def suite(rates):
    """It has a stay, a day use, an outage and a portal's block, with free nights between them."""
    suite = Room.objects.get(number="201")
    in_201(2, 2)
    in_201(6, 0)
    take_out_of_order(room=suite, first_night=day(9), last_night=day(9), reason="Leak", user=None)
    take_calendar(add_feed("Airbnb", "201"), calendar((12, 13)))
    return suite


def test_what_stands_in_the_way(suite):
    taken = "Room 201 is taken on "
    expected = {
        (1, 2): None,
        (1, 4): taken + "Thu 12 Jun 2025.",
        (2, 2): None,
        (3, 3): taken + "Fri 13 Jun 2025.",
        (4, 6): None,
        (5, 7): taken + "Mon 16 Jun 2025.",
        (6, 6): taken + "Mon 16 Jun 2025.",
        (6, 9): None,
        (9, 9): "Room 201 is out of order on Thu 19 Jun 2025.",
        (10, 12): None,
        (11, 14): "Room 201 is blocked by Airbnb on Sun 22 Jun 2025.",
    }
    hotel = Property.current()
    for (arrival, departure), sentence in expected.items():
        why = why_room_is_not_free(hotel, suite, day(arrival), day(departure))
        assert (why and str(why)) == sentence
        assert (suite in free_rooms(hotel, room_type("STE").pk, day(arrival), day(departure))) == (not why)


def test_the_room_plan_agrees(suite):
    hotel = Property.current()
    for arrival in range(15):
        for departure in range(arrival + 1, arrival + 4):
            is_free = not why_room_is_not_free(hotel, suite, day(arrival), day(departure))
            nights = nights_between(day(arrival), day(departure))
            assert AutomaticAssignment(hotel, suite.room_type_id, None).vacate(suite.pk, nights) == is_free


@pytest.mark.parametrize(("arrival", "is_free"), [(1, False), (4, True), (5, False), (8, False), (11, False)])
def test_an_import_agrees(suite, load, arrival, is_free):
    load([stay("imported", arrival, 2, room_type="STE", room="201")])
    assert Stay.objects.get(reservation__reference="imported").room == (suite if is_free else None)


def test_a_locked_stay_is_dragged_only_within_its_room(rates):
    locked = in_201(2, 2)
    later = dragged_to(locked, day(3), day(5), room("201"))
    assert (later.arrival, later.room_id, later.is_locked) == (day(3), room("201"), True)
    for room_id in (room("202"), None):
        with pytest.raises(Refusal, match="locked to its room"):
            dragged_to(locked, day(2), day(4), room_id)
