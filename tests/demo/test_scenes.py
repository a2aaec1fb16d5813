from collections import Counter
from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from forecasting.forecast_input import stored_history
from forecasting.methods.demand_surprises import signals
from forecasting.models import Budget, LockedNight, Recommendation
from inquiries.import_columns import InquiryRow
from inquiries.open_demand import open_requests
from online.models import SiteSearch
from reservations.models import Outage, RateChangeLine, Stay
from reservations.room_assignment.stays_without_room import stays_without_room
from resort.demo.history import default_day, replay, replay_inquiries
from resort.demo.install import install
from resort.demo.rooms import share_rooms
from resort.demo.simulation import simulate
from resort_core.business_date import calendar_date
from resort_core.dates import nights_between
from resort_core.models import Property
from resort_core.workers.progress import no_progress
from tests.forecasting.test_methods import rows_of
from tests.support.desk import pass_time
from tests.support.files import TODAY, day, stay
from tests.support.histories import requests


def new_hotel(today=TODAY):
    return Property(name="Demo", time_zone="UTC", currency="EUR", country="IT", business_date=today)


@given(st.dates(date(2026, 1, 1), date(2030, 1, 1)))
def test_the_default_day_is_the_latest_in_todays_season(today):
    first, last = date(2015, 7, 1), date(2017, 8, 31)
    chosen = default_day(first, last, today)
    assert 120 <= (last - chosen).days < 120 + 372
    assert chosen.weekday() == today.weekday()
    assert (
        min(
            abs(chosen - date(year, 1, 1) - (today - date(today.year, 1, 1))).days
            for year in (2015, 2016, 2017)
        )
        <= 3
    )


@given(st.integers(1, 500), st.dictionaries(st.sampled_from("ABCDE"), st.integers(1, 10_000), min_size=1))
def test_rooms_are_shared_out_in_proportion(rooms, nights):
    shares = share_rooms(rooms, nights)
    assert sum(shares.values()) == rooms
    assert all(abs(shares[name] - rooms * nights[name] / sum(nights.values())) < 1 for name in nights)


def test_a_history_is_moved_by_weeks_and_its_future_hidden():
    rows = rows_of(
        [
            stay("over", -110, room_type_given="STE"),
            stay("inside", -101, 3),
            stay("cancels later", -90, booked_on=day(-120), cancelled_on=day(-99)),
            stay("will not show", -90, status="no_show"),
            stay("booked later", -80, booked_on=day(-99), room_type_given="STE"),
            stay("upgraded later", -70, booked_on=day(-100), room_type_given="STE"),
        ]
    )
    scene = replay(new_hotel(), rows, as_of=day(-100), rooms=4)
    assert (scene.hotel.business_date, scene.days_off_calendar) == (day(-2), -2)
    assert [
        (row.reference, row.status, row.arrival, row.cancelled_on, row.room_type_given) for row in scene.stays
    ] == [
        ("over", "stayed", day(-12), None, "STE"),
        ("inside", "in_house", day(-3), None, ""),
        ("cancels later", "confirmed", day(8), None, ""),
        ("will not show", "confirmed", day(8), None, ""),
        ("upgraded later", "confirmed", day(28), None, ""),
    ]
    suites = next(entry.numbers for entry in scene.rooms if entry.code == "STE")
    assert [row.room in suites for row in scene.stays[2:4]] == [False, True], "the overflow is upgraded"


def test_inquiries_get_their_own_shift(clock):
    rows = replay_inquiries([InquiryRow(0, **row) for row in requests(400)], new_hotel())
    assert abs(len(rows) - 300) <= 8
    assert clock.now - rows[-1].received_at < timedelta(hours=3)
    assert all(moment <= clock.now for row in rows for moment in (row.answered_at, row.booked_at) if moment)


@pytest.mark.parametrize("today", [date(2027, 5, 11), date(2028, 2, 29), date(2027, 11, 20)])
def test_the_simulated_resort_is_busy_in_any_season_and_never_oversold(today, clock):
    scene = simulate(new_hotel(today))
    live = [row for row in scene.stays if row.status in Stay.LIVE]
    beds = Counter((row.room, night) for row in live for night in nights_between(row.arrival, row.departure))
    assert sum(len(entry.numbers) for entry in scene.rooms) == 120
    assert all(row.room for row in live if row.arrival <= today)
    assert max(count for (room, _), count in beds.items() if room) == 1
    assert sum(night == today for _, night in beds) >= 80
    assert sum(row.arrival == today for row in live) >= 10
    assert min(row.arrival for row in scene.stays) < today - timedelta(3 * 365)


def test_the_simulation_is_seeded(clock):
    first, second, unlike = simulate(new_hotel()), simulate(new_hotel()), {"hotel": None, "prices": None}
    assert vars(first) | unlike == vars(second) | unlike


def test_the_demo_refuses_a_folder_that_is_not_its_own():
    with pytest.raises(CommandError, match="data folder of its own"):
        call_command("demo")


@pytest.mark.parametrize("days", [45, 160])
def test_the_simulated_resort_installs_with_a_busy_desk(db, clock, days):
    clock.now += timedelta(days)
    install(simulate(new_hotel(day(days))), no_progress)
    assert stays_without_room(Property.current()) == []
    assert Stay.objects.filter(reservation__block__isnull=False).count() == 4
    assert Stay.objects.filter(status="option").exists()
    assert Outage.objects.exists()
    assert Budget.objects.count() == 12
    assert LockedNight.objects.count() == 2
    assert Recommendation.objects.filter(state="accepted", night__lt=day(days)).exists()
    assert {"price", "min_stay"} <= set(RateChangeLine.objects.values_list("field", flat=True))
    outcomes = Counter(SiteSearch.objects.filter(business_date=day(days)).values_list("outcome", flat=True))
    assert outcomes.total() == 120 > outcomes["offered"] > 60
    hotel = Property.current()
    history = stored_history(hotel, open_requests(hotel))
    new_requests, *_, older_searches = signals(history, *history.ahead(30))
    assert new_requests.seen.any()
    assert older_searches.seen.any()


def test_a_history_off_the_calendar_keeps_its_day(db, clock, settings, tmp_path):
    settings.RESORT_HOME = tmp_path
    (tmp_path / "locks").mkdir()
    rows = rows_of([stay("over", -110), stay("coming", -90, booked_on=day(-120))])
    install(replay(new_hotel(), rows, as_of=day(-100), rooms=4), no_progress)
    assert calendar_date(Property.current()) == day(-2)
    pass_time(clock, days=1)
    assert Property.current().business_date == day(-1)
