from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from forecasting.history import nights_of_rows
from forecasting.methods.history import History
from forecasting.methods.pickup import _weights
from forecasting.methods.registry import METHODS
from reservations.importing.rows import StayRow, check
from tests.support.files import TODAY, day, stay
from tests.support.histories import weekly_stays


def rows_of(dicts):
    return [
        check(StayRow(0, **{k: v for k, v in row.items() if v != "" and k != "nightly_rate"}))
        for row in dicts
    ]


def history_of(rows, origin=TODAY, rooms=12):
    return History.as_of(nights_of_rows(rows), origin=origin, rooms=rooms, country="PT")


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
        rows.append(check(StayRow(0, "", day(arrival), day(arrival + 2), "", day(arrival - lead), cancelled)))
    books = history_of(rows).books
    for night in range(-21, 23):
        for lead in range(0, 35, 3):
            known = day(min(night - lead, 0))
            held = [
                r for r in rows if r.booked_on <= known and not (r.cancelled_on and r.cancelled_on <= known)
            ]
            assert books[night + 21, lead] == sum(r.arrival <= day(night) < r.departure for r in held)


def test_pickup_and_cancellations_are_learnt(year):
    truth = np.array([8 if day(lead).weekday() in (4, 5) else 3 for lead in range(1, 61)])
    assert np.abs(forecast(history_of(year)).rooms - truth).mean() < 0.3
    assert np.abs(forecast(history_of(year), "books").rooms - truth).mean() > 2


@pytest.mark.parametrize("method", METHODS)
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
    [(0, "no history"), (10, "only 11 past nights"), (100, "less than a year"), (420, "407 past")],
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


def test_a_learner_that_errs_far_more_gets_no_weight():
    assert _weights(np.array([[1.0, 1.0], [1.5, 3.0]])) == pytest.approx(np.array([[0.6, 1], [0.4, 0]]))
