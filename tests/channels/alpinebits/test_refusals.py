"""What a portal or the format cannot take is left out, and staff are told why."""

from decimal import Decimal

import pytest

from reservations import catalogue
from reservations.models import Board, ChildBand, RatePlan, RoomType, TaxRate
from resort_channels.alpinebits.codes import why_not_allowed
from resort_channels.models import RateMapping
from resort_channels.sending.going_live import go_live
from resort_channels.sending.sender import send_due
from resort_core.models import Property
from tests.support.alpinebits_channel import plan_code
from tests.support.desk import set_calendar
from tests.support.files import day

BY_ROOM = "accept_RatePlan_RoomType_BookingRule"
BY_PLAN = "accept_RatePlan_BookingRule"


def told(channel):
    return "\n".join(line for state in channel.topics.order_by("id") for line in state.refusal_lines)


def start(channel):
    catalogue.changed()
    go_live(channel=channel, user=None)
    send_due(channel)


def sold(portal, plan, code, stays):
    return [bool(portal.price(plan_code(plan), code, day(arrival), nights)) for arrival, nights in stays]


def test_a_portal_without_categories_gets_no_availability(connect, rates):
    portal, channel = connect(lacks=["accept_categories"])
    assert portal.sent("FreeRooms") == []
    assert "Ask it to switch on FreeRooms for categories." in told(channel)


def test_a_portal_without_inventory_gets_no_prices(connect, rates):
    portal, channel = connect(lacks=["Inventory"])
    assert (portal.plans, portal.free("DBL", day(0))) == ({}, 10)
    assert "Ask it to switch on Inventory." in told(channel)


@pytest.mark.parametrize(("version", "plans"), [("2018-10", 0), ("2020-10", 1)])
def test_the_oldest_version_has_only_euros(connect, rates, version, plans):
    Property.objects.update(currency="CHF")
    portal, channel = connect(versions=[version])
    assert (len(portal.plans), "none in CHF" in told(channel), portal.refused) == (plans, not plans, [])


def test_a_plan_is_removed_when_its_tax_comes_on_top(connect, rates):
    portal, channel = connect()
    assert portal.plans
    TaxRate.objects.create(kind="lodging", percent=10, is_included=False, valid_from=day(-1))
    send_due(channel)
    assert portal.plans == {}
    assert "Standard is not sold for Double, Suite: AlpineBits has only prices that include" in told(channel)


def test_a_board_without_a_code_and_two_boards_under_one_code(connect, rates):
    dinner = Board.objects.create(code="D", name="Dinner", price=20, dinner=True)
    portal, channel = connect(is_live=False)
    RateMapping.objects.filter(room__code="STE").update(board=dinner)
    RateMapping.objects.create(room=channel.room_mappings.get(code="DBL"), plan=rates, board=dinner, code="D")
    start(channel)
    assert list(portal.plans) == [plan_code(rates)]
    assert [portal.price(plan_code(rates), code, day(0)) for code in ("DBL", "STE")] == [100, None]
    assert "Suite has another plan or board under the code of Standard" in told(channel)
    assert "Map the plan with another board." in told(channel)


def test_a_night_on_which_a_single_guest_pays_nothing_is_closed(connect, rates):
    RatePlan.objects.update(single_supplement=-30)
    set_calendar(2, 2, price=Decimal(30))
    portal, channel = connect(is_live=False)
    start(channel)
    assert sold(portal, rates, "DBL", [(1, 1), (2, 1), (3, 1)]) == [True, False, True]
    assert "a guest would pay nothing" in told(channel)


def test_without_child_occupancy_a_single_parent_is_not_overcharged(connect, rates):
    RatePlan.objects.update(per_person=True, single_supplement=20)
    ChildBand.objects.create(up_to_age=10, percent=50)
    portal, channel = connect(lacks=["occupancy_children"])
    assert [portal.price(plan_code(rates), "DBL", day(0), 1, adults, (5,)) for adults in (1, 2)] == [
        None,
        250,
    ]
    assert "sold only to parties with two adults or more" in told(channel)
    assert "MaxChildOccupancy" in told(channel)


