"""The mechanism, seen from the stand-in for Channex."""

import sys
from datetime import UTC, datetime, time, timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from reservations import catalogue
from reservations.models import Closure, RatePlan, RoomType
from resort.workflows.cancellation import cancel
from resort.workflows.health import problems
from resort_channels.channex.adapter import Channex
from resort_channels.models import Channel, Exchange
from resort_channels.sending.comparison import next_comparison
from resort_channels.sending.doubts import doubt_nights
from resort_channels.sending.going_live import (
    compare_all_at_once,
    end_selling,
    go_live,
    pause,
    resend,
    resume,
)
from resort_channels.sending.sender import due_sendings, send_due
from resort_channels.sending.status import troubles
from resort_core.models import Property
from tests.support.channex import plan_id, room_id
from tests.support.desk import pass_time, sell, set_calendar, stay_request
from tests.support.fake_channex import LOSE
from tests.support.files import day


def free(channex, night):
    return channex.availability[room_id()][day(night)]


def price(channex, night):
    return channex.held(plan_id(), day(night))["rates"][2]


def wait(clock, channel, seconds):
    """With the worker's tick every ten seconds."""
    for _ in range(seconds // 10):
        clock.now += timedelta(seconds=10)
        if due_sendings():
            send_due(channel)


def set_up(channel, **values):
    Channel.objects.update(setup_stamp=Channel.objects.get().setup_stamp + 1, **values)
    send_due(channel)


def health():
    return str(problems(Property.current()).get("channels", ""))


def test_a_sale_sends_its_nights_as_one_range_and_then_nothing_is_due(live, channex):
    channex.calls.clear()
    sell(stay_request(3, 4))
    assert len(due_sendings()) == 1
    send_due(live)

    [[row]] = channex.sent("availability")
    assert (row["date_from"], row["date_to"], row["availability"]) == (str(day(3)), str(day(6)), 9)
    assert len(channex.calls) == 1
    assert due_sendings() == []


def test_a_sale_makes_the_same_queries_with_and_without_a_live_channel(live):
    def queries():
        with CaptureQueriesContext(connection) as made:
            sell(stay_request())
        return len(made)

    sell(stay_request())
    with_channel = queries()
    Channel.objects.all().delete()
    assert queries() == with_channel


def test_an_option_that_runs_out_frees_its_room_without_any_write(live, channex, clock):
    sell(stay_request(3), option_until=clock.now + timedelta(seconds=25))
    wait(clock, live, 20)
    assert free(channex, 3) == 9
    wait(clock, live, 10)
    assert free(channex, 3) == 10


def test_a_lost_answer_is_made_good_even_if_the_sale_is_undone(live, channex, clock):
    stay = sell(stay_request(3))
    channex.spoil(LOSE)
    send_due(live)
    assert free(channex, 3) == 9
    cancel(stay=stay, user=None)
    wait(clock, live, 60)
    assert free(channex, 3) == 10


@pytest.mark.parametrize("cause", ["doubt", "resend"])
def test_a_worker_that_dies_in_a_sending_that_no_change_caused_comes_back(live, channex, monkeypatch, cause):
    channex.availability[room_id()][day(3)] = 9
    if cause == "doubt":
        doubt_nights(live, room_id(), day(3), day(4))
    else:
        live.topics.update(resends_asked=1)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Channex, "send", lambda *_: sys.exit())
        send_due(live)
    send_due(live)
    assert free(channex, 3) == 10


def test_a_handshake_that_keeps_failing_does_not_stop_the_sending(live, channex, clock):
    channex.spoil(500, path="/availability", times=2)
    channex.spoil(500, path="/room_types", times=99)
    sell(stay_request(3))
    wait(clock, live, 200)
    assert free(channex, 3) == 9


def test_the_hour_that_comes_twice_brings_no_comparison_at_every_tick(hotel, clock):
    hotel.time_zone = "Europe/Rome"
    hotel.cut_off = time(2, 30)
    # The second 02:10 of that night.
    clock.now = datetime(2027, 10, 31, 1, 10, tzinfo=UTC)
    assert next_comparison(hotel) > clock.now


def test_rooms_held_back_a_markup_and_fewer_days(live, channex):
    live.room_mappings.update(held_back=3)
    set_up(live, markup=Decimal("12.5"))
    assert (free(channex, 3), price(channex, 3)) == (7, Decimal("112.50"))
    assert channex.availability[room_id("STE")][day(3)] == 0

    set_up(live, days_ahead=20)
    assert [free(channex, night) for night in (19, 20, 29)] == [7, 0, 0]
    assert channex.held(plan_id(), day(29))["stop_sell"]


