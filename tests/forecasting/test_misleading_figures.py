import csv
from datetime import date, timedelta

import numpy as np
import pytest
from django.utils import timezone

from forecasting import track_record
from forecasting.forecast_run import publish_forecast
from forecasting.methods.booking_history import History, nights_frame
from forecasting.methods.pickup_prices_and_mix import PickupMix
from forecasting.models import ForecastRun, Override
from forecasting.outlook import current_outlook
from reservations.models import Stay
from resort_core.models import Import, Property
from tests.support.desk import pass_time, sell, stay_request
from tests.support.files import TODAY, day, stay


def publish_now():
    ForecastRun.objects.filter(pk=publish_forecast().pk).update(made_at=timezone.now())


def scored_after(clock, days):
    """How many forecasts the track record holds, and their mean error."""
    pass_time(clock, days=days)
    Stay.objects.update(status="stayed")
    return [row[1:3] for row in track_record.track_record(Property.current().business_date).rows]


@pytest.mark.parametrize("trial_bookings", [0, 1])
@pytest.mark.parametrize("days_empty", [0, 2])
def test_track_record_after_import(rates, load, clock, trial_bookings, days_empty):
    for _ in range(trial_bookings):
        sell(stay_request(30, 1))
    publish_now()
    pass_time(clock, days=days_empty, minutes=5)
    load([stay(n, days_empty, 3) for n in range(6)])
    pass_time(clock, minutes=5)
    publish_now()
    assert scored_after(clock, 2) == [[2, 0]]


def test_the_track_record_outlasts_a_routine_import(load, clock):
    load([stay(n, 0, 3) for n in range(6)])
    publish_now()
    pass_time(clock, minutes=5)
    load([stay("late", 0, 3)])
    publish_now()
    assert scored_after(clock, 2) == [[2, 1]]


def test_a_forecast_from_a_file_that_was_taken_back_is_not_scored(load, clock):
    load([stay(n, 0, 3) for n in range(6)])
    pass_time(clock, minutes=5)
    publish_now()
    pass_time(clock, minutes=5)
    Import.objects.update(created_at=timezone.now() - timedelta(minutes=10), undone_at=timezone.now())
    assert scored_after(clock, 2) == []


def test_forecast_revenue_beyond_books(rates, load):
    """One suite, booked far ahead, says nothing about the price of the rooms around it."""
    steady = [stay(f"{n}/{room}", n, 1, nightly_rate=103) for n in range(-40, 5) for room in range(5)]
    load([*steady, stay("suite", 200, 3, room_type="STE", nightly_rate=300)])
    publish_forecast()
    unbooked = [night for night in current_outlook(Property.current()).nights if not night.books]
    assert [night.revenue / night.forecast for night in unbooked] == pytest.approx([103] * 357, rel=0.05)


def prices_to_come(bookings):
    """Each is its arrival, nights, the days booked ahead, price, and whether it is cancelled on the eve."""
    nights, stays = [], []
    for number, (arrival, length, ahead, price, is_cancelled) in enumerate(bookings):
        first = day(arrival)
        stays.append((number, first, first + timedelta(length), 2, 0, 0, True, "", "", "", "", ""))
        released = first - timedelta(1) if is_cancelled else None
        nights += [
            (number, day(arrival + n), day(arrival - ahead), released, price, "1") for n in range(length)
        ]
    history = History.as_of(nights_frame(nights, stays), origin=TODAY, rooms=12, country="PT")
    return PickupMix(history).price(np.ones(len(history.nights), dtype=bool))


STEADY = [(n, 2, ahead, 103, False) for n in range(-730, 300) for ahead in (3, 60)]


@pytest.mark.parametrize(
    "others",
    [
        pytest.param([(n, 2, 200, 0, True) for n in range(-730, 0)] * 2, id="cancellations without a price"),
        pytest.param([(n, 1, 360, 30, False) for n in range(-200, -170)] * 9, id="a cheap group last year"),
        pytest.param([(200, 28, 210, 300, False), (-164, 28, 210, 103, False)], id="one dear long stay"),
    ],
)
def test_forecast_revenue_beyond_books_keeps_the_level_of_prices(others):
    assert prices_to_come(STEADY + others) == pytest.approx(103, rel=0.12)


def test_prices_that_rose_since_last_year_carry_on():
    risen = [(n, 2, ahead, 120 if n > -200 else 100, False) for n in range(-730, 300) for ahead in (3, 60)]
    assert prices_to_come(risen)[:150] == pytest.approx(120, rel=0.03)


@pytest.fixture
def override(rates, as_role):
    sell(*[stay_request(3, 1)] * 5)
    publish_forecast()
    client = as_role("revenue")

    def send(rooms, **more):
        form = {"action": "override", "rooms": rooms, "note": "The wedding is off", **more}
        return client.post(f"/forecast/nights/{day(3)}/", form, follow=True)

    return send


def test_override_below_books(override):
    asked = override(2)
    assert "5 rooms are on the books" in asked.text
    assert not Override.objects.exists()
    override(1, accepted=asked.context["question"].token)
    assert not Override.objects.exists()
    override(2, accepted=asked.context["question"].token)
    assert Override.objects.get().rooms == 2


def test_override_below_books_is_shown_when_the_books_pass_it(override):
    assert "below the" not in override(6).text
    sell(*[stay_request(3, 1)] * 2)
    assert "below the 7 rooms on the books" in override(6).text


@pytest.mark.parametrize("page", ["?by=day", "?by=week", "?by=month", "parts/?by=day", "staffing/?days=14"])
def test_override_below_books_is_marked_wherever_its_figure_shows(override, client, page):
    def marks():
        exported = client.get(f"/forecast/{page}&format=csv").content.decode("utf-8-sig")
        rows = csv.DictReader(exported.splitlines())
        [shown] = client.get(f"/forecast/{page}").context["tables"].values()
        on_page = [cells[0][1] for cells, _ in shown["rows"] if "override" in cells[0][1]]
        return [row for row in rows if row.get("Nights overridden") == "1"], on_page

    assert marks() == ([], [])
    override(8)
    rows, on_page = marks()
    assert len(on_page) == 1
    assert date.fromisoformat(next(iter(rows[0].values()))) in (day(3), day(-1), day(-9))


def test_an_override_is_marked_on_the_dashboard_and_in_an_alert(override, client):
    assert "overrid" not in client.get("/").text
    override(12)
    assert "1 night overridden" in client.get("/").text
    assert "rests on an override" in client.get("/forecast/actions/").text
