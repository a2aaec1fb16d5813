import numpy as np

from forecasting.forecast_input import nights_of_rows, stored_history
from forecasting.forecast_run import publish_forecast
from forecasting.methods.backtest import backtest
from forecasting.outlook import current_outlook
from resort_core.models import Property
from tests.forecasting.test_methods import rows_of
from tests.support.desk import change, pass_time, sell, stay_request
from tests.support.files import TODAY, day, stay
from tests.support.histories import weekly_stays


def test_the_nightly_forecast_is_the_backtests(load):
    rows = [row for row in weekly_stays(120) if TODAY not in (row["booked_on"], row["cancelled_on"])]
    load(rows)
    stored = list(publish_forecast().nights.order_by("date"))
    nights = nights_of_rows(rows_of(rows))
    [expected] = backtest(nights, method="auto", origins=[day(-1)], horizon=365, rooms=12, country="PT")
    assert [night.date for night in stored] == [day(n) for n in range(365)]
    assert np.allclose([(n.forecast, n.low, n.high) for n in stored], expected[["forecast", "low", "high"]])


def test_a_run_by_day_sees_todays_bookings(load):
    load([stay("1", 3, 1, booked_on=TODAY)])
    assert publish_forecast().nights.get(date=day(3)).forecast == 1


def test_the_outlook_has_the_books_now_and_last_years_weekday(load):
    load([stay("last year", -362, 1), stay("coming", 1, 1)])
    publish_forecast()
    load([stay("since", 1, 1)])
    nights = current_outlook(Property.current()).nights[:4]
    assert [night.books for night in nights] == [0, 2, 0, 0]
    assert [night.published.last_year for night in nights] == [None, None, 1, 0]


def test_a_change_of_type_is_neither_a_cancellation_nor_a_new_booking(rates, clock):
    booked = sell(stay_request(20, 1))
    pass_time(clock, days=5)
    change(booked, room_type_id=stay_request(kind="STE").room_type_id)
    pass_time(clock, days=2)
    [night] = stored_history(Property.current()).nights.itertuples()
    assert (night.booked_on.date(), night.price, str(night.released_on)) == (TODAY, 200, "NaT")
