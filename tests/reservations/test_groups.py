from decimal import Decimal

import pytest

from reservations.groups.blocks import pickup_of, release_block, reservation_in, save_block
from reservations.groups.rooming_list import import_rooming_list
from reservations.models import BlockLine, Stay
from reservations.on_the_books import rooms_by_night
from resort.workflows.cancellation import cancel
from resort_core.models import Property
from resort_core.refusals import Refusal
from resort_core.tables.options import Options
from tests.support.desk import (
    change,
    free,
    hold_block,
    pass_time,
    prices,
    room_type,
    sell,
    set_calendar,
    stay_request,
)
from tests.support.files import day

pytestmark = pytest.mark.usefixtures("rates")


def pick_up(block, *arguments):
    return sell(stay_request(*arguments or (20, 2)), reservation=reservation_in(block))


def test_a_block_holds_rooms_but_only_its_pickups_are_on_the_books():
    block = hold_block(10, nightly_price=Decimal(70))
    set_calendar(20, 20, stop_sell=True)
    assert (free(20), rooms_by_night(day(20), day(21))) == (0, {})
    with pytest.raises(Refusal, match="sold out"):
        sell(stay_request(21, 1))
    first, longer = pick_up(block), sell(stay_request(21, 2), reservation=reservation_in(block))
    assert (prices(first), prices(longer), free(21), free(22)) == ([70, 70], [70, 100], 0, 9)
    cancel(stay=first, user=None)
    assert free(20) == 0
    assert list(pickup_of(block, Property.current()).rows.values()) == [[(0, 10), (1, 10), (1, 0)]]


def test_the_rest_goes_on_sale_on_the_release_date_or_by_hand(clock):
    by_date, by_hand = hold_block(4, release=2), hold_block(3)
    pick_up(by_date)
    pass_time(clock, days=1)
    assert free(20) == 3
    pass_time(clock, days=1)
    assert free(20) == 6
    release_block(block=by_hand, user=None)
    assert free(20) == 9


def test_a_block_cannot_hold_what_is_not_there(staff):
    sell(*[stay_request(21, 1)] * 4)
    with pytest.raises(Refusal, match="only 6 rooms left on Tue 1 Jul"):
        hold_block(7)
    with pytest.raises(Refusal, match="needs a manager"):
        hold_block(1, nightly_price=Decimal(50), user=staff["front_desk"])
    block = hold_block(6)
    pick_up(block)

    def resize(rooms):
        line = BlockLine(room_type=room_type("DBL"), arrival=day(20), departure=day(22), rooms=rooms)
        save_block(block=block, lines=[line], user=None)

    resize(6)
    with pytest.raises(Refusal, match="sold out"):
        resize(7)
    resize(2)
    assert free(21) == 4


@pytest.fixture
def rooming_list(tmp_path):
    block, path = hold_block(3), tmp_path / "list.csv"

    def load(text):
        path.write_text(text, encoding="utf-8")
        return import_rooming_list(block=block, path=path, options=Options(), user=None)

    return load


def test_a_rooming_list_can_be_imported_again(rooming_list):
    text = "Choir trip\n\nFirst name;Surname;Adults;Departure\n"
    text += "Zoë;Müller;1;\nBo;Li;;1 Jul 2025\nBo;Li;;\nTotal;;;\n"
    assert rooming_list(text).added == rooming_list(text).unchanged == 3
    assert [(s.title, s.adults, s.length) for s in Stay.objects.order_by("id")] == [
        ("Zoë Müller", 1, 2),
        ("Bo Li", 2, 1),
        ("Bo Li", 2, 2),
    ]
    assert rooming_list(text.replace("Müller;1", "MULLER;2")).differing == ["Zoë MULLER"]
    assert (Stay.objects.count(), free(20)) == (3, 7)


@pytest.mark.parametrize(
    ("row", "cause"), [("Bo,9,", "Row 3, Bo: Double takes at most"), ("Bo,1,Villa", "which room type")]
)
def test_a_bad_row_in_a_rooming_list_books_nobody(rooming_list, row, cause):
    with pytest.raises(Refusal, match=cause):
        rooming_list(f"name,adults,room type\nAda,1,double\n{row}\n")
    assert not Stay.objects.exists()


def test_a_block_is_no_way_round_the_rules(staff):
    clerk, block = staff["front_desk"], hold_block(1, nightly_price=Decimal(90))
    set_calendar(20, 20, stop_sell=True)
    with pytest.raises(Refusal, match="Stop-sell"):
        hold_block(1, user=clerk)
    with pytest.raises(Refusal, match="needs a manager"):
        sell(stay_request(20, 2, discount=Decimal(10)), reservation=reservation_in(block), user=clerk)
    first = pick_up(block)
    with pytest.raises(Refusal, match="Stop-sell"):
        pick_up(block)
    assert prices(pick_up(block, 21, 1)) == [100]
    release_block(block=block, user=None)
    change(first, adults=1)
    assert prices(first) == [90, 90]


def test_a_rooming_list_stays_within_its_block(rooming_list):
    rooming_list("name\nJörg Müller\nAda\nBo\n")
    assert rooming_list("name\nMüller Jörg\n").unchanged == 1
    with pytest.raises(Refusal, match="Row 2, Cy: The block holds no more"):
        rooming_list("name\nCy\n")


def test_day_use_and_a_block_do_not_share_a_room():
    hold_block(2, nights=3, kind="STE")
    with pytest.raises(Refusal, match="no room free during"):
        sell(stay_request(21, 0, "STE"))
    sell(stay_request(20, 0, "STE"), stay_request(31, 0, "STE"))
    with pytest.raises(Refusal, match="no room free during"):
        hold_block(2, arrival=30, kind="STE")


def test_the_desk_can_shrink_a_managers_block_even_while_it_runs_but_not_grow_it(staff, clock):
    def lines(*shapes):
        held = [
            BlockLine(
                room_type=room_type("DBL"),
                arrival=day(0),
                departure=day(end),
                rooms=rooms,
                nightly_price=Decimal(20),
            )
            for rooms, end in shapes
        ]
        save_block(block=block, lines=held, user=staff["front_desk"])

    block = hold_block(2, arrival=0, nights=4, nightly_price=Decimal(20))
    pass_time(clock, days=1)
    for more in ([(3, 4)], [(2, 5)], [(2, 4), (2, 4)]):
        with pytest.raises(Refusal, match="needs a manager"):
            lines(*more)
    lines((1, 3))
    assert [free(2), free(3)] == [9, 10]


def test_an_upgraded_guest_has_still_had_the_blocks_room():
    block = hold_block(1, nightly_price=Decimal(20))
    change(pick_up(block), upgrade_type_id=room_type("STE").pk)
    assert (free(20), prices(pick_up(block))) == (10, [100, 100])
