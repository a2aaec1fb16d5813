from datetime import timedelta
from decimal import Decimal

import pytest
from lxml import etree

from reservations.models import Board, RatePlan, Translation
from resort_channels.adapters import shake_hands
from resort_channels.models import Channel, Exchange, RateMapping
from resort_channels.sending import going_live
from resort_channels.sending.sender import due_sendings, send_due
from resort_channels.sending.status import topic_states, troubles
from tests.support.alpinebits_channel import plan_code
from tests.support.desk import room_type, sell, set_calendar, stay_request
from tests.support.fake_alpinebits import VERSIONS
from tests.support.files import day

pytestmark = pytest.mark.usefixtures("rates")


def calls_of(portal, channel):
    """Those of one more tick."""
    portal.calls.clear()
    send_due(channel)
    return [call.action for call in portal.calls]


def is_complete_set(message):
    return b"CompleteSet" in message


def remap(channel):
    channel.setup_stamp = Channel.objects.get(pk=channel.pk).setup_stamp + 1
    channel.save(update_fields=["setup_stamp"])


def backlog(channel):
    return sum(channel.topics.values_list("backlog", flat=True))


@pytest.mark.parametrize("version", VERSIONS)
def test_every_message_is_valid_in_the_agreed_version(connect, rates, version):
    set_calendar(2, 3, min_stay=2, max_stay=5)
    set_calendar(6, 6, closed_to_arrival=True, closed_to_departure=True)
    portal, channel = connect(versions=[version])
    assert [call.action for call in portal.calls] == ["Handshaking", "Inventory", "FreeRooms", "RatePlans"]
    assert portal.names == {"DBL": "Double", "STE": "Suite"}
    assert portal.room_numbers["STE"] == ["201", "202"]
    assert [portal.free("DBL", day(offset)) for offset in (-1, 0, 29, 30)] == [0, 10, 10, 0]
    assert [portal.price(plan_code(rates), "DBL", day(2), nights) for nights in (1, 2, 6)] == [
        None,
        200,
        None,
    ]

    sell(stay_request(kind="STE"), stay_request(kind="STE"))
    assert calls_of(portal, channel) == ["FreeRooms"]
    assert [portal.free("STE", day(offset)) for offset in (2, 3, 4, 5)] == [2, 0, 0, 2]
    assert len(etree.fromstring(portal.calls[0].message).findall(".//{*}StatusApplicationControl")) == 1

    going_live.end_selling(channel=channel, user=None)
    assert calls_of(portal, channel) == ["FreeRooms", "RatePlans"]
    assert (any(portal.counts.values()), portal.plans, list(portal.names)) == (False, {}, ["DBL", "STE"])
    assert portal.refused == []


@pytest.mark.parametrize(
    ("lacks", "complete"),
    [([], [True, False]), (["accept_deltas"], [True, True]), (["accept_complete_set"], [False, False])],
)
def test_free_rooms_go_as_deltas_or_complete_sets_as_agreed(connect, lacks, complete):
    portal, channel = connect(lacks=lacks)
    sell(stay_request())
    send_due(channel)
    assert [is_complete_set(message) for message in portal.sent("FreeRooms")] == complete
    assert [portal.free(code, day(3)) for code in ("DBL", "STE")] == [9, 2]


@pytest.mark.parametrize(
    "lacks", [[], ["accept_complete_set"], ["accept_complete_set", "Inventory"], ["Inventory"]]
)
def test_a_room_type_that_is_taken_off_is_closed(connect, rates, lacks):
    portal, channel = connect(lacks=lacks)
    for code in ("STE", "DBL"):
        assert portal.free(code, day(3))
        channel.room_mappings.filter(code=code).delete()
        remap(channel)
        send_due(channel)
        assert (portal.free(code, day(3)), portal.price(plan_code(rates), code, day(3))) == (0, None)
    assert (portal.refused, backlog(channel)) == ([], 0)
    # The last one is only closed, because an empty Inventory deletes whatever the portal has.
    assert list(portal.names) == ([] if "Inventory" in lacks else ["DBL"])


