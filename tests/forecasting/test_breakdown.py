import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from forecasting.between_runs import live_night
from forecasting.breakdown import Breakdown, PriceFacts
from forecasting.methods.base import Forecast
from forecasting.methods.booking_history import History, nights_frame
from forecasting.models import ForecastNight
from forecasting.rooms_sold import Booked
from tests.support.files import TODAY, day


def booking(night, *, ahead, price=100, kind="DBL", adults=2):
    return (day(night), day(night - ahead), None, price, kind), (day(night), day(night + 1), adults, 0, 0)


def history_of(bookings):
    nights = [(number, *night) for number, (night, _) in enumerate(bookings)]
    stays = [(number, *stay, True, "", "", "", "", "") for number, (_, stay) in enumerate(bookings)]
    return History.as_of(nights_frame(nights, stays), origin=TODAY, rooms=12, country="PT")


def all_kept(bookings):
    history = history_of(bookings)
    return Breakdown(history, np.ones(len(history.nights)))


def flat(rooms):
    return Forecast(*[np.full(30, rooms)] * 3)


def shown(night, booked, time_left=1):
    return live_night(
        night, booked, held={}, capacity=12, time_left=time_left, books_last_year=None, override=None
    )


def test_each_bookings_own_chance_weighs_its_own_price():
    history = history_of([booking(1, ahead=9, price=100), booking(1, ahead=9, price=300)])
    chance = np.where(history.nights.price == 300, 0.2, 1)
    night = Breakdown(history, chance).nights(flat(1.2), PriceFacts())[0]
    assert shown(night, Booked(2, 400)).revenue == pytest.approx(100 + 0.2 * 300)


@given(*[st.floats(0, 1)] * 3, st.integers(1, 12), st.floats(0, 12))
def test_the_books_never_earn_more_than_their_value(keep, value_keep, time_left, rooms, forecast):
    night = ForecastNight(
        date=TODAY, forecast=forecast, low=0, high=12, books=3, keep=keep, value_keep=value_keep, capacity=12
    )
    assert 0 <= shown(night, Booked(rooms, 500), time_left).revenue <= 500 + 1e-6


def test_a_type_that_is_nearly_full_takes_little_of_the_pickup():
    late = [booking(night, ahead=2, kind=kind) for night in range(-400, 1) for kind in ("DBL", "STE") * 2]
    shares = all_kept(late + [booking(20, ahead=30, kind="STE")] * 2).by_type()["STE"]["share"]
    assert shares[19] < 0.1
    assert shares[20] == pytest.approx(0.5, abs=0.01)


def test_in_a_first_year_the_pickup_is_like_those_who_booked_late_in_the_last_weeks():
    early = [booking(night, ahead=60, adults=4) for night in range(-90, 40)]
    late = [booking(night, ahead=2, adults=1) for night in range(-90, 3)]
    assert all_kept(early + late).nights(flat(2), PriceFacts())[20].new_guests < 2
