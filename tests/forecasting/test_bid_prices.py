"""The network optimiser, against exact answers, and the benchmark that measures it."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy.stats import poisson

from benchmarks.prices import command, network_report
from benchmarks.prices.instances import read_instances
from benchmarks.prices.network_sales import Oversold, linear_bid_prices, request_paths, revenues
from forecasting.methods.prices.bid_prices import bid_prices
from forecasting.methods.prices.network import Network, consecutive, linear_plan
from tests.support.files import public_pricing


def hotel(capacity, stays, requests, **options):
    """A stay is its first night, its nights and its fare."""
    first, nights, fares = np.array(stays).T
    uses = consecutive(first, nights, len(capacity))
    return Network(np.array(capacity), uses, fares.astype(float), np.array(requests, float), **options)


def exact_value(network):
    """The dynamic program over every combination of rooms left."""
    takes = network.uses.T.toarray().astype(int)

    @cache
    def value(period, left):
        if period == len(network.requests):
            return 0
        refused = value(period + 1, left)
        gains = [
            max(fare + value(period + 1, tuple(left - rooms)) - refused, 0) if min(left - rooms) >= 0 else 0
            for fare, rooms in zip(network.fares, takes, strict=True)
        ]
        return refused + network.requests[period] @ gains

    return value


def three_nights():
    stays = [(0, 1, 80), (1, 1, 90), (2, 1, 80), (0, 2, 200), (0, 3, 330), (1, 1, 160)]
    early = [0.2, 0.4, 0.2, 0.1, 0.05, 0]
    late = [0.05, 0.1, 0.05, 0.15, 0.2, 0.2]
    return hotel([4, 4, 4], stays, [early] * 10 + [late] * 10, has_single_requests=True)


def test_one_night_has_the_ladder_of_the_exact_program():
    requests = [[0.6, 0.1]] * 6 + [[0.2, 0.4]] * 6
    network = hotel([5], [(0, 1, 70), (0, 1, 160)], requests, has_single_requests=True)
    value = exact_value(network)
    exact = [[value(period, (k,)) - value(period, (k - 1,)) for k in range(1, 6)] for period in range(13)]
    assert bid_prices(network)[:, 0, 1:] == pytest.approx(np.array(exact), abs=0.5)


@pytest.mark.parametrize("expected", [3, 12, 60])
def test_with_one_fare_a_room_is_worth_its_chance_of_selling(expected):
    ladder = bid_prices(hotel([80], [(0, 1, 100)], [[expected / 2]] * 2))[0, 0]
    assert ladder[1:] == pytest.approx(100 * poisson.sf(np.arange(80), expected), abs=2.5)


def test_a_week_counts_once_over_its_nights():
    ladders = bid_prices(hotel([12] * 7, [(0, 7, 700)], [[10]]))[0]
    assert ladders[:, 12] == pytest.approx([100 * poisson.sf(11, 10)] * 7, abs=2)


def test_the_one_tight_night_of_a_stay_bears_its_whole_fare():
    ladders = bid_prices(hotel([40, 2, 40], [(0, 3, 300)], [[12]]))[0]
    assert ladders[[0, 1, 2], [40, 2, 40]] == pytest.approx([0, 300, 0], abs=1)


def test_a_sold_out_night_keeps_its_worth_and_takes_the_demand_off_its_neighbours():
    ladders = bid_prices(hotel([0, 3], [(0, 2, 200)], [[15]]))[0]
    assert ladders[:, 1] == pytest.approx([200, 0], abs=1)


@pytest.mark.parametrize(("capacity", "expected"), [([0, 0], 5), ([3, 3], 0)])
def test_no_rooms_or_no_requests_are_no_fault(capacity, expected):
    ladders = bid_prices(hotel(capacity, [(0, 2, 200)], [[expected]]))
    assert np.isinf(ladders[:, :, 0]).all()
    assert not ladders[:, :, 1:].any()


@pytest.mark.parametrize("seed", range(20))
def test_a_room_is_worth_more_the_fewer_are_left_and_the_more_time_there_is(seed):
    random = np.random.default_rng(seed)
    stays = np.column_stack([random.integers(*span, 25) for span in [(0, 8), (1, 6), (-20, 900)]])
    requests = random.exponential(random.uniform(0.05, 1), (3, 25))
    ladders = bid_prices(hotel(random.integers(0, 15, 8), stays, requests))[:, :, 1:]
    assert 0 <= ladders.min() <= ladders.max() <= stays[:, 2].max() + 1e-6
    assert np.diff(ladders, axis=2).max() < 1e-6
    assert np.diff(ladders, axis=0).max() < 1e-6


def test_a_small_network_earns_nearly_the_exact_optimum():
    network = three_nights()
    best = exact_value(network)(0, (4, 4, 4))
    asked = request_paths(network, 200, seed=1)
    earned = revenues(network, bid_prices, asked).mean()
    assert 0.94 * best < earned < best < linear_plan(network).revenue
    assert revenues(network, linear_bid_prices, asked).mean() < earned


def test_the_benchmark_notices_a_policy_that_oversells():
    network = three_nights()
    with pytest.raises(Oversold):
        revenues(network, lambda left: np.zeros_like(bid_prices(left)), request_paths(network, 5, seed=1))


def test_the_linear_program_gives_the_published_bounds():
    instances = read_instances(public_pricing("published.csv").parent)
    bounds = [round(linear_plan(instance.network).revenue) for instance in instances]
    assert bounds == [21_531, 34_571, 19_882, 32_922, 17_530, 30_570]


def test_the_benchmark_names_each_figure_that_is_missed():
    instance = read_instances(public_pricing("published.csv").parent)[-1]
    with ThreadPoolExecutor(1) as pool:
        (result,) = network_report.measure([instance], 8, pool)
    assert result.optimiser.mean() > 1.1 * result.linear.mean()
    assert "| `rm_200_4_1.6_8.0` | 30,570 | 29,413 | 28,381 |" in network_report.report([result])

    def misses(share, **changes):
        earned = np.full(20, share * instance.best_published)
        return " ".join(network_report.misses([replace(result, optimiser=earned, **changes)]))

    assert not misses(1)
    assert "97.0%, and must be 98%" in misses(0.97)
    assert "above the LR bound" in misses(1.04)
    assert "DLP bound is not the published" in misses(1, linear_bound=30_000)


def test_the_command_names_a_folder_without_instances(tmp_path):
    with pytest.raises(SystemExit, match="cannot be read"):
        command.main([str(tmp_path), "--parts", "network"])