def test_no_more_rooms_are_free_than_there_are(connect):
    suite = room_type("STE")
    suite.overbooking_limit = 1
    suite.save()
    sell(stay_request(kind="STE"), stay_request(kind="STE"))
    portal, _ = connect()
    assert [portal.free("STE", day(offset)) for offset in (2, 3)] == [2, 1]


def test_a_price_sends_only_its_plan(connect, rates):
    other = RatePlan.objects.create(name="Other")
    set_calendar(0, 9, plan=other, price=Decimal(90))
    portal, channel = connect()
    set_calendar(4, 4, plan=other, price=Decimal(95))
    assert calls_of(portal, channel) == ["RatePlans"]
    assert portal.price(plan_code(other), "DBL", day(3), 2) == 185

    # The last nights lose their price, and get it back.
    for price, total in ((0, None), (90, 180)):
        set_calendar(8, 9, plan=other, price=Decimal(price))
        assert calls_of(portal, channel) == ["RatePlans"]
        assert portal.price(plan_code(other), "DBL", day(8), 2) == total

    set_calendar(0, 9, plan=other, stop_sell=True)
    assert calls_of(portal, channel) == ["RatePlans"]
    assert list(portal.plans) == [plan_code(rates)]


def test_a_new_day_sends_only_the_plans_that_have_a_price_for_it(connect, rates, clock):
    summer = RatePlan.objects.create(name="Summer")
    set_calendar(0, 9, plan=summer, price=Decimal(90))
    portal, channel = connect()
    # After midnight, and before the nightly sending.
    clock.now += timedelta(hours=14)
    assert calls_of(portal, channel) == ["FreeRooms", "RatePlans"]
    assert not is_complete_set(portal.calls[0].message)
    assert portal.price(plan_code(rates), "DBL", day(30)) == 100


def test_a_removal_whose_answer_was_lost_is_not_held_against_the_channel(connect, clock):
    portal, channel = connect(lacks=["FreeRooms"])
    set_calendar(0, 30, types=["DBL", "STE"], stop_sell=True)
    portal.answers_to_lose = 1
    send_due(channel)
    assert (portal.plans, bool(backlog(channel))) == ({}, True)
    clock.now += timedelta(minutes=1)
    assert calls_of(portal, channel) == ["RatePlans"]
    assert backlog(channel) == 0


@pytest.mark.parametrize(
    ("answer", "outcome", "remark"),
    [
        ('<Success/><Warnings><Warning Type="11">Old data</Warning></Warnings>', "taken", "Old data"),
        ('<Success/><Warnings><Warning Type="3">Too far</Warning></Warnings>', "rejected", "Too far"),
        ('<Success/><Warnings><Warning Type="3"/></Warnings>', "rejected", "without words"),
        ('<Errors><Error Type="13" Code="404">Bad dates</Error></Errors>', "rejected", "Bad dates"),
        ("", "failed", "neither a success nor an error"),
        ("<broken", "failed", "no well-formed XML"),
    ],
)
def test_rejected_row_is_seen(connect, answer, outcome, remark):
    portal, channel = connect()
    portal.next_answer["FreeRooms"] = answer
    sell(stay_request())
    send_due(channel)
    last = Exchange.objects.latest("id")
    assert last.outcome == outcome
    assert remark in last.remark
    assert backlog(channel) == (0 if outcome == "taken" else 2)


@pytest.mark.parametrize(
    ("status", "action"),
    [
        ("INVENTORY", "Inventory"),
        ("FREEROOMS", "FreeRooms"),
        ("RATEPLANS", "RatePlans"),
        ("HANDSHAKE", "Handshaking"),
    ],
)
def test_a_portal_gets_what_it_asks_for(connect, status, action):
    portal, channel = connect()
    wish = f'<Warning Type="11" Status="ALPINEBITS_SEND_{status}"/>'
    portal.next_answer["FreeRooms"] = f"<Success/><Warnings>{wish}</Warnings>"
    sell(stay_request())
    assert calls_of(portal, channel) + calls_of(portal, channel) == ["FreeRooms", action]


