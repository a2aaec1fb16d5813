"""All series here are simulated, each with a planted signal."""

from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forecasting.methods.series.auto_weights import combine
from forecasting.methods.series.comparison import attempt, measures
from forecasting.methods.series.importance import OWN_FORECAST
from forecasting.methods.series.levenberg_marquardt import Network
from forecasting.methods.series.method_definitions import METHODS, forecast
from forecasting.methods.series.method_names import DEEP, HYBRIDS, NAMES, PROPHET
from forecasting.methods.series.outside_variables import task_of
from forecasting.methods.series.periods import Frequency
from forecasting.methods.series.points import Points
from forecasting.methods.series.task import Forecast, NotApplicable, Task
from forecasting.methods.series.x13 import find_program

START, QUARTERS = date(2000, 1, 1), np.array([0.6, 1.0, 1.6, 0.8])
needs_x13 = pytest.mark.skipif(not find_program(), reason="X-13ARIMA-SEATS is not installed")


def each(names):
    marked = (pytest.param(n, marks=[needs_x13] if n.startswith(("x1", "seats")) else []) for n in names)
    return pytest.mark.parametrize("name", list(marked))


def noise(count, size=0.015, seed=0):
    return np.random.default_rng(seed).normal(1, size, count)


def seasonal(count, growth=0.0):
    return 1000 * np.resize(QUARTERS, count) * (1 + growth) ** np.arange(count)


def quarterly(values, horizon=4, **more):
    return Task(np.asarray(values, dtype=float), START, Frequency.QUARTER, horizon, **more)


def with_crises(*spans, count=80):
    """A crisis takes four tenths. The other variable has no effect."""
    crisis = np.zeros(count + 4)
    for first, end in spans:
        crisis[first:end] = 1
    truth = seasonal(count + 4) * (1 - 0.4 * crisis)
    variables = {"crisis": crisis, "idle": noise(count + 4, 1, seed=5)}
    return quarterly(
        (truth * noise(count + 4))[:count], variables=variables, known_ahead=frozenset(variables)
    )


def error(found, truth):
    return np.abs(found.mean / truth - 1).mean()


def test_every_name_has_a_method():
    assert sorted(METHODS) == sorted(NAMES)


@each(NAMES)
def test_the_contract(name):
    plain = seasonal(36) * noise(36)
    gaps, closed = plain.copy(), plain * np.resize([0, 1, 1, 1], 36)
    gaps[[9, 20, 21, 35]] = np.nan
    for values, must_apply in [
        (gaps, True),
        (closed, False),
        (np.zeros(36), True),
        (plain[:5], False),
        ([7], True),
    ]:
        try:
            found = forecast(name, quarterly(values, 6))
        except NotApplicable as reason:
            assert str(reason)
            assert name != "auto"
            assert not must_apply or len(values) == 1
            continue
        assert found.mean.shape == (6,)
        assert np.all(
            (found.low >= 0) & (found.low <= found.mean) & (found.mean <= found.high) & (found.high < 10**5)
        )
        if values is closed:
            assert (found.high[[0, 4]].tolist(), found.mean[2] > 1000) == ([0, 0], True)
        if values is gaps:
            assert np.all(found.low < found.high)
            assert np.array_equal(found.mean, forecast(name, quarterly(values, 6)).mean)


@each(NAMES)
def test_it_recovers_a_season_and_its_growth(name):
    truth = seasonal(64, growth=0 if name == "seasonal_naive" else 0.015)
    task = quarterly((truth * noise(64))[:60])
    # Repeating last year errs by 6%, and ignoring the season by 35%.
    assert error(forecast(name, task), truth[60:]) < 0.04


@each((*PROPHET, *HYBRIDS, *DEEP, "auto"))
def test_it_recovers_a_planted_crisis(name):
    past = (22, 27), (38, 41), (53, 59), (66, 69), (73, 75)
    calm, stormy = (forecast(name, with_crises(*past, *ahead)).mean for ahead in ([], [(81, 84)]))
    assert stormy[1:].sum() / calm[1:].sum() == pytest.approx(0.6, abs=0.15)
    assert stormy[0] / calm[0] == pytest.approx(1, abs=0.03)


@each(("sarimax", "prophet", "ets_ann", "lstm", "auto"))
def test_the_future_of_a_variable_is_seen_only_if_it_is_known_ahead(name):
    calm, stormy = (with_crises((30, 36), (60, 65), *last) for last in ([], [(80, 84)]))
    assert forecast(name, stormy).mean.sum() < 0.95 * forecast(name, calm).mean.sum()
    first, second = (forecast(name, replace(task, known_ahead=frozenset())) for task in (calm, stormy))
    assert np.array_equal(first.mean, second.mean)


@each(HYBRIDS[:1])
def test_importance_tells_the_crisis_from_an_idle_variable(name):
    shares = forecast(name, with_crises((22, 27), (38, 41), (53, 59), (66, 69))).importance
    assert sum(shares.values()) == pytest.approx(1)
    assert min(shares[OWN_FORECAST], shares["crisis"]) > 2 * shares["idle"]


