from datetime import timedelta
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest

from forecasting.methods.blend import weight_of_own_learner
from forecasting.methods.booking_history import History, nights_frame
from forecasting.methods.events_and_crises import Effects
from forecasting.methods.hotel_facts import HotelFacts, KnownEvent
from forecasting.methods.intervals import Record, calibrated, conformal_factors, recent_lean
from forecasting.methods.occupancy_forecast import OccupancyForecaster
from forecasting.methods.past_forecasts import PAST_LEADS, PastForecasts
from forecasting.methods.school_holidays import share_on_holiday
from tests.support.files import TODAY, day


def history_of(demand, rooms, *, days=450, mean_lead=12, undated=(), country="", **facts):
    """One-night stays of a simulated hotel. `demand` gives the rooms wanted for a day's offset."""
    random = np.random.default_rng(0)
    nights, stays = [], []
    for offset in range(-days, 120):
        for lead in random.exponential(mean_lead, min(random.poisson(demand(offset)), rooms)):
            night, is_dated = day(offset), offset not in undated
            nights.append((len(stays), night, night - timedelta(int(lead) * is_dated), None, 100, "A"))
            stays.append((len(stays), night, day(offset + 1), 2, 0, 0, is_dated, "", "", "", "", False))
    frame = nights_frame(nights, stays)
    return History.as_of(frame, origin=TODAY, rooms=rooms, country=country, facts=HotelFacts(**facts))


def forecast(history, horizon=60):
    return OccupancyForecaster(history).forecast(history, horizon)


@pytest.mark.parametrize(("before", "since"), [(20, 45), (45, 20)])
def test_a_shift_in_demand_is_followed_within_weeks(before, since):
    found = forecast(history_of(lambda offset: since if offset > -35 else before, 70))
    assert found.rooms[20:].mean() == pytest.approx(since, rel=0.15)


def test_where_nobody_cancels_the_forecast_is_never_below_the_books():
    history = history_of(lambda offset: 10 if offset < 3 else 40, 50, days=200, mean_lead=100)
    assert np.all(forecast(history).rooms >= history.books[history.ahead(60)] - 0.1)


def test_a_shorter_forecast_is_the_beginning_of_a_longer_one():
    history = history_of(lambda offset: 8, 14, days=120)
    forecaster = OccupancyForecaster(history)
    short, long = forecaster.forecast(history, 10), forecaster.forecast(history, 100)
    for figures in ("rooms", "low", "high"):
        assert getattr(short, figures) == pytest.approx(getattr(long, figures)[:10], abs=1e-3)


@pytest.mark.parametrize(("rooms", "wanted"), [(2, 1), (900, 500)])
def test_the_smallest_and_the_largest_hotels_get_a_sound_forecast(rooms, wanted):
    found = forecast(history_of(lambda offset: wanted, rooms, days=70))
    assert found.rooms[7:28].mean() == pytest.approx(wanted, rel=0.1, abs=0.5)
    assert np.all((found.low >= 0) & (found.low <= found.rooms) & (found.high >= found.rooms))
    assert found.high.max() <= rooms


@pytest.mark.parametrize(
    "facts",
    [
        {"capacity": {day(offset): 0 for offset in range(-60, 10)}},
        {"events": [KnownEvent("Flood", day(-60), day(9), True)]},
    ],
)
def test_a_hotel_that_reopens_is_not_forecast_by_its_closed_weeks(facts):
    found = forecast(history_of(lambda offset: 0 if -60 <= offset < 10 else 15, 30, days=200, **facts))
    assert found.rooms[20:].mean() == pytest.approx(15, abs=3)


def test_years_without_booking_dates_still_tell_the_season():
    def demand(offset):
        return 40 if 50 <= offset % 364 < 140 else 15

    found = forecast(history_of(demand, 50, days=800, mean_lead=5, undated=range(-800, -70)), horizon=110)
    assert found.rooms[70:].mean() > found.rooms[10:35].mean() + 10


def test_recent_nights_without_booking_dates_do_not_pass_for_late_pickup():
    found = forecast(history_of(lambda offset: 30, 60, days=600, mean_lead=25, undated=range(-300, 1)), 90)
    assert found.rooms[30:].mean() == pytest.approx(30, abs=2.5)


