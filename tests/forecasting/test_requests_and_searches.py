from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forecasting.forecast_input import nights_of_rows
from forecasting.methods.booking_history import History
from forecasting.methods.demand_surprises import signals
from forecasting.methods.hotel_facts import HotelFacts, OpenRequest, Searches
from forecasting.methods.past_forecasts import PastForecasts
from forecasting.methods.requests_and_searches import RequestsAndSearches
from reservations.imports.stay_row import StayRow
from tests.support.files import TODAY, day

PAST = 400
NIGHTS = range(-PAST, 30)
LEADS = np.array([1, 2, 3, 5, 7, 10, 14, 40])
# For each night: the guests who ask ten days before it, of whom half will book on the day.
ASKING = dict(zip(NIGHTS, np.random.default_rng(0).integers(0, 9, len(NIGHTS)).tolist(), strict=True))
FIRST_NIGHT = nights_of_rows([StayRow(0, "", day(-PAST), day(1 - PAST), booked_on=day(-PAST))])


def requests_for(asking, nights=NIGHTS):
    return [OpenRequest(day(n), day(n + 1), asking[n], 0.5, day(n - 10), day(n), False) for n in nights]


def searches_for(asking, nights=NIGHTS):
    return [Searches(day(n), day(n + 1), day(n - 10), 3 * asking[n]) for n in nights]


def unrelated(seed):
    return dict(zip(NIGHTS, np.random.default_rng(seed).integers(0, 9, len(NIGHTS)).tolist(), strict=True))


def history_with(origin=TODAY, **facts):
    return History.as_of(FIRST_NIGHT, origin=origin, rooms=20, country="", facts=HotelFacts(**facts))


def past_of(history, asking=ASKING, bias=0):
    """The other members always said 10 rooms, which is right on average."""
    nights = np.arange(history.today + 1)
    sold = [8 + asking[(night - TODAY).days] / 2 for night in history.dates.date[nights]]
    sold += np.random.default_rng(1).normal(bias, 1, len(nights))
    rows = np.repeat(nights, len(LEADS))
    return PastForecasts(rows, np.tile(LEADS, len(nights)), np.full(len(rows), 10.0), sold[rows])


def learnt(history, **how):
    member = RequestsAndSearches(history, past_of(history, **how))
    return member, member.correction(history, *history.ahead(60))


@pytest.fixture(scope="module")
def member():
    return learnt(history_with(requests=requests_for(ASKING), searches=searches_for(ASKING)))[0]


@pytest.mark.parametrize("facts", [{"requests": requests_for(ASKING)}, {"searches": searches_for(ASKING)}])
def test_it_helps_where_they_foretell_bookings(facts):
    member, rooms = learnt(history_with(**facts))
    surprises = np.array([ASKING[n] / 2 - 2 for n in range(1, 8)])
    assert np.abs(surprises - rooms[:7]).mean() < 0.6 * np.abs(surprises).mean()
    near = member.members[0]
    assert near["weight"] >= 0.75
    assert near["error"] < 0.75 * near["error_without"]
    # Nobody asks that early.
    assert not rooms[30:].any()
    assert "count for nights 1–7 days" in str(member.remark)


@pytest.mark.parametrize("seed", range(2, 6))
def test_noise_earns_no_weight_even_if_the_others_are_always_too_low(seed):
    noise = unrelated(seed)
    member, rooms = learnt(history_with(requests=requests_for(noise), searches=searches_for(noise)), bias=3)
    assert [each["weight"] for each in member.members] == [0, 0]
    assert not rooms.any()
    assert member.remark is None


def test_its_weight_falls_once_they_stop_foretelling():
    asking = ASKING | {night: count for night, count in unrelated(2).items() if night > -60}
    member, _ = learnt(history_with(requests=requests_for(asking)))
    assert member.members[0]["weight"] <= 0.25


def test_without_any_it_adds_nothing():
    member, rooms = learnt(history_with())
    assert (member.members, member.remark, rooms.any()) == ([], None, False)


def test_the_time_before_the_record_began_is_not_learnt_from():
    history = history_with(requests=requests_for(ASKING, range(-220, 30)))
    other_past = ASKING | {night: count for night, count in unrelated(2).items() if night < -220}
    rooms = learnt(history)[1]
    assert rooms.any()
    assert np.array_equal(rooms, learnt(history, asking=other_past)[1])


def test_a_short_record_earns_nothing():
    assert not learnt(history_with(requests=requests_for(ASKING, range(-120, 30))))[1].any()


def test_a_record_that_breaks_off_is_no_fall_in_demand(member):
    history = history_with(requests=requests_for(ASKING, range(-PAST, 0)))
    assert not member.correction(history, *history.ahead(60)).any()


def test_more_traffic_for_all_nights_changes_nothing(member):
    usual = history_with(searches=searches_for(ASKING))
    busier = history_with(searches=[each._replace(times=50 * each.times) for each in usual.facts.searches])
    rooms = member.correction(usual, *usual.ahead(60))
    assert rooms.any()
    assert member.correction(busier, *usual.ahead(60)) == pytest.approx(rooms)


def test_a_crawlers_flood_is_not_believed(member):
    history = history_with(searches=[*searches_for(ASKING), Searches(day(5), day(6), TODAY, 100_000)])
    calm = history_with(searches=searches_for(ASKING))
    assert (
        np.abs(member.correction(history, *history.ahead(7)) - member.correction(calm, *calm.ahead(7))).max()
        < 1
    )


def test_a_closed_night_gets_nothing(member):
    history = history_with(requests=requests_for(ASKING | {5: 9}))
    assert member.correction(history, *history.ahead(7))[4] > 0
    closed = replace(history, facts=replace(history.facts, capacity={day(5): 0}))
    assert member.correction(closed, *history.ahead(7))[4] == 0


def test_nothing_after_the_origin_is_read():
    origin = day(-40)
    whole = history_with(origin, requests=requests_for(ASKING), searches=searches_for(ASKING))
    requests = [
        each if each.until <= origin else each._replace(until=each.since + timedelta(30))
        for each in whole.facts.requests
        if each.since <= origin
    ]
    searches = [each for each in whole.facts.searches if each.made_on <= origin]
    rooms = learnt(whole)[1]
    assert rooms.any()
    assert learnt(history_with(origin, requests=requests, searches=searches))[1] == pytest.approx(rooms)


@settings(max_examples=5, deadline=None)
@given(st.integers(-300, -1))
def test_a_past_day_is_seen_as_it_was_on_that_day(offset):
    facts = {"requests": requests_for(ASKING), "searches": searches_for(ASKING)}
    then = history_with(day(offset), **facts)
    rows = then.ahead(60)
    for early, late in zip(signals(then, *rows), signals(history_with(**facts), *rows), strict=True):
        assert np.allclose(early.seen, late.seen)
        assert np.allclose(early.usual, late.usual)
