import csv
from io import StringIO

import msgspec
import numpy as np
import pandas as pd
import pytest
from django.urls import reverse
from django.utils.html import strip_tags
from hypothesis import given
from hypothesis import strategies as st

from forecasting.backtest.findings import Score
from forecasting.backtest.known_facts import KnownFacts
from forecasting.backtest.plan import plan_backtest
from forecasting.backtest.schedule import last_job, last_result
from forecasting.forecast_input import nights_of_rows, stored_facts
from forecasting.methods.backtest import backtest, errors
from forecasting.methods.backtest_methods import METHODS
from forecasting.methods.base import Forecast
from forecasting.methods.baselines import Books
from forecasting.methods.hotel_facts import HeldRoom, HotelFacts, KnownEvent, OpenRequest
from forecasting.methods.lead_ranges import Band
from forecasting.models import Backtest, Event
from forecasting.models.backtest import Baseline, Plan, Prediction
from reservations.models import Closure, Outage
from reservations.setup.changes import save_item
from resort.tasks import run_job
from resort.workflows.health import note_pulse
from resort.workflows.import_undo import undo_import
from resort.workflows.nightly_schedule import request_run
from resort_core.models import Import, Job, Property
from resort_core.refusals import Refusal
from resort_core.workers import jobs
from tests.forecasting.test_methods import rows_of
from tests.support.desk import room
from tests.support.files import day, stay
from tests.support.histories import requests, weekly_stays

PAGE = "/forecast/backtest/"
START = "/forecast/backtest/start/"


def full_room(first, last, **columns):
    """One room, taken from the first night to the last by stays of a week that were booked a week ahead."""
    return [
        stay(f"w{arrival}", arrival, min(7, last + 1 - arrival), booked_on=day(min(arrival - 7, 0))) | columns
        for arrival in range(first, last + 1, 7)
    ]


def history(days):
    """Up to today, with bookings still coming in."""
    return full_room(-days, 20)


def plan():
    return plan_backtest(Property.current())


def words(response):
    return " ".join(strip_tags(response.text).split())


def work():
    """As if the nightly job were through, the worker takes the backtest."""
    Job.objects.filter(kind=Job.Kind.NIGHTLY).update(state=Job.State.DONE)
    run_job(last_job().pk)
    return last_job()


@pytest.fixture
def fits(monkeypatch):
    """Puts a cheap method in the place of `auto`, and lists the histories that it was fitted on."""
    seen = []

    class Cheap(Books):
        def __init__(self, history):
            seen.append(history)

        def forecast(self, history, horizon):
            rooms = super().forecast(history, horizon).rooms
            return Forecast(rooms, rooms, rooms + 1)

    monkeypatch.setitem(METHODS, "auto", Cheap)
    return seen


def during_the_next_fit(monkeypatch, action):
    method = METHODS["auto"]

    def fit(history):
        monkeypatch.setitem(METHODS, "auto", method)
        action()
        return method(history)

    monkeypatch.setitem(METHODS, "auto", fit)


def store_result(*, forecast, baseline, spread=1, weeks=20):
    """Every night sold 8 rooms. `forecast` gives the figure for a lead."""
    origins = [day(-1 - 7 * week) for week in range(weeks, 0, -1)]
    sold = {day(offset): 8 for offset in range(-7 * weeks, 0)}
    predictions = []
    for origin in origins:
        for lead in range(1, 91):
            rooms = forecast(lead)
            night = origin + (day(lead) - day(0))
            predictions.append(Prediction(origin, night, rooms, rooms - spread, rooms + spread, baseline))
    Backtest.objects.create(
        job=Job.objects.create(kind="backtest", key="stored", state="done"),
        stored_plan=msgspec.to_builtins(Plan(Baseline.LAST_YEAR, origins, sold, 0, 0, 12)),
        stored_predictions=msgspec.to_builtins(predictions),
    )


