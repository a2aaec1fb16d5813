import pytest
from django.db import IntegrityError
from hypothesis import given
from hypothesis import strategies as st

from reservations.inventory.rooms import (
    current_rooms,
    format_numbers,
    parse_numbers,
    rooms_in_service,
    set_rooms,
)
from reservations.models import Assignment, Room, Stay
from resort_core.refusals import Refusal
from resort_core.text import natural_order
from tests.support.files import day, stay


def test_room_numbers():
    numbers = parse_numbers("101-103; V1-V2, 08–10\n2-1, Loft")
    assert " ".join(numbers) == "101 102 103 V1 V2 08 09 10 2-1 Loft"
    with pytest.raises(Refusal, match="at most 5,000"):
        parse_numbers("1-999999999")


@given(st.sets(st.from_regex(r"[AB]?[01]?[0-9]", fullmatch=True), max_size=40))
def test_numbers_survive_being_shown_as_ranges(numbers):
    ordered = sorted(sorted(numbers), key=natural_order)
    assert parse_numbers(format_numbers(ordered)) == ordered


def test_a_room_with_history_is_retired_and_one_in_use_stays(load):
    load([stay("past", -9, room="101"), stay("coming", 3, room="102")])
    types = current_rooms()
    types[0].numbers.remove("101")
    set_rooms(types, user=None)
    assert rooms_in_service().count() == 11
    assert Assignment.objects.filter(room__number="101").count() == 2
    types[0].numbers.remove("102")
    with pytest.raises(Refusal, match="Room 102 has guests"):
        set_rooms(types, user=None)


def test_the_database_refuses_two_stays_in_one_room(load):
    load([stay("1", 3, room="101"), stay("2", 3)])
    with pytest.raises(IntegrityError):
        Assignment.objects.create(
            stay=Stay.objects.get(imported_room=""), date=day(3), room=Room.objects.first()
        )