def test_a_single_room_needs_another_code_in_a_plan_for_two_adults(connect, rates):
    RatePlan.objects.update(per_person=True, single_supplement=20)
    RoomType.objects.filter(code="STE").update(max_guests=1, max_adults=1)
    ChildBand.objects.create(up_to_age=10, percent=50)
    portal, channel = connect(lacks=["occupancy_children"])
    assert "give the plan another code for that room type" in told(channel)
    RateMapping.objects.filter(room__code="STE").update(code="single")
    catalogue.changed()
    send_due(channel)
    assert portal.price("single", "STE", day(0), adults=1) == 200


def test_a_limit_on_adults_that_the_portal_cannot_keep_is_announced(connect, rates):
    RatePlan.objects.update(per_person=True, single_supplement=20)
    RoomType.objects.filter(code="DBL").update(max_guests=2, max_adults=1)
    portal, channel = connect(is_live=False)
    start(channel)
    assert portal.price(plan_code(rates), "DBL", day(0)) == 200
    assert "cannot be told the most adults of Double" in told(channel)


def test_closed_to_arrival_needs_no_arrival_days(connect, rates):
    set_calendar(3, 3, closed_to_arrival=True)
    portal, channel = connect(lacks=["accept_ArrivalDOW"])
    assert sold(portal, rates, "DBL", [(2, 3), (3, 1), (3, 20), (4, 1)]) == [True, False, False, True]
    assert told(channel) == ""


def test_without_departure_days_the_night_before_is_closed(connect, rates):
    set_calendar(3, 3, closed_to_departure=True)
    portal, channel = connect(lacks=["accept_DepartureDOW"])
    assert sold(portal, rates, "DBL", [(1, 1), (1, 2), (3, 1)]) == [True, False, True]
    assert "does not take your restrictions" in told(channel)


def test_without_booking_rules_restricted_nights_are_closed(connect, rates):
    set_calendar(3, 4, min_stay=3)
    portal, channel = connect(lacks=[BY_ROOM, BY_PLAN])
    assert sold(portal, rates, "DBL", [(2, 1), (3, 1), (4, 3), (5, 1)]) == [True, False, False, True]
    assert "Standard is closed for Double on 2 nights" in told(channel)


def test_with_rules_for_whole_plans_the_strictest_holds(connect, rates):
    set_calendar(3, 4, types=["DBL", "STE"], min_stay=2)
    portal, channel = connect(lacks=[BY_ROOM])
    assert (sold(portal, rates, "STE", [(4, 1), (4, 2)]), told(channel)) == ([False, True], "")
    set_calendar(4, 4, min_stay=3)
    send_due(channel)
    assert sold(portal, rates, "STE", [(3, 2), (4, 2), (4, 3)]) == [True, False, True]
    assert "the strictest holds for all" in told(channel)


def test_a_departure_day_that_another_room_type_closes_is_announced(connect, rates):
    set_calendar(3, 3, closed_to_departure=True)
    set_calendar(3, 3, types=["STE"], stop_sell=True)
    portal, channel = connect(lacks=[BY_ROOM])
    assert sold(portal, rates, "STE", [(1, 1), (2, 1)]) == [True, False]
    assert "the strictest holds for all" in told(channel)


@pytest.mark.parametrize(("of", "longest"), [("hotel", 16), ("room", 8), ("plan", 64)])
def test_which_codes_are_allowed(of, longest):
    assert why_not_allowed("ü" * longest, of) is None
    assert f"1 to {longest} characters" in str(why_not_allowed("x" * (longest + 1), of))
    assert all(why_not_allowed(code, of) for code in ("", " A", "A\x00", "A\nB", "\uffff"))


def test_a_code_that_is_too_long_keeps_only_its_room_type_off(connect, rates):
    portal, channel = connect(is_live=False)
    channel.room_mappings.filter(code="STE").update(code="PANORAMASUITE")
    start(channel)
    assert (list(portal.names), portal.refused) == (["DBL"], [])
    assert portal.price(plan_code(rates), "DBL", day(0)) == 100
    assert "“PANORAMASUITE” does not fit AlpineBits" in told(channel)
