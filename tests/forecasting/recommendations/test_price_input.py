"""From the database of a small known hotel to what the recommender is told."""

from datetime import timedelta
from decimal import Decimal

import numpy as np
import pytest

from forecasting.forecast_run import publish_forecast
from forecasting.methods.prices.sales_record import NO_ARRIVAL, NOT_RELEASED, STOPPED, UNKNOWN_DAY
from forecasting.models import ForecastNight
from forecasting.overrides import override_forecast
from forecasting.recommendations.price_input.sales_record import stored_sales
from inquiries.lost_demand import lost_requests
from inquiries.models import Inquiry
from online.models import SiteSearch
from online.models.bookings import CHANNEL
from reservations.catalogue import catalogue_of
from reservations.models import ChildBand, Closure, RateChange, RateDay, Reservation
from resort.workflows.cancellation import cancel
from resort_core.models import Property
from tests.support.desk import (
    change,
    hold_block,
    pass_time,
    room_type,
    sell,
    set_calendar,
    standard_plan,
    stay_request,
)
from tests.support.files import TODAY, day, stay

ZERO = TODAY.toordinal()


def sales():
    hotel = Property.current()
    return stored_sales(hotel, standard_plan(), catalogue_of(hotel).sellable_types, lost_requests(hotel))


def entries(table, *names):
    """With days counted from the clock's first day."""
    columns = [getattr(table, name).tolist() for name in names]
    return [tuple(v - ZERO if abs(v - ZERO) < 2000 else v for v in row) for row in zip(*columns, strict=True)]


def test_a_stay_counts_once_with_its_days_and_an_option_not_at_all(rates, load, clock):
    load(
        [
            stay("past", -9, 3, room_type_given="STE"),
            stay("undated", -5, 1, booked_on=""),
            stay("contract", 40, 1, customer_type="Contract", status="cancelled", cancelled_on=day(-4)),
        ]
    )
    moved, cancelled = sell(stay_request(20, 2)), sell(stay_request(30, 1, "STE"))
    sell(stay_request(20, 2), reservation=Reservation(block=hold_block(3)))
    sell(stay_request(25, 1), option_until=clock.now + timedelta(9))
    pass_time(clock, days=2)
    change(moved, arrival=day(22), departure=day(26))
    cancel(stay=cancelled, user=None)
    names = ("arrival", "nights", "room_type", "booked_on", "released_on", "is_contracted")
    assert entries(sales().stays, *names) == [
        (-9, 3, 1, -39, NOT_RELEASED, False),
        (-5, 1, 0, UNKNOWN_DAY, NOT_RELEASED, False),
        (40, 1, 0, -30, -4, True),
        (22, 4, 0, 0, NOT_RELEASED, False),
        (30, 1, 1, 0, 2, False),
        (20, 2, 0, 0, NOT_RELEASED, True),
    ]


def test_the_calendar_begins_with_the_history_and_counts_rooms_as_sales_do(rates, load, clock):
    load([stay("past", -9, 1)])
    sell(stay_request(1, 1), option_until=clock.now + timedelta(hours=5))
    hold_block(4, arrival=2, nights=1, release=1)
    Closure.objects.create(first_night=day(3), last_night=day(3), reason="Works", room_type=room_type("STE"))
    set_calendar(0, 0, plan=None, min_stay=3)
    set_calendar(1, 1, closed_to_arrival=True)
    set_calendar(2, 2, plan=None, stop_sell=True)
    set_calendar(3, 3, price=0)
    RateDay.objects.filter(date=TODAY, plan=rates, room_type=room_type("DBL")).update(list_price=90)
    RateDay.objects.filter(date=TODAY, plan=None).update(list_min_stay=2)
    calendar = sales().calendar
    ahead = slice(9, 13)
    assert (calendar.first_night, calendar.free.shape, calendar.free[0, 0]) == (ZERO - 9, (2, 9 + 365), 9)
    assert calendar.rooms[:, ahead].tolist() == [[10, 10, 10, 10], [2, 2, 2, 0]]
    assert calendar.free[:, ahead].tolist() == [[10, 9, 6, 10], [2, 2, 2, 0]]
    np.testing.assert_equal(calendar.price[0, ahead], [100, 100, 100, np.nan])
    np.testing.assert_equal(calendar.list_price[0, ahead], [90, 100, 100, np.nan])
    assert calendar.min_stay[0, ahead].tolist() == [3, NO_ARRIVAL, STOPPED, 1]
    assert calendar.list_min_stay[0, ahead].tolist() == [2, NO_ARRIVAL, STOPPED, 1]