@pytest.mark.parametrize(("is_crisis", "left"), [(False, 30), (True, 15)])
def test_an_empty_night_counts_against_a_crisis_but_not_against_an_event(is_crisis, left):
    events = [KnownEvent("Easter", day(offset), day(offset), is_crisis) for offset in (-20, 10)]
    history = history_of(lambda offset: 3, 40, days=40, events=events)
    past = PastForecasts(np.array([history.today - 20]), np.array([10]), np.array([0.3]), np.zeros(1))
    assert Effects(history, past).on(history, *history.ahead(10), np.full(10, 30.0))[-1] == left


def test_an_event_is_not_blamed_for_the_first_low_season():
    def demand(offset):
        return 15 if 60 <= offset % 364 < 180 else 40

    events = [KnownEvent("Fair", day(first), day(first + 3), False) for first in (80 - 364, 80)]
    with_it, without = (history_of(demand, 50, days=440, events=each) for each in (events, []))
    assert forecast(with_it, 90).rooms[79:83] == pytest.approx(forecast(without, 90).rooms[79:83], abs=4)


def test_a_closure_that_nobody_entered_does_not_blow_up_the_interval():
    found = forecast(history_of(lambda offset: 25 * (not -220 <= offset < -100), 50, days=900), 100)
    assert (found.high - found.low)[70:].mean() < 20


def test_school_holidays_are_forecast_before_the_books_show_them():
    days = pd.date_range(day(-800), day(365))
    on_holiday = dict(zip(range(-800, 366), share_on_holiday({"DE": 1}, days), strict=True))
    history = history_of(lambda offset: 15 + 25 * on_holiday[offset], 60, days=800, mean_lead=4, country="DE")
    wanted = [15 + 25 * on_holiday[offset] for offset in range(1, 366)]
    with_them = np.abs(forecast(history, 365).rooms - wanted).mean()
    with patch(
        "forecasting.methods.weighted_books.school_holidays", lambda history: np.zeros(history.length)
    ):
        assert with_them < 0.9 * np.abs(forecast(history, 365).rooms - wanted).mean()


def record_of(spread, *, lean=0.0, nights=600, closed=0):
    """The interval is right for errors with a spread of 10."""
    age, lead = np.repeat(np.arange(nights), len(PAST_LEADS)), np.tile(PAST_LEADS, nights)
    sold = (100 + lean + spread(lead) * np.random.default_rng(0).normal(size=len(age))).round()
    is_open = age % 100 >= closed
    return Record(age, lead, *(is_open * figure for figure in (87.2, 100, 112.8, sold)))


def test_the_interval_is_calibrated_for_each_lead():
    record = record_of(lambda lead: np.where(lead < 20, 6, 18), nights=1100)
    factors = dict(zip(PAST_LEADS, conformal_factors(record), strict=True))
    assert factors[2] == pytest.approx(0.6, abs=0.08)
    assert factors[120] == pytest.approx(1.7, abs=0.2)


def test_a_closed_season_has_no_say_in_the_interval():
    record = record_of(lambda lead: 15, closed=60)
    open_nights = record.only(record.median > 0)
    assert conformal_factors(record) == pytest.approx(conformal_factors(open_nights))


def test_a_few_nights_move_the_interval_little():
    assert conformal_factors(record_of(lambda lead: 30, nights=3)) == pytest.approx(1.1, abs=0.1)


def test_the_interval_widens_to_the_side_of_the_latest_errors():
    assert recent_lean(record_of(lambda lead: 10, nights=42)) == pytest.approx(0, abs=0.15)
    lean = recent_lean(record_of(lambda lead: 10, nights=42, lean=-25))
    network = np.array([[90.0], [100], [110]])
    low, high = calibrated(network, network[1], np.array([30]), np.ones(len(PAST_LEADS)), lean)
    assert low < 88
    assert high == 110


def test_an_own_learner_loses_its_weight_where_it_stands_far_from_the_network():
    network = np.array([40.0, 50, 60])[:, None].repeat(200, axis=1)
    weight = weight_of_own_learner(network, np.where(np.arange(200) < 100, 51, 30))
    assert weight[:100] == pytest.approx(0.35, abs=0.01)
    assert weight[160:].max() < 0.01
