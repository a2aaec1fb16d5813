from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from joblib import parallel_config

from forecasting.methods.night_calendar import night_calendar
from forecasting.methods.pretrained.inputs import inputs
from forecasting.methods.pretrained.network import WEIGHTS, store, stored_network
from forecasting.methods.pretrained.running_means import RunningMeans
from forecasting.methods.simulation.hotel import simulated_hotel
from forecasting.methods.simulation.pretraining import pretrained, simulated_examples

seeds = st.integers(0, 10**6)


@pytest.fixture(scope="module")
def unseen():
    with parallel_config("sequential"):
        return simulated_examples(range(10**7, 10**7 + 40))


def error(examples, guesses):
    return float(((guesses - examples.sold).abs() * examples.weight).mean())


def answers(network, examples):
    with torch.no_grad():
        return network(examples.table, examples.first_guess).T.clamp(min=0).minimum(examples.capacity)


def test_the_stored_weights_fit_the_inputs(unseen):
    """Fails when the inputs have changed and `make pretrain` has not been run."""
    low, median, high = answers(stored_network(), unseen)
    assert error(unseen, median) < 0.8 * error(unseen, unseen.first_guess)
    in_doubt = unseen.sold > 0
    assert 0.75 < ((low <= unseen.sold) & (unseen.sold <= high))[in_doubt].float().mean() < 0.85
    assert (low <= median + 1e-5).all()
    assert (median <= high + 1e-5).all()
    assert WEIGHTS.stat().st_size < 5_000_000


def test_pretraining_learns_and_what_it_stores_can_be_loaded(unseen, tmp_path):
    store(pretrained(unseen, steps=40), tmp_path / "weights.safetensors")
    _, median, _ = answers(stored_network(tmp_path / "weights.safetensors"), unseen)
    assert error(unseen, median) < 0.95 * error(unseen, unseen.first_guess)


@settings(max_examples=15, deadline=None)
@given(seeds, st.integers(1, 365), st.integers(28, 290))
def test_inputs_know_nothing_of_what_came_after_the_origin(seed, lead, origin):
    random = np.random.default_rng(seed)
    hotel = simulated_hotel(random)
    is_later = np.arange(hotel.length) - np.arange(366)[:, None] > origin
    other = replace(
        hotel,
        firm=np.where(is_later, random.uniform(0, 50, is_later.shape), hotel.firm),
        books=np.where(is_later, random.uniform(0, 50, is_later.shape), hotel.books),
    )
    # A later night is asked with it, as in a record of past forecasts.
    nights = np.array([origin + lead, hotel.length - 15])
    for one, another in zip(inputs(hotel, nights, lead), inputs(other, nights, lead), strict=True):
        assert np.isfinite(one).all()
        assert one[0] == pytest.approx(another[0], abs=1e-3)


@settings(max_examples=15, deadline=None)
@given(seeds)
def test_a_simulated_hotel_is_a_possible_one_and_the_same_for_its_seed(seed):
    hotel = simulated_hotel(np.random.default_rng(seed))
    assert np.array_equal(hotel.firm, simulated_hotel(np.random.default_rng(seed)).firm)
    assert np.all((hotel.sold >= 0) & (hotel.sold <= hotel.capacity))
    assert np.all((hotel.firm >= 0) & (hotel.firm <= hotel.books + 1e-3))
    assert hotel.firm[0] == pytest.approx(hotel.sold, abs=1e-3)


@given(seeds, st.integers(-30, 60), st.integers(0, 6), st.integers(-10, 49), st.sampled_from((1, 7)))
def test_running_means_equal_counting_by_hand(seed, first, more, origin, step):
    random = np.random.default_rng(seed)
    values, counted = random.random(50), random.random(50) < 0.7
    run = range(first, first + step * more + 1, step)
    known = [values[night] for night in run if 0 <= night <= origin and counted[night]]
    found = RunningMeans([values], counted).over(*np.array([[first], [run[-1]], [origin]]), step)
    assert found.known == pytest.approx([len(known) / len(run)])
    assert found.of[0] == pytest.approx([np.mean(known) if known else 0])


@pytest.mark.parametrize(
    ("country", "night", "last_year"),
    [
        ("AT", date(2025, 4, 18), date(2024, 3, 29)),  # Good Friday
        ("DE", date(2025, 5, 28), date(2024, 5, 8)),  # The eve of Ascension Day
        ("IT", date(2025, 8, 14), date(2024, 8, 14)),  # The eve of Ferragosto
        ("IT", date(2025, 7, 12), date(2024, 7, 13)),  # A plain Saturday
        ("", date(2025, 8, 14), date(2024, 8, 15)),
    ],
)
def test_a_night_is_compared_with_the_same_feast_or_else_the_same_weekday(country, night, last_year):
    calendar = night_calendar(country, pd.date_range(night, periods=1))
    assert calendar.days_to_last_year.tolist() == [(night - last_year).days]