def test_changes_come_night_by_night_and_only_the_strictest_restriction_counts(rates, clock):
    set_calendar(9, 9, min_stay=3)
    pass_time(clock, days=1)
    set_calendar(1, 14, weekdays=[5], price=Decimal(120))
    RateChange.objects.filter(pk=RateChange.objects.latest("pk").pk).update(source="automatic")
    set_calendar(8, 9, plan=None, min_stay=2)
    set_calendar(9, 9, min_stay=0)
    record = sales()
    names = ("made_on", "night", "room_type", "before", "after", "is_recommended")
    prices = entries(record.price_changes, *names)
    assert prices[-2:] == [(1, 4, 0, 100, 120, True), (1, 11, 0, 100, 120, True)]
    assert np.isnan(record.price_changes.before[:-2]).all()
    assert entries(record.min_stay_changes, *names) == [
        (0, 9, 0, 1, 3, False),
        (1, 8, 0, 1, 2, False),
        (1, 9, 0, 3, 2, False),
    ]


def test_requests_and_searches_without_a_room_count_by_their_chance(rates, clock):
    def ask(reference, **more):
        stay = {"arrival": day(5), "departure": day(8), "adults": 4, "received_at": clock.now}
        return Inquiry.objects.create(reference=reference, **stay | more)

    def search(outcome, rooms=1, **more):
        stay = {"arrival": day(7), "departure": day(8), "rooms": rooms, "adults": 2, "children": 0}
        SiteSearch.objects.create(at=clock.now, business_date=TODAY, outcome=outcome, **stay, **more)

    ask("asked again", is_sold_out=True, repeats=ask("full", lost_because="sold_out"))
    ask("got a room", booked_at=clock.now, repeats=ask("full at first", is_sold_out=True))
    ask("too dear", is_sold_out=True, lost_because="price")
    ask("no dates", lost_because="sold_out", arrival=None)
    for outcome in ("sold_out", "minimum_stay", "closed", "party_too_large"):
        search(outcome)
    search("sold_out", is_repeat=True)
    search("offered", rooms=50)
    sell(stay_request(), reservation=Reservation(channel=CHANNEL))
    lost = sales().turned_away
    assert entries(lost, "arrival", "nights", "asked_on") == [(5, 3, 0), (7, 1, 0)]
    # Two rooms at one request in ten, and two searches at (1 + 4) / (50 + 200).
    assert lost.rooms.tolist() == pytest.approx([0.2, 0.04])


def test_the_forecast_is_the_published_one_with_its_overrides(rates, staff):
    assert np.isnan(sales().forecast).all()
    publish_forecast()
    ForecastNight.objects.update(forecast=4, low=0, high=9, keep=0.8)
    override_forecast(night=day(1), rooms=11, note="A wedding", user=staff["manager"])
    record = sales()
    assert record.forecast[:3].tolist() == pytest.approx([4, 11, 4])
    assert record.is_overridden[:3].tolist() == [False, True, False]
    assert record.keep[0] == pytest.approx(0.8)


def test_a_price_per_person_counts_for_the_usual_party(rates, django_assert_max_num_queries):
    assert sales().party_factor.tolist() == [1, 1]
    rates.per_person, rates.single_supplement = True, 20
    rates.save()
    ChildBand.objects.create(up_to_age=12, percent=50)
    sell(stay_request(adults=1), stay_request(adults=1, child_ages=(8,)))
    sales()
    with django_assert_max_num_queries(22):
        # 120 and 150 in the doubles. Nobody has had a suite, so a couple is taken for it.
        assert sales().party_factor.tolist() == pytest.approx([1.35, 2])
