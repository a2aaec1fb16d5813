from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from django.core.management import call_command

from benchmarks.accuracy.command import main
from benchmarks.accuracy.panel import Trial
from benchmarks.accuracy.report import further_table, misses, report, rooms_table
from benchmarks.accuracy.shown_figures import shown_figures
from benchmarks.accuracy.trials import Result, run
from forecasting.forecast_input import nights_of_rows
from forecasting.forecast_run import publish_forecast
from forecasting.methods.backtest import past_forecasts
from forecasting.outlook import current_outlook
from forecasting.rooms_sold import people_by_night
from forecasting.types_and_segments import parts_of
from reservations.imports.other_systems import LAYOUTS
from resort.management.table_options import read_file
from resort_core.models import Property
from resort_core.tables.layout import Surroundings
from resort_core.tables.options import Options
from resort_core.workers.progress import no_progress
from tests.support.desk import room_type
from tests.support.files import TODAY, day, stay, write_csv
from tests.support.histories import weekly_stays

SUITE = {"room_type": "STE", "nightly_rate": 250, "adults": 2, "children": 1}
TRIAL = Trial("inn", Path("inn.csv"), 12, "PT", (day(-20),), 10, ("rooms",), peer_nights=10, peer_error=1)


def test_the_benchmark_measures_what_the_pages_show(load, tmp_path):
    rows = [row for row in weekly_stays(70) if TODAY not in (row["booked_on"], row["cancelled_on"])]
    rows = [row | (SUITE if number % 6 == 0 else {"adults": 1}) for number, row in enumerate(rows)]
    load(rows)
    publish_forecast()
    outlook = current_outlook(Property.current())
    nights = outlook.nights[:60]
    people = people_by_night(TODAY, day(60))
    parts = parts_of(outlook, nights, "type")
    on_pages = {
        ("revenue", ""): [night.revenue for night in nights],
        ("guests", ""): [night.guests(people[night.date].guests) for night in nights],
    }
    for code in ("DBL", "STE"):
        on_pages["types", code] = [parts[night.date][str(room_type(code).pk)].rooms for night in nights]

    table = read_file(write_csv(tmp_path / "inn.csv", rows), LAYOUTS, Options(), Surroundings(), no_progress)
    [made] = past_forecasts(
        nights_of_rows(table.rows), method="auto", origins=[day(-1)], horizon=60, rooms=12, country="PT"
    )
    measured = shown_figures(made, {"DBL": 10, "STE": 2})
    assert measured.keys() == on_pages.keys()
    for column, figures in on_pages.items():
        assert np.median(figures[:30]) > 0
        assert measured[column] == pytest.approx(figures, rel=1e-3, abs=1e-3)


def late_and_early(**more):
    """Each night has a double, booked early. A suite is booked a day ahead, and since last year two are."""
    rows = []
    for night in range(-400, -14):
        rows.append(stay(f"early {night}", night, 1, booked_on=day(night - 50), adults=2, children=0))
        for number in range(2 if night > -100 else 1):
            rows.append(stay(f"late {night}/{number}", night, 1, booked_on=day(night - 1), **SUITE))
    return [row | more for row in rows]


def test_each_figure_is_scored_beside_last_years_pickup_up_to_the_last_arrival(tmp_path):
    path = write_csv(tmp_path / "inn.csv", late_and_early())
    result = run(replace(TRIAL, path=path, parts=("rooms", "revenue", "guests", "types")), "books")
    # Of five nights, the first has its suites on the books already. The others lack two, or one with pickup.
    assert rooms_table([result]).loc["inn", ["Nights", "Error"]].tolist() == pytest.approx([5, 1.6])
    table = further_table([result])
    assert table.Nights.tolist() == [5, 5, 5]
    assert table.Error.tolist() == pytest.approx([400, 4.8, 1.6])
    assert table.Baseline.tolist() == pytest.approx([200, 2.4, 0.8])


def test_long_leads_begin_after_90_days(tmp_path):
    rows = [stay(str(night), night, 1, booked_on=day(night - 5)) for night in range(-800, 0)]
    path = write_csv(tmp_path / "inn.csv", rows)
    result = run(replace(TRIAL, path=path, origins=(day(-370),), horizon=365, parts=("long",)), "books")
    assert further_table([result])[["Nights", "Error", "Baseline"]].to_numpy().tolist() == [[275, 1, 0]]


