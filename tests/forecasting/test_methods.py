from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from forecasting.forecast_input import nights_of_rows
from forecasting.methods.backtest_methods import METHODS
from forecasting.methods.blocks import expected_from_blocks
from forecasting.methods.booking_history import History
from forecasting.methods.cancellations import Cancellations
from forecasting.methods.closed_seasons import closed_season
from forecasting.methods.hotel_facts import HeldRoom, HotelFacts, KnownEvent
from forecasting.methods.pickup_prices_and_mix import PickupMix
from reservations.imports.impossible_dates import with_checked_dates
from reservations.imports.stay_row import StayRow
from tests.support.files import TODAY, day, stay
from tests.support.histories import weekly_stays


def rows_of(dicts):
    return [
        with_checked_dates(StayRow(0, **{k: v for k, v in row.items() if v != "" and k != "nightly_rate"}))
        for row in dicts
    ]


def history_of(rows, origin=TODAY, rooms=12, **facts):
    return History.as_of(
        nights_of_rows(rows), origin=origin, rooms=rooms, country="PT", facts=HotelFacts(**facts)
    )


def forecast(history, method="auto", horizon=60):
    return METHODS[method](history).forecast(history, horizon)


@pytest.fixture(scope="module")
def year():
    return rows_of(weekly_stays(420))


def test_forecast_counts_nights():
    assert forecast(history_of(rows_of([stay("1", 2, 3)])), horizon=5).rooms.tolist() == [0, 1, 1, 1, 0]


@given(
    st.lists(st.tuples(st.integers(-20, 20), st.integers(0, 30), st.none() | st.integers(0, 30)), max_size=15)
)
def test_curves_equal_counting_by_hand(bookings):
    rows = [StayRow(0, "first", day(-21), day(-20), booked_on=day(-21))]
    for arrival, lead, kept_for in bookings:
        cancelled = None if kept_for is None else day(arrival - lead + min(kept_for, lead))
        rows.append(
            with_checked_dates(
                StayRow(0, "", day(arrival), day(arrival + 2), "", day(arrival - lead), cancelled)
            )
        )
    books = history_of(rows).books
    for night in range(-21, 23):
        for lead in range(0, 35, 3):
            known = day(min(night - lead, 0))
            held = [
                r for r in rows if r.booked_on <= known and not (r.cancelled_on and r.cancelled_on <= known)
            ]
            assert books[night + 21, lead] == sum(r.arrival <= day(night) < r.departure for r in held)


def one_night_stays(offset, count, lead=10, **more):
    return [StayRow(0, "", day(offset), day(offset + 1), booked_on=day(offset - lead), **more)] * count


def test_pickup_cancellations_an_event_and_a_crisis_are_learnt(year):
    fairs, crisis = (-300, -200, -100, 45), range(-330, -305)
    rows = [row for row in year if (row.arrival - TODAY).days not in crisis]
    rows += [row for first in fairs[:-1] for n in range(3) for row in one_night_stays(first + n, 4)]
    events = [KnownEvent("Fair", day(first), day(first + 2), False) for first in fairs]
    events.append(KnownEvent("Flood", day(crisis[0]), day(crisis[-1]), True))
    history = history_of(rows, rooms=14, events=events, capacity={day(5): 0, day(10): 4})
    found, truth = forecast(history), np.array([8 if day(n).weekday() in (4, 5) else 3 for n in range(1, 61)])
    is_plain = ~np.isin(np.arange(1, 61), (5, 10, 45, 46, 47))
    assert np.abs(found.rooms - truth)[is_plain].mean() < 0.3
    assert np.abs(forecast(history, "books").rooms - truth).mean() > 2
    assert (found.rooms - truth)[44:47].mean() == pytest.approx(4, abs=1.5)
    assert (found.high[4], found.high[9], found.rooms[9]) == (0, 4, 4)


def test_a_house_that_has_doubled_is_not_forecast_at_last_years_level():
    rows = [
        row
        for offset in range(-470, 3)
        for row in one_night_stays(offset, round(20 * 2 ** (offset / 364)), lead=3)
    ]
    forecaster = METHODS["auto"](history := history_of(rows, rooms=40))
    assert forecaster.forecast(history, 90).rooms[30:].mean() == pytest.approx(21, abs=3)