def test_an_import_is_tested_as_the_command_tests_its_file(load, as_role):
    rows = weekly_stays(100)
    load(rows)
    assert work().state == "done"
    origins = last_result().plan.origins
    nights = nights_of_rows(rows_of(rows))
    hotel = {"origins": origins, "horizon": 90, "rooms": 12, "country": "PT"}
    client = as_role("front_desk")
    exported = client.get(PAGE, {"table": "predictions", "format": "csv"}).text.lstrip("\ufeff")
    shown = list(csv.DictReader(StringIO(exported)))
    page = words(client.get(PAGE))
    for method, column, sentence in (
        ("auto", "forecast", "the forecast was {:.1f} rooms off"),
        ("recent_pickup", "recent_pickup", "the last four weeks’ pickup were {:.1f} off"),
    ):
        expected = pd.concat(backtest(nights, method=method, **hotel))
        assert np.allclose([float(row[column]) for row in shown], expected.forecast, atol=0.006)
        assert sentence.format(errors(expected, nights, day(-1)).MAE[method]) in page
    assert "last year’s pickup needs about 16 months" in page
    assert "Three months ahead – The history is too short to tell" in page
    assert {row["sold"] for row in shown if row["night"] >= str(day(0))} == {""}


def test_a_long_history_is_tested_weekly_over_its_last_year(load):
    load(history(900))
    chosen = plan()
    assert chosen.baseline == Baseline.LAST_YEAR
    assert chosen.origins == [day(-1 - 7 * week) for week in range(52, 0, -1)]
    assert list(chosen.sold) == [day(offset) for offset in range(-364, 0)]


@pytest.mark.parametrize(("days", "baseline"), [(99, "recent"), (460, "recent"), (475, "last_year")])
def test_the_baseline_is_one_that_the_history_allows(load, fits, days, baseline):
    load(history(days))
    assert work().error == ""
    assert last_result().plan.baseline == f"{baseline}_pickup"


def test_the_oldest_origin_has_its_three_years_and_no_later_booking(load, fits):
    load(history(1600))
    work()
    assert len(fits) == 13
    assert fits[0].today > 3 * 364
    assert all(seen.nights.booked_on.max().date() <= seen.origin for seen in fits)


def test_closed_nights_do_not_count_but_an_empty_night_does(load):
    winter_bookings = [stay(f"b{offset}", 5, 1, booked_on=day(offset)) for offset in (-150, -130, -110)]
    load(full_room(-300, -151) + full_room(-100, -51) + full_room(-48, -21) + full_room(-17, 20))
    load(winter_bookings)
    Closure.objects.create(first_night=day(-20), last_night=day(-18), reason="Works")
    chosen = plan()
    assert (chosen.closed_nights, chosen.unrecorded_nights) == (53, 0)
    assert not {day(-150), day(-101), day(-19)} & set(chosen.sold)
    assert chosen.sold[day(-50)] == 0


@pytest.mark.parametrize("since", [[], full_room(-10, 20)], ids=["nothing since", "in use again"])
def test_an_old_export_is_tested_up_to_the_day_it_was_made(load, fits, as_role, since):
    # It was made 200 days ago, and has the few who had booked by then for later.
    early_birds = [stay(f"e{arrival}", arrival, 7, booked_on=day(-200)) for arrival in range(-193, -100, 7)]
    load(full_room(-501, -194) + early_birds + since)
    work()
    nights = last_result().plan.sold
    assert day(-200) in nights
    assert not [night for night in nights if day(-200) < night < day(-10)]
    assert ("says nothing of the time since" in words(as_role("revenue").get(PAGE))) == (not since)


def test_nights_without_booking_dates_do_not_count(load):
    load(full_room(-800, -201, booked_on="") + history(200))
    chosen = plan()
    assert chosen.baseline == Baseline.RECENT
    assert chosen.origins[0] >= day(-200 + 55)


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([stay("coming", 5)], "no past nights to test"),
        (history(60), "It has 60 past nights with guests, and a test needs 98."),
        (full_room(-400, 20, booked_on=""), "does not say when its reservations were made"),
        (full_room(-400, 20, booked_on=day(-500)), "Too little of the history is complete"),
    ],
)
def test_a_history_that_cannot_be_tested_is_named_and_starts_nothing(load, as_role, rows, reason):
    load(rows)
    client = as_role("manager")
    for response in (client.get(PAGE), client.post(START, follow=True)):
        assert reason in words(response)
        assert START not in response.text
    assert last_job() is None


def test_the_shortest_history_is_the_one_that_the_page_asks_for(load):
    load(history(98))
    assert len(plan().origins) == 4
    load([stay("w-98", -97, 6, booked_on=day(-105))])
    with pytest.raises(Refusal, match="It has 97 past nights"):
        plan()


