import pytest
from hypothesis import given
from hypothesis import strategies as st

from reservations.models import Board, RatePlan, RoomType
from resort.workflows.import_undo import undo_import
from resort_channels.alpinebits.codes import why_not_allowed
from resort_channels.mapping.changes import save_mapping
from resort_channels.mapping.records import MappedRoom, Rate, mapping_of
from resort_channels.mapping.suggestions import proposed_code
from resort_channels.models import Channel
from resort_core.models import Import
from resort_core.refusals import Refusal
from tests.support.desk import room_type
from tests.support.files import stay
from tests.support.forms import notes_on, press


@pytest.fixture
def channel(rates):
    return Channel.objects.create(name="Alps", protocol="alpinebits", hotel_code="123")


@pytest.fixture
def save(channel, as_role):
    manager = as_role("manager")
    return lambda **typed: press(manager, manager.get(f"/channels/{channel.pk}/mapping/"), "Save", **typed)


def test_codes_are_proposed_and_a_rate_has_one_for_all_types(channel, rates, save):
    board = Board.objects.get(code="HB")
    board.is_active = True
    board.save()
    typed = {f"sell-rate-{rates.pk}-{board.pk}": "on", f"room-{room_type('STE').pk}": "Süd 1"}
    save(rounds_each_guest="on", **typed)
    sold = {"STANDARD": Rate(rates.pk), "STANDARD-HB": Rate(rates.pk, board.pk)}
    assert [(room.code, room.rates) for room in mapping_of(channel)] == [("DBL", sold), ("Süd 1", sold)]
    assert Channel.objects.get().rounds_each_guest


def test_two_types_can_swap_their_codes(channel, save):
    save()
    save(**{f"room-{room_type('DBL').pk}": "STE", f"room-{room_type('STE').pk}": "DBL"})
    assert [(room.code, list(room.rates)) for room in mapping_of(channel)] == [
        ("STE", ["STANDARD"]),
        ("DBL", ["STANDARD"]),
    ]


@pytest.mark.parametrize(
    ("code", "said"),
    [("DBL", "Two room types have the code DBL."), ("", "Enter a code."), ("NINE-LONG", "at most 8")],
)
def test_a_room_code_that_cannot_be_is_refused(channel, save, code, said):
    assert said in save(**{f"room-{room_type('STE').pk}": code}).text
    assert mapping_of(channel) == []


def test_staff_are_told_that_the_portal_deletes_a_room_type_whose_code_goes(channel, save):
    save()
    Channel.objects.update(state=Channel.State.LIVE, agreed={"inventory": {"version": "2024-10"}})
    [question] = notes_on(save(**{f"room-{room_type('STE').pk}": "SUITE"}), "warning")
    assert "“STE” is deleted on the portal, with its texts and pictures." in question


def test_rates_and_their_codes_are_one_to_one(channel, rates, save):
    other = RatePlan.objects.create(name="Early")
    assert notes_on(save(**{f"rate-{other.pk}-": "STANDARD"}), "error") == [
        "Two rates have the code STANDARD."
    ]
    rooms = [MappedRoom(room_type(code).pk, code, {code: Rate(rates.pk)}) for code in ("DBL", "STE")]
    with pytest.raises(Refusal, match="one code for all room types"):
        save_mapping(channel=channel, rooms=rooms, user=None)


@given(st.lists(st.text(max_size=12) | st.just("Doppelzimmer"), max_size=15))
def test_proposed_codes_are_allowed_and_differ(names):
    taken = set()
    for name in names:
        taken.add(proposed_code(name, 8, taken))
    assert len(taken) == len(names)
    assert not any(why_not_allowed(code, "room") for code in taken)


def test_undoing_an_import_keeps_a_room_type_that_is_mapped(channel, load):
    load([stay("A", -20, 2, room_type="Chalet")])
    chalet = RoomType.objects.get(name="Chalet")
    save_mapping(channel=channel, rooms=[MappedRoom(chalet.pk, "CH", {})], user=None)
    undo_import(batch=Import.objects.get(), user=None)
    assert RoomType.objects.filter(pk=channel.room_mappings.get().room_type_id).exists()
