"""A dirty room, and other guests who have to make space, are named before anything is saved."""

import pytest

from reservations.housekeeping.room_status import set_state
from reservations.models import Room, Stay
from resort.desk.form_defaults import as_posted
from tests.api.conftest import api  # noqa: F401
from tests.support.bills import arrive
from tests.support.desk import room, room_type, rooms_of, sell, stay_request
from tests.support.files import day
from tests.support.stay_pages import ChangePage, drag, hidden_fields

DIRTY = "Room 102 has not been cleaned yet."
BO_MOVES = "Bo Later, Thu 12 Jun to Sat 14 Jun 2025, moves from room 201 to room 202."


@pytest.fixture
def clerk(as_role, rates):
    return as_role("front_desk")


@pytest.fixture
def inside(rates):
    set_state(room=Room.objects.get(number="102"), state=Room.State.DIRTY, user=None)
    return arrive(room_id=room("101"))


@pytest.fixture
def neighbours(rates):
    """Bo comes to suite 201 on the day that Ada leaves it."""
    ada = arrive(kind="STE", room_id=room("201"))
    return ada, sell(stay_request(2, 2, "STE", room_id=room("201")), name="Bo Later")


@pytest.fixture
def scattered(rates):
    """No one suite is free for the next four nights, unless one of these two moves."""
    sell(stay_request(0, 2, "STE", room_id=room("202"), is_locked=True))
    return sell(stay_request(2, 2, "STE", room_id=room("201")), name="Bo Later")


def test_move_into_dirty_room_is_asked_on_the_change_page(clerk, inside):
    page = ChangePage(clerk, inside, room=room("102"))
    assert DIRTY in page.preview()
    assert 'name="accept_dirty"' in page.save()
    assert rooms_of(inside) == ["101", "101"]
    assert Room.objects.get(number="101").state != Room.State.DIRTY
    page.save(accept_dirty="on")
    assert rooms_of(inside) == ["102", "102"]


def test_move_into_dirty_room_is_asked_on_the_tape_chart(clerk, inside):
    asked = drag(clerk, inside, room=room("102"))
    assert rooms_of(inside) == ["101", "101"]
    assert DIRTY in asked["warnings"]
    drag(clerk, inside, room=room("102"), **asked["choices"][0])
    assert rooms_of(inside) == ["102", "102"]


def test_move_into_dirty_room_is_reported_by_the_api(api, inside):  # noqa: F811
    answer = api("patch", f"stays/{inside.pk}/", {"room": room("102")}).json()
    assert (answer["room_number"], answer["warnings"]) == ("102", [DIRTY])


def test_a_dirty_room_is_given_unasked_to_guests_who_have_not_arrived(clerk, inside):
    coming = sell(stay_request(0, 1, room_id=room("103")))
    assert "done" in drag(clerk, coming, room=room("102"))


def test_extension_names_who_moves_on_the_change_page(clerk, neighbours):
    ada, bo = neighbours
    page = ChangePage(clerk, ada, departure=day(3))
    assert BO_MOVES in page.preview()
    assert rooms_of(bo) == ["201", "201"]
    page.save()
    assert (rooms_of(ada), rooms_of(bo)) == (["201"] * 3, ["202", "202"])


def test_extension_names_who_moves_if_the_preview_did_not(clerk, neighbours):
    ada, bo = neighbours
    page = ChangePage(clerk, ada, departure=day(3), accepted_moves=f"{bo.pk}:{room('101')}")
    assert BO_MOVES in page.save()
    assert (rooms_of(ada), rooms_of(bo)) == (["201", "201"], ["201", "201"])
    page.save()
    assert rooms_of(bo) == ["202", "202"]


def test_extension_names_who_moves_on_the_tape_chart(clerk, neighbours):
    ada, bo = neighbours
    asked = drag(clerk, ada, departure=day(3))
    assert BO_MOVES in asked["warnings"]
    [choice] = asked["choices"]
    assert BO_MOVES in drag(clerk, ada, departure=day(3), **choice | {"accepted_moves": ""})["refused"]
    drag(clerk, ada, departure=day(3), **choice)
    assert rooms_of(bo) == ["202", "202"]


def test_extension_names_who_moves_in_the_apis_answer(api, neighbours):  # noqa: F811
    ada, _ = neighbours
    assert api("patch", f"stays/{ada.pk}/", {"departure": day(3)}).json()["warnings"] == [BO_MOVES]


def test_an_extension_that_cannot_keep_its_room_says_so_in_the_preview(clerk, neighbours):
    ada, bo = neighbours
    Stay.objects.filter(pk=bo.pk).update(is_locked=True)
    assert "Room 201 is taken on Thu 12 Jun" in ChangePage(clerk, ada, departure=day(3)).preview()


@pytest.mark.parametrize("action", ["check in", "assign rooms", "add a room"])
def test_other_actions_name_who_moves(clerk, scattered, action):
    if action == "add a room":
        address = f"/reservations/{sell(stay_request(0, 4)).reservation_id}/add-room/"
        context = clerk.get(address).context
        form = as_posted(*context["rooms"], context["sale"]) | {"room_type": room_type("STE").pk, "room": 0}
    else:
        stay = sell(stay_request(0, 4, "STE"))
        address = f"/reservations/stays/{stay.pk}/check-in/" if action == "check in" else "/tape/assign/"
        form = {}
    asked = clerk.post(address, form)
    assert rooms_of(scattered) == ["201", "201"]
    assert BO_MOVES in asked.text
    clerk.post(address, form | hidden_fields(asked) | {"confirmed": ""})
    assert rooms_of(scattered) == ["202", "202"]
