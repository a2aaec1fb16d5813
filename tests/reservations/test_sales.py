from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from reservations.housekeeping.room_status import room_states, set_state
from reservations.models import CityTax, Closure, Night, Reservation, Room, Stay, TaxRate
from reservations.on_the_books import rooms_by_night
from reservations.pricing.stay_request import ANY_ROOM
from reservations.room_assignment.automatic_assignment import assign_rooms
from reservations.room_assignment.stays_without_room import stays_without_room
from reservations.sales import options
from reservations.sales.new_reservation import PriceChanged
from reservations.sales.options import expire_options
from resort.workflows.cancellation import cancel, mark_no_show, reinstate
from resort.workflows.check_in import check_in, undo_check_in
from resort.workflows.check_out import undo_check_out
from resort_core import audit
from resort_core.models import Property
from resort_core.refusals import Refusal, Stale
from tests.support.desk import (
    change,
    free,
    pass_time,
    prices,
    quote_of,
    room,
    room_type,
    rooms_of,
    see_off,
    sell,
    set_calendar,
    stay_request,
)
from tests.support.files import day
from tests.support.files import stay as file_row

pytestmark = pytest.mark.usefixtures("rates")


def nights_of(stay):
    return list(stay.nights.filter(released_on=None).order_by("date").values_list("date", flat=True))


def state(number):
    return room_states(Property.current())[room(number)]


def test_back_to_back_stays():
    first, second = (
        sell(stay_request(3, 2, room_id=room("101"))),
        sell(stay_request(5, 2, room_id=room("101"))),
    )
    assert rooms_of(first) + rooms_of(second) == ["101"] * 4
    with pytest.raises(Refusal, match="Room 101 is taken on Sat 14 Jun"):
        sell(stay_request(4, 2, room_id=room("101")))


def test_several_rooms_are_sold_together_or_not_at_all():
    with pytest.raises(Refusal, match="Suite is sold out on Sat 14 Jun"):
        sell(stay_request(3, 2, "STE"), stay_request(4, 2, "STE"), stay_request(4, 1, "STE"))
    assert not Reservation.objects.exists()
    first, second = sell(stay_request(3, 2, "STE"), stay_request(4, 5, adults=1, guest_name="Bo"))
    assert [(s.title, s.length) for s in (first, second)] == [("Ada Example", 2), ("Bo", 5)]


@pytest.mark.parametrize(
    ("rule", "night", "message"),
    [
        ({"min_stay": 3}, 3, "Minimum stay of 3 nights"),
        ({"max_stay": 1}, 3, "Maximum stay of 1 night"),
        ({"closed_to_arrival": True}, 3, "Closed to arrival"),
        ({"closed_to_departure": True}, 5, "Closed to departure"),
        ({"stop_sell": True}, 4, "Stop-sell"),
    ],
)
@pytest.mark.parametrize("for_all_plans", [True, False])
def test_a_refusal_names_the_rule_and_only_a_manager_overrides_it(
    staff, rates, rule, night, message, for_all_plans
):
    set_calendar(night, night, plan=None if for_all_plans else rates, **rule)
    for user, reason in ((staff["front_desk"], "Please"), (staff["manager"], " ")):
        with pytest.raises(Refusal, match=message):
            sell(stay_request(), user=user, override=reason)
    stay = sell(stay_request(), user=staff["manager"], override="A regular")
    entry = audit.trail(stay.reservation).get()
    assert message in entry.text and "A regular" in entry.text and entry.user == staff["manager"]
    # What was allowed once does not stand in the way of other changes, nor does it touch other stays.
    change(stay, user=staff["front_desk"], adults=1)
    sell(stay_request(kind="STE"), stay_request(6))


def test_the_overbooking_limit():
    suite = room_type("STE")
    suite.overbooking_limit = 1
    suite.save()
    sell(*[stay_request(kind="STE")] * 3)
    with pytest.raises(Refusal, match="overbooking limit of 1"):
        sell(stay_request(kind="STE"))
    assert len(stays_without_room(Property.current())) == 1


def test_a_closure_cannot_be_overridden_and_lists_its_stays(staff):
    booked = sell(stay_request(room_id=room("101")))
    Closure.objects.create(first_night=day(4), last_night=day(9), reason="Winter")
    with pytest.raises(Refusal, match="The house is closed on Sat 14 Jun 2025: Winter"):
        sell(stay_request(), user=staff["manager"], override="Please")
    assert [entry.stay for entry in stays_without_room(Property.current())] == [booked]
    sell(stay_request(3, 1))


def test_an_option_holds_its_room_until_it_expires_with_no_worker(clock):
    option = sell(stay_request(room_id=room("101")), option_until=clock.now + timedelta(hours=2))
    assert (free(3), rooms_by_night(day(0), day(9))) == (9, {})
    pass_time(clock, hours=2)
    assert free(3) == 10
    sell(stay_request(room_id=room("101")))
    with pytest.raises(Refusal, match="no longer an option"):
        options.confirm_option(stay=option, user=None)
    reinstate(stay=option, user=None)
    assert (option.status, prices(option), free(3)) == ("confirmed", [100, 100], 8)