def test_what_is_known_only_at_check_in_feeds_no_figure(tmp_path):
    def errors(**columns):
        path = write_csv(tmp_path / "inn.csv", late_and_early(**columns))
        return run(replace(TRIAL, path=path, parts=("revenue", "guests", "types")), "recent_pickup").errors

    pd.testing.assert_frame_equal(errors(room_type_given="STE", country="DE"), errors())


def result(error=0.8, held=8, *, name="inn", nights=10, guests_error=1):
    inside = np.nan if held is None else np.arange(nights) < held
    rooms = pd.DataFrame({"part": "rooms", "lead": range(1, nights + 1), "error": error, "inside": inside})
    guests = pd.DataFrame({"part": ["guests"], "lead": 1, "error": guests_error, "baseline": 2})
    errors = pd.concat([rooms.astype({"inside": float}), guests])
    return Result(replace(TRIAL, name=name, parts=("rooms", "guests")), pd.DataFrame(), errors)


@pytest.mark.parametrize(
    ("other", "missed"),
    [
        (result(1.049, 7), []),
        (result(0.5, 9), []),
        (result(1.06), ["inn: the ratio is 1.060, above 1.05."]),
        (result(held=6), ["inn: the interval held 60.0% of nights, not 70 to 90%."]),
        (result(held=10), ["inn: the interval held 100.0% of nights, not 70 to 90%."]),
        (result(held=None), ["inn: there is no interval."]),
        (result(nights=9), ["inn: 9 nights were scored, and 10 for the peer."]),
        (result(guests_error=2), ["inn, guests: the error is 2.00, and the baseline's 2.00."]),
    ],
)
def test_each_requirement_can_be_missed(other, missed):
    assert list(misses([result(0.7, name="good"), other], hotels_in_panel=2)) == missed


def test_the_mean_is_geometric_and_judged_only_on_the_whole_panel():
    results = [result(0.81, name="good"), result(1.04)]
    assert "Geometric mean of the ratios: 0.918. Worst: 1.040, inn." in report(results)
    assert list(misses(results, hotels_in_panel=2)) == ["The mean ratio is 0.918, above 0.90."]
    assert not list(misses(results, hotels_in_panel=3))


def test_a_hotel_with_figures_of_its_own_is_held_to_them():
    italy = result(3.3, name="italy_seasonal")
    italy = italy._replace(trial=replace(italy.trial, peer_error=3.41))
    assert list(misses([italy], hotels_in_panel=2)) == [
        "italy_seasonal: the error at all leads is 3.30 rooms, above 3.2."
    ]


@pytest.fixture
def folder(tmp_path):
    write_csv(tmp_path / "inn.csv", weekly_stays(60))
    options = {"rooms": 12, "country": "PT", "from": day(-20), "to": day(-13), "horizon": 10}
    write_csv(tmp_path / "panel.csv", [{"file": "inn.csv", **options, "nights": 20, "chronos_2": 9}])
    return tmp_path


def test_its_predictions_are_the_commands_and_a_miss_fails_it(folder, capsys):
    with pytest.raises(SystemExit, match=r"Missed:\ninn: there is no interval\.$"):
        main([str(folder), "--method=books", f"--out={folder / 'out'}"])
    assert "Geometric mean" in capsys.readouterr().out
    options = ("--rooms=12", f"--from={day(-20)}", f"--to={day(-13)}", "--horizon=10", "--methods=books")
    call_command("backtest_occupancy", folder / "inn.csv", *options, f"--out={folder / 'command.csv'}")
    assert (folder / "out/inn.csv").read_text() == (folder / "command.csv").read_text()


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--hotels=palace", "there is no hotel palace. There are: inn"),
        ("--parts=revenue", "none of those parts is measured on those hotels"),
        ("--out={folder}", "whose files it would overwrite"),
    ],
)
def test_a_wrong_option_is_refused_before_any_work(folder, capsys, option, message):
    with pytest.raises(SystemExit):
        main([str(folder), option.format(folder=folder)])
    assert message in capsys.readouterr().err