def test_names_and_codes_stay_text(connect, rates):
    name = '<BookingRules/> & "Süd" <DatedRates/>'
    RatePlan.objects.filter(pk=rates.pk).update(name=name)
    suite = room_type("STE")
    suite.name = f"{name}\x0b"
    suite.save()
    set_calendar(3, 3, types=["STE"], min_stay=2)
    portal, channel = connect(is_live=False)
    channel.room_mappings.filter(code="STE").update(code="<&'\"{ü}")
    going_live.go_live(channel=channel, user=None)
    send_due(channel)
    assert portal.names["<&'\"{ü}"] == name
    assert portal.plans[plan_code(rates)].findtext(".//{*}Text") == name
    assert [portal.price(plan_code(rates), "<&'\"{ü}", day(3), nights) for nights in (1, 2)] == [None, 400]


def test_the_hotels_translations_go_along(connect, rates):
    portal, channel = connect()
    Translation.objects.create(original="Double", language="de", text="Doppelzimmer")
    Translation.objects.create(original="Standard", language="it", text="Tariffa base")
    assert calls_of(portal, channel) == ["Inventory", "RatePlans"]
    assert portal.names == {"DBL": "Doppelzimmer", "STE": "Suite"}
    titles = {text.get("Language"): text.text for text in portal.plans[plan_code(rates)].iter("{*}Text")}
    assert titles == {"de": "Standard", "it": "Tariffa base", "en": "Standard"}


def test_a_plan_that_is_sold_with_another_board_is_named_in_each_language(connect, rates):
    portal, channel = connect()
    Board.objects.filter(code="HB").update(is_active=True, price=30)
    RateMapping.objects.update(board=Board.objects.get(code="HB"))
    Translation.objects.create(original="Standard", language="it", text="Tariffa base")
    send_due(channel)
    titles = {text.get("Language"): text.text for text in portal.plans[plan_code(rates)].iter("{*}Text")}
    assert (titles["de"], titles["it"]) == ("Standard, Halbpension", "Tariffa base, Mezza pensione")


def test_prices_that_wait_for_rejected_room_types_show_as_backlog_and_keep_no_worker_busy(connect, clock):
    portal, channel = connect(is_live=False)
    portal.next_answer["Inventory"] = '<Errors><Error Type="13">Not now</Error></Errors>'
    going_live.go_live(channel=channel, user=None)
    assert "RatePlans" not in calls_of(portal, channel)
    assert channel.topics.get(topic="rates").backlog
    assert due_sendings() == []

    clock.now += timedelta(minutes=5)
    assert "RatePlans" in calls_of(portal, channel)
    assert backlog(channel) == 0


def test_prices_whose_lane_came_too_early_need_not_wait_for_a_tick(connect, monkeypatch):
    portal, channel = connect(is_live=False)
    going_live.go_live(channel=channel, user=None)
    woken = []
    monkeypatch.setattr("resort_channels.sending.sender.wake_worker", woken.append)
    for lane in reversed(due_sendings()):
        lane()
    assert portal.sent("RatePlans") == []
    assert calls_of(portal, channel) == ["RatePlans"]
    assert woken == ["exchange_with_channels"]


def test_staff_are_told_when_a_portal_stops_taking_prices(connect):
    portal, channel = connect()
    portal.lacks.add("RatePlans")
    shake_hands(channel)
    send_due(channel)
    set_calendar(2, 3, price=Decimal(90))
    send_due(channel)
    assert troubles()
    assert "has stopped taking prices" in topic_states(channel).get(topic="rates").refusal_lines[0]

    going_live.resend(channel=channel, user=None)
    send_due(channel)
    assert (troubles(), due_sendings()) == ([], [])