def test_the_overbooking_limit_is_sold_but_opens_no_closed_night(live, channex):
    RoomType.objects.update(overbooking_limit=1)
    Closure.objects.create(first_night=day(4), last_night=day(4), reason="Works")
    set_calendar(5, 5, plan=None, stop_sell=True)
    send_due(live)
    assert [free(channex, night) for night in (3, 4, 5)] == [11, 0, 0]


def test_a_plan_that_goes_off_sale_is_stopped(live, channex):
    RatePlan.objects.update(is_active=False)
    catalogue.changed()
    send_due(live)
    assert channex.held(plan_id(), day(3))["stop_sell"]


def test_a_failing_portal_is_called_ever_more_rarely_and_fails_health_after_ten_minutes(live, channex, clock):
    channex.is_down = True
    channex.calls.clear()
    sell(stay_request(3))
    send_due(live)
    wait(clock, live, 590)
    assert health() == ""
    wait(clock, live, 10)
    assert "Channex has been behind since" in health()
    waits = [
        (later.at - call.at).seconds for call, later in zip(channex.calls, channex.calls[1:], strict=False)
    ]
    assert waits == [60, 60, 60, 60, 80, 160]

    channex.is_down = False
    wait(clock, live, 300)
    assert (free(channex, 3), health()) == (9, "")


def test_a_fault_inside_resort_is_shown_and_fails_health(live, clock, monkeypatch):
    monkeypatch.setattr(Channex, "wanted", lambda *_: 1 / 0)
    sell(stay_request(3))
    wait(clock, live, 610)
    assert "inside Resort" in live.topics.get(topic="availability").error
    assert health()


def test_the_rate_limit_is_kept_however_often_the_worker_is_woken(live, channex, clock):
    for number in range(15):
        sell(stay_request(number, 1))
        send_due(live)
    assert free(channex, 14) == 10
    wait(clock, live, 70)
    assert free(channex, 14) == 9
    assert {call.status for call in channex.calls} == {200}


def test_a_paused_channel_shows_its_backlog_and_gets_it_on_resuming(live, channex, clock):
    pause(channel=live, user=None)
    channex.calls.clear()
    sell(stay_request(3, 2))
    wait(clock, live, 610)
    assert (channex.calls, live.topics.get(topic="availability").backlog) == ([], 2)
    assert "is paused" in health()
    resume(channel=live, user=None)
    send_due(live)
    assert (free(channex, 3), health()) == (9, "")


def test_a_rejected_night_is_left_alone_for_a_while_and_then_tried_again(live, channex, clock):
    channex.rejected_dates.add(day(3))
    set_calendar(3, 3, price=Decimal(90))
    wait(clock, live, 290)
    assert len(channex.sent("restrictions")) == 2
    assert "rejected" in str(troubles()[0].words)

    channex.rejected_dates.clear()
    wait(clock, live, 30)
    assert (price(channex, 3), troubles()) == (90, [])


@pytest.mark.parametrize("cause", ["night", "restore", "resend"])
def test_a_comparison_mends_drift_and_sends_nothing_else(live, channex, clock, cause):
    channex.availability[room_id()][day(5)] = 3
    channex.restrictions[plan_id()][day(6)]["rates"][4] = Decimal(1)
    channex.calls.clear()
    if cause == "night":
        pass_time(clock, days=1)
    elif cause == "restore":
        compare_all_at_once()
    else:
        resend(channel=live, user=None)
    send_due(live)

    assert free(channex, 5) == 10
    assert channex.held(plan_id(), day(6))["rates"][4] == 100
    assert sorted(Exchange.objects.filter(outcome="compared").values_list("cells", flat=True)) == [1, 1]
    [rows] = channex.sent("availability")
    # The night that has come into the days on sale is new.
    assert {row["date"] for row in rows} - {str(day(30))} == {str(day(5))}


def test_a_comparison_that_keeps_failing_holds_up_no_sale(live, channex, clock):
    channex.spoil(500, path="/room_types", times=99)
    compare_all_at_once()
    wait(clock, live, 150)
    sell(stay_request(3))
    wait(clock, live, 10)
    assert free(channex, 3) == 9


def test_doubted_nights_are_sent_although_the_count_is_the_same(live, channex):
    channex.availability[room_id()][day(3)] = 9
    doubt_nights(live, room_id(), day(3), day(4))
    send_due(live)
    assert (free(channex, 3), due_sendings()) == (10, [])


def test_ending_closes_everything_and_going_live_again_opens_it(live, channex):
    end_selling(channel=live, user=None)
    send_due(live)
    assert set(channex.availability[room_id()].values()) == {0}
    assert channex.held(plan_id(), day(3))["stop_sell"]
    assert (due_sendings(), troubles()) == ([], [])

    go_live(channel=live, user=None)
    send_due(live)
    assert free(channex, 3) == 10
    assert not channex.held(plan_id(), day(3))["stop_sell"]