def test_a_past_day_knows_only_the_closures_and_outages_of_its_time(hotel, staff):
    save_item(Closure(first_night=day(20), last_night=day(29), reason="Works"), changed=(), user=None)
    Outage.objects.create(room_id=room("101"), first_night=day(5), last_night=day(25), reason="Leak")
    hotel = Property.current()
    known = KnownFacts(hotel, stored_facts(hotel, day(-10), day(40)))

    def rooms(origin):
        return [known.on(day(origin)).capacity[day(night)] for night in (10, 22, 35)]

    assert rooms(-1) == [12, 12, 12]
    assert rooms(0) == [12, 0, 12]
    assert rooms(5) == rooms(30) == [11, 0, 12]


def test_a_past_day_knows_no_coming_crisis_and_no_later_pickup(hotel):
    fair = KnownEvent("Fair", day(30), day(32), is_crisis=False)
    flood = KnownEvent("Flood", day(10), day(20), is_crisis=True)
    held = HeldRoom(day(30), since=day(10), until=day(20), is_picked_up=True)
    known = KnownFacts(Property.current(), HotelFacts(events=[fair, flood], held=[held]))
    before, during, after = (known.on(day(origin)) for origin in (9, 19, 20))
    assert (before.events, before.held) == ([fair], [])
    assert during.events == [fair, KnownEvent("Flood", day(10), None, True)]
    assert during.held == [HeldRoom(day(30), day(10), None, False)]
    assert (after.events, after.held) == ([fair, flood], [held])


def test_the_run_gets_the_facts_of_each_origin(load, fits, monkeypatch):
    load(history(130))
    asked = OpenRequest(day(-9), day(-7), 1, 0.5, since=day(-70), until=day(-30), is_offer=False)
    monkeypatch.setattr("inquiries.open_demand.open_requests", lambda hotel: [asked])
    Event.objects.create(name="Flood", first=day(-40), last=day(-20), is_known_ahead=False)
    work()
    assert [seen.facts.events for seen in fits] == [[], [KnownEvent("Flood", day(-40), None, True)]]
    assert fits[0].facts.requests == [asked]


@pytest.mark.parametrize(
    ("forecast", "baseline", "sentences"),
    [
        (
            lambda lead: 9,
            12,
            [
                "would have done better than last year’s pickup",
                "was 1.0 rooms off. The books plus last year’s pickup were 4.0 off.",
                "missed by 75% less",
                "It ran too high, by 1.0 rooms",
                "100% of the time. That is more often than promised",
            ],
        ),
        (
            lambda lead: 8 if lead < 20 else 5,
            9,
            [
                "would have done worse than last year’s pickup",
                "A week ahead 0.0 rooms off 100% better than last year’s pickup, which was 1.0 off.",
                "A month ahead 3.0 rooms off 200% worse than",
                "Three months ahead 3.0 rooms off 200% worse than",
                "It ran too low",
                "That is too seldom",
            ],
        ),
        (lambda lead: 7 + 2 * (lead % 2), 7, ["about as well as", "neither too high nor too low"]),
        (lambda lead: 6.8 + 2 * (lead % 2), 7, ["mostly evened out. On average it was 0.2 rooms too low"]),
        (lambda lead: 10, 8, ["done worse than", "were 0.0 off. For scale, you sold 8 of your 12 rooms"]),
    ],
)
def test_the_result_is_said_in_plain_words(as_role, forecast, baseline, sentences):
    store_result(forecast=forecast, baseline=baseline)
    page = words(as_role("front_desk").get(PAGE))
    assert [sentence for sentence in sentences if sentence not in page] == []


def test_each_lead_has_each_night_once(as_role):
    store_result(forecast=lambda lead: lead / 10, baseline=8)
    client = as_role("revenue")
    chart = client.get(PAGE).context["findings"].chart()
    assert [set(lead["forecast"][-7:]) for lead in chart["leads"]] == [
        {lead / 10 for lead in range(first, first + 7)} for first in (4, 27, 84)
    ]
    assert "A month ahead,5.0,0.0,-5.0,0.0,27–33 days,114" in client.get(PAGE, {"format": "csv"}).text


_ROOMS = st.integers(0, 50)


@given(st.lists(st.tuples(_ROOMS, _ROOMS, _ROOMS), min_size=1, max_size=20))
def test_the_verdict_favours_neither_method(nights):
    sold = {day(offset): night[0] for offset, night in enumerate(nights)}

    def verdict(forecast, baseline):
        rows = [
            Prediction(day(-1), day(offset), night[forecast], 0, 50, night[baseline])
            for offset, night in enumerate(nights)
        ]
        return Score("", Band(1, 90), rows, sold).verdict

    assert {verdict(1, 2), verdict(2, 1)} in ({"draw"}, {"better", "worse"})


