from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reservations.housekeeping.room_status import set_state
from reservations.housekeeping.work_list import Task, order_of_work
from reservations.inventory.outages import end_outage, take_out_of_order
from reservations.models import Outage, Room, Stay
from reservations.pricing.stay_request import ANY_ROOM
from reservations.room_assignment.automatic_assignment import assign_rooms
from reservations.room_assignment.fit_search import Slot, arrange
from reservations.room_assignment.stays_without_room import stays_without_room
from reservations.tape_chart import tape_chart
from resort.workflows.check_out import undo_check_out
from resort_core.models import Property
from resort_core.refusals import Refusal
from tests.support.desk import change, free, pass_time, room, room_type, rooms_of, see_off, sell, stay_request
from tests.support.files import day


def suite(arrival, nights, number=None, **more):
    return sell(
        stay_request(arrival, nights, "STE", room_id=number and room(number), **more), check_in=arrival == 0
    )


def out_of_order(number, first, last):
    return take_out_of_order(
        room=Room.objects.get(number=number),
        first_night=day(first),
        last_night=day(last),
        reason="Leak",
        user=None,
    )


def test_scattered_free_nights(rates):
    early, late, long = suite(3, 2, "201"), suite(5, 2, "202"), suite(3, 4)
    assert assign_rooms(first=day(0), last=day(9), user=None) == (1, 0)
    [[shared], [other]] = {*rooms_of(early), *rooms_of(late)}, set(rooms_of(long))
    assert shared != other
    assert len(rooms_of(long)) == 4


def test_scattered_free_nights_around_locked_stays_and_guests_in_the_house(rates):
    inside, locked, long = suite(0, 5, "201"), suite(5, 2, "202", is_locked=True), suite(3, 4)
    assert assign_rooms(first=day(0), last=day(9), user=None) == (0, 1)
    change(locked, is_locked=False)
    change(long, room_id=ANY_ROOM)
    assert [set(rooms_of(stay)) for stay in (inside, locked, long)] == [{"201"}, {"201"}, {"202"}]


def test_an_extension_keeps_the_room_and_moves_the_next_stay_unless_locked(rates):
    inside, following = suite(0, 2, "201"), suite(2, 2, "201", is_locked=True)
    with pytest.raises(Refusal, match="Room 201 is taken on Thu 12 Jun"):
        change(inside, departure=day(3))
    change(following, is_locked=False)
    change(inside, departure=day(3))
    assert (rooms_of(inside), rooms_of(following)) == (["201"] * 3, ["202"] * 2)


def test_out_of_order_with_bookings(rates):
    inside, movable, stuck = suite(0, 3, "201"), suite(3, 2, "201"), suite(6, 2, "201")
    suite(7, 1, "202")
    assert out_of_order("201", 2, 9) == ([movable], [inside, stuck])
    assert [entry.stay for entry in stays_without_room(Property.current())] == [inside, stuck]
    assert (rooms_of(inside), rooms_of(movable), Stay.objects.filter(status__in=Stay.LIVE).count()) == (
        ["201"] * 2,
        ["202"] * 2,
        4,
    )
    with pytest.raises(Refusal, match="sold out"):
        suite(3, 1)
    change(stuck, upgrade_type_id=room_type("DBL").pk, room_id=ANY_ROOM)
    end_outage(outage=Outage.objects.get(), user=None)
    assert (stays_without_room(Property.current()), rooms_of(inside), free(3, "STE")) == ([], ["201"] * 3, 1)


@pytest.mark.parametrize("is_repaired", [False, True])
def test_an_outage_reaches_guests_whose_check_out_is_undone(rates, is_repaired):
    stay = suite(0, 2, "201")
    see_off(stay=stay)
    assert out_of_order("201", 0, 0) == ([], [])
    assert (rooms_of(stay), stays_without_room(Property.current())) == ([], [])
    if is_repaired:
        end_outage(outage=Outage.objects.get(), user=None)
    undo_check_out(stay=stay, user=None)
    listed = [entry.stay for entry in stays_without_room(Property.current())]
    assert (rooms_of(stay), listed) == ((["201"], []) if is_repaired else ([], [stay]))


def test_the_order_of_work(rates, clock):
    stays = {
        number: sell(stay_request(0, 1, room_id=room(number)), check_in=True)
        for number in ("101", "102", "103", "104")
    }
    sell(stay_request(0, 3, room_id=room("105")), check_in=True)
    sell(*(stay_request(1, 1, room_id=room(number)) for number in ("104", "103", "106")))
    pass_time(clock, days=1)
    for number in ("102", "104"):
        see_off(stay=stays[number], user=None)
    out_of_order("110", 1, 1)
    work = [
        [entry.room.number for entry in entries] for entries in order_of_work(Property.current()).values()
    ]
    assert work == [
        ["104"],
        ["103"],
        ["102"],
        ["101"],
        ["105"],
        ["106"],
        ["107", "108", "109", "201", "202"],
        ["110"],
    ]
    set_state(room=Room.objects.get(number="105"), state="clean", user=None)
    assert Task.STAYING_ON not in order_of_work(Property.current())
    pass_time(clock, days=1)
    assert Task.STAYING_ON in order_of_work(Property.current())


def test_the_chart_draws_moves_gaps_and_free_rooms(rates, clock):
    moved, waiting = suite(0, 5, "201"), suite(6, 30)
    for number in ("202", "201"):
        pass_time(clock, days=1)
        change(moved, room_id=room(number))
    out_of_order("201", 4, 4)
    chart = tape_chart(Property.current(), day(0), 8)
    runs = {entry["id"]: entry["runs"] for entry in chart["stays"]}
    assert runs[moved.pk] == [(room("201"), 0, 1), (room("202"), 1, 2), (room("201"), 2, 4), (None, 4, 5)]
    assert runs[waiting.pk] == [(None, 6, 8)]
    assert chart["types"][1]["free"] == [1, 1, 1, 1, 0, 2, 1, 1]


def fits(fixed, items, rooms):
    taken = dict(fixed)
    for item, number in zip(items, rooms, strict=True):
        if taken[number] & item.time:
            return False
        taken[number] |= item.time
    return True


@settings(max_examples=400)
@given(
    st.lists(st.sets(st.integers(0, 9), max_size=2), min_size=3, max_size=3),
    st.lists(st.tuples(st.integers(0, 7), st.integers(1, 4), st.integers(0, 2)), min_size=1, max_size=7),
)
def test_arranging_finds_a_way_whenever_there_is_one(blocked, wanted):
    fixed = {number: sum(1 << night for night in nights) for number, nights in enumerate(blocked)}
    *others, new = (
        Slot(key, start, start + nights, number) for key, (start, nights, number) in enumerate(wanted)
    )
    placed = []
    for item in others:
        if fits(fixed, [*placed, item], [other.room for other in (*placed, item)]):
            placed.append(item)
    rooms, everyone = arrange(fixed, placed, [new._replace(room=None)]), [*placed, new]
    assert (new.stay in rooms) == any(
        fits(fixed, everyone, way) for way in product(fixed, repeat=len(everyone))
    )
    assigned = everyone if new.stay in rooms else placed
    assert fits(fixed, assigned, [rooms[item.stay] for item in assigned])
    if new.stay not in rooms or any(
        fits(fixed, everyone, [*(item.room for item in placed), n]) for n in fixed
    ):
        assert all(rooms[item.stay] == item.room for item in placed), "somebody was moved for nothing"