@needs_x13
def test_the_three_census_methods_differ_and_x13_passes_over_an_outlier():
    values = seasonal(60) * noise(60)
    paths = {tuple(forecast(name, quarterly(values)).mean) for name in ("x11", "x13", "seats")}
    values[57] *= 3
    assert len(paths) == 3
    assert error(forecast("x13", quarterly(values)), seasonal(4)) < 0.03


@pytest.mark.parametrize(("frequency", "count", "horizon"), [("day", 1100, 90), ("week", 160, 13)])
@each(("auto", "ets", "arima", "prophet"))
def test_days_and_weeks_follow_their_year(name, frequency, count, horizon):
    steps, frequency = np.arange(count + horizon), Frequency(frequency)
    truth = 100 + 50 * np.sin(2 * np.pi * steps / (frequency.year * 365.25 / 364))
    truth *= 1 + 0.3 * (steps % 7 > 4) * (frequency == "day")
    assert (
        error(
            forecast(name, Task((truth * noise(len(steps)))[:count], START, frequency, horizon)),
            truth[count:],
        )
        < 0.05
    )


def test_levenberg_marquardt_fits_a_curve_and_regularisation_ignores_noise():
    inputs = np.linspace(-2, 2, 40)[:, None]
    curve = Network(inputs, np.sin(2 * inputs[:, 0]), units=5, is_bayesian=False, seed=0)
    assert np.abs(curve.predict(inputs) - np.sin(2 * inputs[:, 0])).max() < 0.02
    free, held = (
        Network(inputs, noise(40, 1) - 1, units=10, is_bayesian=b, seed=0).predict(inputs).std()
        for b in (False, True)
    )
    assert held < free / 2


def test_auto_leaves_out_a_member_that_failed_on_past_origins():
    def constant(value):
        return lambda task: Forecast.around(np.full(task.horizon, value), np.ones(task.horizon))

    assert combine(quarterly(100 * noise(40)), {"good": constant(100.0), "bad": constant(300.0)}).weights == {
        "good": 1,
        "bad": 0,
    }


@settings(max_examples=8)
@given(st.integers(0, 2**16))
def test_a_test_ignores_its_own_periods(seed):
    days = Frequency.QUARTER.starts(START, date(2004, 12, 31))
    values = seasonal(20) * noise(20, seed=seed)
    changed = np.concatenate([values[:16], 5 * values[16:]])
    first, second = (
        attempt("auto", Points.of("x", dict(zip(days, v, strict=True))), [], 4, is_test=True)
        for v in (values, changed)
    )
    assert np.array_equal(first.forecast.mean, second.forecast.mean)


def test_a_months_figure_is_not_known_before_the_month_ends():
    days = Points.of("days", dict.fromkeys(Frequency.DAY.starts(START, date(2000, 3, 20)), 1.0))
    monthly = Points.of("rate", {date(2000, month, 1): float(month) for month in (1, 2, 3)})
    assert task_of(days, [monthly], 5).variables["rate"][-10:].tolist() == [2] * 10
    assert task_of(days, [replace(monthly, is_known_ahead=True)], 5).variables["rate"][-1] == 3


def test_the_measures():
    found = Forecast.around(np.array([110.0, 180, 50]), np.full(3, 10))
    assert measures(found, np.array([100, 200, np.nan]), quarterly([0, 0, 0, 0, 30, 30])) == pytest.approx(
        {
            "MAE": 15,
            "RMSE": 250**0.5,
            "MAPE": 10,
            "sMAPE": 100 * (10 / 210 + 20 / 380),
            "MASE": 0.5,
            "R²": 0.9,
            "In interval": 50,
        }
    )


def test_the_network_on_prophets_residuals_follows_their_swings():
    truth = 100 + 20 * np.sign(np.sin(np.arange(333) / 9))
    task = Task((truth * noise(333))[:330], START, Frequency.DAY, 3)
    plain, hybrid = (error(forecast(name, task), truth[330:]) for name in ("prophet", "prophet_bgp_fnn"))
    assert hybrid < plain / 2


@each(("auto", "ets", "stl", "theta"))
def test_a_short_history_keeps_its_season_or_says_why_not(name):
    year = np.array([0, 0, 0, 300, 500, 800, 1000, 1000, 700, 300, 0, 0.0])
    task = Task((np.tile(year, 3) * noise(36))[3:27], START, Frequency.MONTH, 12)
    assert forecast(name, task).mean == pytest.approx(np.roll(year, -3), rel=0.1)
    if name == "auto":
        assert forecast(name, task.until(19, 12)).mean == pytest.approx(np.roll(year, -10), rel=0.1)
    else:
        with pytest.raises(NotApplicable, match="needs 24 months"):
            forecast(name, task.until(19, 12))


def test_a_crisis_that_shut_the_house_twice_is_no_closed_season():
    crisis = np.isin(np.arange(44), (33, 37)).astype(float)
    task = quarterly((seasonal(44) * noise(44) * (1 - crisis))[:40], variables={"crisis": crisis})
    assert forecast("sarimax", task).mean[1] == pytest.approx(1000, rel=0.1)


def test_a_forecast_that_runs_away_is_not_shown():
    with pytest.raises(NotApplicable, match="runs away"):
        forecast("prophet", quarterly(1.2 ** np.arange(20), 20))