def test_pressing_twice_starts_one_run_and_the_desk_none(load, fits, as_role):
    load(history(130))
    work()
    assert START not in as_role("front_desk").get(PAGE).text
    client = as_role("revenue")
    for _ in range(2):
        client.post(START)
    assert jobs.unfinished().count() == 1
    page = client.get(PAGE)
    assert START not in page.text
    assert "A test takes a few minutes" in page.text
    assert "would have done" in page.text
    assert Backtest.objects.get().job != work() == Backtest.objects.get().job


def test_a_worker_that_is_not_running_is_named(load, as_role):
    load(history(130))
    client = as_role("revenue")
    addresses = (PAGE, reverse("job_progress", args=[last_job().pk]))
    assert all("training worker is not running" in client.get(address).text for address in addresses)
    note_pulse("training")
    assert all("Waiting for a worker" in client.get(address).text for address in addresses)


def test_a_failed_run_says_so_and_keeps_the_last_result(load, fits, as_role, monkeypatch):
    load(history(130))
    first = work()
    client = as_role("revenue")
    client.post(START)
    during_the_next_fit(monkeypatch, lambda: 1 / 0)
    work()
    page = client.get(PAGE)
    assert "failed: ZeroDivisionError: division by zero The result below is from an earlier" in words(page)
    assert (page.context["result"].job, START in page.text) == (first, True)


def test_the_run_gives_way_to_the_nightly_job_and_goes_on_where_it_was(load, fits, monkeypatch):
    load(history(160))
    run_job(last_job().pk)
    assert (last_job().state, fits) == ("waiting", [])
    during_the_next_fit(monkeypatch, lambda: request_run(reason=Job.Reason.BY_HAND))
    job = work()
    assert (job.state, job.attempts, len(fits), last_result()) == ("waiting", 0, 1, None)
    work()
    result = last_result()
    assert [seen.origin for seen in fits] == result.plan.origins[::4]
    assert [each.origin for each in result.predictions[::90]] == result.plan.origins


def test_the_first_run_shows_its_figures_so_far_as_such(load, fits, as_role, monkeypatch):
    load(history(250))
    client = as_role("front_desk")
    assert client.get(PAGE, headers={"HX-Request": "true"}).status_code == 204
    during_the_next_fit(monkeypatch, lambda: request_run(reason=Job.Reason.BY_HAND))
    work()
    assert client.get(PAGE, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    page = words(client.get(PAGE))
    assert "first figures, from 4 of 25 weeks" in page
    assert "The test covers 17 December 2024 to 6 April 2025." in page
    work()
    assert "first figures" not in client.get(PAGE).text


def test_an_import_during_the_run_starts_it_again(load, fits, monkeypatch):
    load(history(98))
    during_the_next_fit(monkeypatch, lambda: load([stay("late", -3, 1)]))
    assert work().state == "waiting"
    work()
    assert (last_result().plan.sold[day(-3)], last_result().is_outdated) == (2, False)


def test_an_import_or_its_undoing_outdates_the_result(load, fits, as_role):
    client = as_role("manager")
    load(history(130))
    work()
    load(history(130))
    load(requests(3), "inquiries")
    assert "out of date" not in client.get(PAGE).text
    assert last_job().is_finished

    load([stay("late", -3, 1)])
    assert "out of date" in client.get(PAGE).text
    work()
    assert "out of date" not in client.get(PAGE).text

    undo_import(batch=Import.objects.earliest("id"), user=None)
    page = words(client.get(PAGE))
    assert "out of date" in page
    assert "It has 1 past night with guests" in page


def test_more_rooms_sold_than_set_up_are_pointed_out(load, fits, as_role):
    load(history(98) + [stay(f"x{number}", -3, 1) for number in range(12)])
    work()
    assert "On 1 night, the history has more rooms sold than the 12" in words(as_role("revenue").get(PAGE))


def test_the_import_and_the_forecast_lead_to_the_page(load, as_role):
    load(history(98))
    client = as_role("manager")
    assert "See the backtest" in client.get(reverse("import", args=[Import.objects.get().pk])).text
    assert f'href="{PAGE}">How good is this forecast?' in client.get("/forecast/").text