def test_an_option_is_on_the_books_from_its_confirmation(clock):
    option = sell(stay_request(), option_until=clock.now + timedelta(hours=2))
    options.extend_option(stay=option, option_until=clock.now + timedelta(days=2), user=None)
    pass_time(clock, days=1)
    expire_options()
    options.confirm_option(stay=option, user=None)
    assert [len(rooms_by_night(day(0), day(9), as_of=day(n))) for n in (0, 1)] == [0, 2]


def test_extension_keeps_prices():
    stay = sell(stay_request(room_id=room("101")))
    set_calendar(0, 30, price=Decimal(130))
    assert change(stay, departure=day(6)).price_difference == 130
    assert (prices(stay), rooms_of(stay), Night.objects.count()) == ([100, 100, 130], ["101"] * 3, 3)
    change(stay, discount=Decimal(10))
    assert prices(stay) == [90, 90, 117]


def test_an_imported_stay_can_be_extended_and_discounted(load):
    load([file_row("1", -1, 3, status="in_house", room="101", nightly_rate="80", children=1, board="HB")])
    stay = Stay.objects.get()
    change(stay, departure=day(3))
    assert (prices(stay), stay.children, stay.board) == ([80] * 4, 1, "HB")
    change(stay, discount=Decimal(10))
    change(stay, departure=day(4))
    assert prices(stay) == [80, 72, 72, 72, 72]


def test_another_type_costs_its_price_but_an_upgrade_does_not(clock):
    paying, upgraded = sell(stay_request()), sell(stay_request())
    pass_time(clock, days=1)
    change(paying, room_type_id=room_type("STE").pk)
    change(upgraded, upgrade_type_id=room_type("STE").pk, departure=day(6))
    assert (prices(paying), prices(upgraded), free(3), free(3, "STE")) == ([200, 200], [100] * 3, 10, 0)
    assert rooms_by_night(day(3), day(4), as_of=day(0)) == rooms_by_night(day(3), day(4)) == {day(3): 2}


def test_a_total_that_was_not_seen_is_not_charged():
    with pytest.raises(PriceChanged, match=r"€200\.00"):
        sell(stay_request(), expected_total=Decimal(190))


def test_stale_edit(staff):
    stay = sell(stay_request())
    seen = stay.reservation.version
    change(stay, user=staff["manager"], seen=seen, adults=1)
    with pytest.raises(Stale, match=r"Test manager at \d\d:\d\d: Adults 2 → 1"):
        change(stay, user=staff["front_desk"], seen=seen, departure=day(9))
    stay.refresh_from_db()
    assert (stay.adults, stay.length) == (1, 2)


def test_cancel_and_reinstate_at_the_old_price_if_there_is_room():
    stay = sell(stay_request(kind="STE", room_id=room("201")))
    cancel(stay=stay, user=None)
    assert (free(3, "STE"), rooms_of(stay)) == (2, [])
    set_calendar(0, 30, types=["STE"], price=Decimal(300))
    others = sell(*[stay_request(kind="STE")] * 2)
    with pytest.raises(Refusal, match="sold out"):
        reinstate(stay=stay, user=None)
    cancel(stay=others[0], user=None)
    reinstate(stay=stay, user=None)
    assert (prices(stay), free(3, "STE")) == ([200, 200], 0)


def test_a_no_show_is_released_on_its_day_of_arrival(clock):
    stay = sell(stay_request(1, 3))
    with pytest.raises(Refusal, match="should have arrived"):
        mark_no_show(stay=stay, user=None)
    pass_time(clock, days=2)
    mark_no_show(stay=stay, user=None)
    assert set(stay.nights.values_list("released_on", "release_reason")) == {(day(1), "no_show")}


def test_late_arrival_time_zone(clock):
    Property.objects.update(time_zone="America/Havana")
    # 20:30 on the 7th in Havana is the 8th in UTC.
    clock.now = datetime(2026, 1, 8, 1, 30, tzinfo=UTC)
    pass_time(clock)
    stay = sell(stay_request((Property.current().business_date - day(0)).days, 1), check_in=True)
    pass_time(clock, hours=14)
    see_off(stay=stay, user=None)
    assert [str(night) for night in nights_of(stay)] == ["2026-01-07"]


@pytest.mark.parametrize(("hours", "booked"), [(1, 1), (8, 1), (1, 3)])
def test_walk_in_before_audit(clock, hours, booked):
    # 01:30 in Lisbon, and the business date has not moved on yet.
    clock.now = datetime(2025, 6, 11, 0, 30, tzinfo=UTC)
    pass_time(clock)
    stay = sell(stay_request(0, booked), check_in=True)
    pass_time(clock, hours=hours)
    see_off(stay=stay, user=None)
    assert (nights_of(stay), stay.departure, quote_of(stay).total) == ([day(0)], day(1), 100)


def test_early_departure(clock):
    stay = sell(stay_request(0, 5, room_id=room("101")), check_in=True)
    pass_time(clock, days=3)
    see_off(stay=stay, user=None)
    assert ([free(n) for n in (2, 3, 4)], quote_of(stay).total, state("101")) == ([9, 10, 10], 300, "dirty")
    sell(stay_request(3, 2, room_id=room("101")))


