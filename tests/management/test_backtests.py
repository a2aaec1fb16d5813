import pandas as pd
import pytest
from django.core.management import CommandError, call_command
from sklearn.metrics import roc_auc_score

from tests.support.files import day, write_csv
from tests.support.histories import requests, weekly_stays

# No test here may touch a database, so they also show that the commands need none.


@pytest.fixture
def occupancy(tmp_path):
    path, out = write_csv(tmp_path / "stays.csv", weekly_stays(120)), tmp_path / "out.csv"

    def run(*options):
        call_command("backtest_occupancy", path, "--rooms=12", f"--from={day(-30)}", f"--out={out}", *options)
        return pd.read_csv(out, parse_dates=["origin", "night"])

    run.path, run.out = path, out
    return run


def test_occupancy_writes_every_night_and_prints_its_error(occupancy, capsys):
    rows = occupancy(f"--to={day(-16)}", "--horizon=10", "--methods=auto,books", "--country=pt")
    assert list(rows.columns) == ["method", "origin", "night", "forecast", "low", "high"]
    assert rows.method.value_counts().to_dict() == {"auto": 30, "books": 30}
    errors = (
        (rows.forecast - rows.night.dt.day_of_week.isin((4, 5)) * 5 - 3).abs().groupby(rows.method).mean()
    )
    printed = {
        words[0]: float(words[1])
        for line in capsys.readouterr().out.splitlines()[3:]
        if (words := line.split())
    }
    assert printed == pytest.approx(errors.to_dict(), abs=0.006)


@pytest.mark.parametrize(("rooms", "is_told"), [(9, True), (10, False)])
def test_too_few_rooms_for_the_file_are_pointed_out(occupancy, capsys, rooms, is_told):
    occupancy("--methods=books", f"--rooms={rooms}")
    assert ("sells up to 10 rooms a night" in capsys.readouterr().err) == is_told


def test_a_series_method_can_be_named(occupancy):
    rows = occupancy(f"--to={day(-23)}", "--horizon=7", "--methods=ets,series_auto")
    assert (rows.forecast - rows.night.dt.day_of_week.isin((4, 5)) * 5).tolist() == pytest.approx(
        [3] * 28, abs=0.2
    )


def test_a_method_that_fails_is_named_and_has_no_rows(occupancy):
    with pytest.raises(CommandError, match="last_year_pickup failed: it needs a longer history"):
        occupancy("--methods=books,last_year_pickup")
    assert set(pd.read_csv(occupancy.out).method) == {"books"}


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--methods=magic", "no method “magic”"),
        ("--from=2030-01-01", "last arrival"),
        ("--to=2020-01-01", "before --from"),
        ("--out=/nowhere/out.csv", "cannot be written"),
        ("--horizon=0", "from 1 to 365"),
    ],
)
def test_bad_options_name_their_cause(occupancy, option, cause):
    with pytest.raises(CommandError, match=cause):
        occupancy(option)


def test_the_input_is_never_overwritten(occupancy):
    with pytest.raises(CommandError, match="being read"):
        occupancy(f"--out={occupancy.path}")


def test_inquiries_scores_every_later_request(tmp_path):
    rows = requests(800)
    rows[-1]["reference"] = "=1+1"
    call_command(
        "backtest_inquiries",
        write_csv(tmp_path / "q.csv", rows),
        "--from=2025-05-01",
        out=tmp_path / "out.csv",
    )
    scores, later = pd.read_csv(tmp_path / "out.csv"), [row for row in rows if row["received_at"].month == 5]
    assert list(scores.columns) == ["method", "reference", "probability"]
    assert scores.reference.tolist() == [row["reference"] for row in later[:-1]] + ["'=1+1"]
    assert roc_auc_score([bool(row["booked_at"]) for row in later], scores.probability) > 0.7