def test_each_booking_has_its_own_chance_and_guests_in_house_stay():
    rows = []
    for offset in range(-300, 10):
        gone = {"status": "cancelled", "cancelled_on": day(offset - 2)} if offset < 0 and offset % 4 else {}
        rows += one_night_stays(offset, 1, segment="Portal", **gone) + one_night_stays(
            offset, 1, segment="Direct"
        )
    rows.append(StayRow(0, "", day(-1), day(9), booked_on=day(-11), segment="Portal"))
    history = history_of(rows)
    chance = Cancellations(history, history.training_nights).chance_today(history)[
        history.night == history.today + 8
    ]
    assert chance == pytest.approx([0.25, 1, 1], abs=0.15)
    assert chance[2] == 1


def test_a_block_counts_by_the_share_that_past_blocks_picked_up():
    past = [HeldRoom(day(-50), day(-120), day(-60), number < 200) for number in range(1000)]
    history = history_of(one_night_stays(-200, 1), held=past + [HeldRoom(day(20), day(-5), None, False)] * 10)
    assert expected_from_blocks(history)[history.ahead(21)][18:] == pytest.approx([0, 2.4, 0], abs=0.05)


def test_a_closed_season_lasts_until_somebody_books_in_it():
    rows = [
        row for offset in range(-400, 1) if not -340 <= offset < -260 for row in one_night_stays(offset, 1)
    ]
    assert np.flatnonzero(closed_season(history_of(rows), 365)).tolist() == list(range(23, 103))
    assert not closed_season(history_of(rows + one_night_stays(60, 1, lead=70)), 365)[55:65].any()


def test_rooms_still_to_sell_resemble_last_years_late_bookers_at_this_years_prices():
    rows = []
    for offset in range(-420, 60):
        rows += one_night_stays(
            offset, 4, lead=100, segment="Early", nightly_rate=Decimal(110 if offset > -30 else 100)
        )
        rows += one_night_stays(offset, 4, lead=2, segment="Late", nightly_rate=Decimal(200))
    history = history_of(rows, rooms=8)
    pickup_mix, is_late = PickupMix(history), (history.nights.segment == "Late").to_numpy()
    assert pickup_mix.per_room(is_late)[20] > 0.9
    assert pickup_mix.price(is_late)[20] == pytest.approx(220, abs=6)


@pytest.mark.parametrize(
    "method", ["auto", "books", "last_year", "last_year_pickup", "recent_pickup", "theta"]
)
def test_forecast_ignores_the_future(year, method):
    origin = day(-30)
    known = [
        replace(row, status="", cancelled_on=None) if row.cancelled_on and row.cancelled_on > origin else row
        for row in year
        if row.booked_on <= origin
    ]
    with_future, without = (forecast(history_of(rows, origin), method) for rows in (year, known))
    assert np.array_equal(with_future.rooms, without.rooms)
    assert np.array_equal(with_future.low, without.low)


@pytest.mark.parametrize(
    ("days", "says"),
    [(0, "no history"), (10, "only 11 past nights"), (100, "less than a year")],
)
def test_first_week_of_business_and_forecast_within_capacity(days, says):
    history = history_of(rows_of(weekly_stays(days)) if days else [], rooms=6)
    forecaster = METHODS["auto"](history)
    result = forecaster.forecast(history, 365)
    assert says in forecaster.basis
    assert np.all(
        (result.low >= 0) & (result.low <= result.rooms) & (result.rooms <= result.high) & (result.high <= 6)
    )
    assert not days or 3 <= result.rooms[60:].mean() <= 6


def test_a_history_without_booking_dates_is_not_counted_twice(year):
    undated = [replace(row, booked_on=None) if row.arrival <= TODAY else row for row in year]
    assert "too few booking dates" in METHODS["auto"](history_of(undated)).basis
    assert forecast(history_of(undated, rooms=50)).rooms.max() <= 10