def test_room_move_mid_stay(clock):
    stay = sell(stay_request(0, 5, room_id=room("101")), check_in=True)
    pass_time(clock, days=2)
    set_state(room=Room.objects.get(number="101"), state="clean", user=None)
    change(stay, room_id=room("102"))
    assert (rooms_of(stay), state("101"), stay.room.number) == (["101"] * 2 + ["102"] * 3, "dirty", "102")
    assert (Stay.objects.count(), Night.objects.count(), quote_of(stay).total) == (1, 5, 500)


def test_a_move_to_another_type_leaves_past_nights_alone(clock):
    stay = sell(stay_request(0, 3), check_in=True)
    pass_time(clock, days=1)
    change(stay, room_type_id=room_type("STE").pk, room_id=ANY_ROOM)
    assert (prices(stay), rooms_of(stay), free(0), free(1)) == ([100, 200, 200], ["101", "201", "201"], 9, 10)


def test_check_in_needs_a_vacant_room_and_warns_of_a_dirty_one(clock):
    leaving = sell(stay_request(0, 1, room_id=room("101")), name="Bo", check_in=True)
    coming = sell(stay_request(1, 1, room_id=room("101")))
    with pytest.raises(Refusal, match="The arrival is on Wed 11 Jun"):
        check_in(stay=coming, user=None)
    pass_time(clock, days=1)
    with pytest.raises(Refusal, match="Bo has not checked out"):
        check_in(stay=coming, user=None)
    see_off(stay=leaving, user=None)
    assert sell(stay_request(1, 1), check_in=True).room.number == "102"
    with pytest.raises(Refusal, match="not been cleaned"):
        check_in(stay=coming, user=None)
    check_in(stay=coming, user=None, accept_dirty=True)
    with pytest.raises(Refusal, match="still occupied"):
        undo_check_out(stay=leaving, user=None)
    undo_check_in(stay=coming, user=None)
    undo_check_out(stay=leaving, user=None)
    assert (leaving.status, coming.status) == ("in_house", "confirmed")


def test_day_use_takes_a_room_by_day_and_leaves_the_night_on_sale():
    sell(stay_request(0, 4, "STE"))
    by_day = sell(stay_request(1, 0, "STE", room_id=ANY_ROOM))
    assert (by_day.room is not None, free(1, "STE"), by_day.nights.count()) == (True, 1, 0)
    with pytest.raises(Refusal, match="no room free during"):
        sell(stay_request(1, 0, "STE"))
    change(by_day, departure=day(2))
    assert (prices(by_day), len(rooms_of(by_day)), free(1, "STE")) == ([200], 1, 0)


@pytest.mark.parametrize(
    ("wanted", "field"),
    [
        ({"nights": -1}, "departure"),
        ({"nights": 366}, "departure"),
        ({"arrival": -1}, "arrival"),
        ({"adults": 5}, "adults"),
        ({"adults": 0}, "adults"),
        ({"child_ages": (1, 2, 3)}, "child_ages"),
        ({"board": "HB"}, "board"),
    ],
)
def test_impossible_input_names_its_field(wanted, field):
    with pytest.raises(Refusal) as refusal:
        sell(stay_request(), stay_request(**wanted))
    assert (refusal.value.field, refusal.value.part) == (field, 1)


def test_nothing_is_sold_or_moved_over_a_day_use():
    by_day = sell(stay_request(4, 0, "STE", room_id=room("201")))
    with pytest.raises(Refusal, match="Room 201 is taken on Sat 14 Jun"):
        sell(stay_request(3, 3, "STE", room_id=room("201")))
    before = sell(stay_request(2, 2, "STE", room_id=room("201")))
    with pytest.raises(Refusal, match="Room 201 is taken on Sat 14 Jun"):
        change(before, departure=day(5))
    through = sell(stay_request(3, 3, "STE"))
    assign_rooms(first=day(0), last=day(9), user=None)
    assert set(rooms_of(through)) == {"202"}
    cancel(stay=before, user=None)
    with pytest.raises(Refusal, match="no room free during"):
        sell(stay_request(3, 3, "STE"))
    cancel(stay=by_day, user=None)
    sell(stay_request(4, 0, "STE"))
    with pytest.raises(Refusal, match="no room free during"):
        reinstate(stay=by_day, user=None)


def test_all_rooms_can_be_cancelled_at_once():
    first, _ = sell(stay_request(), stay_request(5))
    cancel(stay=first, user=None, all_rooms=True)
    assert set(Stay.objects.values_list("status", flat=True)) == {"cancelled"}


def test_moving_an_imported_stay_adds_no_tax_to_its_price(load):
    CityTax.objects.create(valid_from=day(-9), amount=2)
    TaxRate.objects.create(kind="lodging", percent=10, is_included=False, valid_from=day(-9))
    load([file_row("1", 3, 3)])
    assert change(Stay.objects.get(), arrival=day(4), departure=day(7)).price_difference == 0
    assert change(Stay.objects.get(), plan_id=stay_request().plan_id).price_difference == 36
