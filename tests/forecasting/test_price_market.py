"""The simulated market that examines the recommender."""

import re
import sys
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from benchmarks.prices.market import report
from benchmarks.prices.market.baseline import best_fixed_prices
from benchmarks.prices.market.demand import draw_demand
from benchmarks.prices.market.guests import NEVER, Guests, draw_guests
from benchmarks.prices.market.hotel import IS_OPEN, MEASURED_FROM, NIGHTS, REFERENCE, YEAR, Hotel
from benchmarks.prices.market.loop import FIRST_DECISION, Market, baseline, play
from benchmarks.prices.market.policy import Decision, keep_the_list
from benchmarks.prices.market.truth import Truth

SMALL = Hotel("small", (8, 5, 2), 1.7)
ELASTICITY = 1.5
COST = 30


@pytest.fixture(scope="module")
def market():
    random = np.random.default_rng(1)
    demand = draw_demand(SMALL, random)
    guests = draw_guests(demand, ELASTICITY, random)
    return Market(SMALL, COST, Truth(demand, ELASTICITY), guests, np.where(IS_OPEN, REFERENCE, np.nan))


@pytest.fixture(scope="module")
def crowd():
    """Enough guests for their shares to be close to the laws."""
    random = np.random.default_rng(2)
    demand = draw_demand(Hotel("large", (200, 200, 200), 1), random)
    return Truth(demand, ELASTICITY), draw_guests(demand, ELASTICITY, random)


def books_seen(market, price_factor=0.8, min_stay=1):
    seen = []

    def policy(books):
        seen.append(books)
        return Decision(books.list_price * price_factor, np.full_like(books.min_stay, min_stay))

    play(market, policy, every=60)
    return seen


def test_no_night_is_oversold_and_the_free_rooms_are_what_the_bookings_leave(market):
    for books in books_seen(market):
        left = books.rooms.copy()
        for stay in pd.DataFrame(asdict(books.bookings)).query(f"cancelled_on == {NEVER}").itertuples():
            left[stay.room_type, stay.arrival : stay.arrival + stay.nights] -= 1
        assert (left == books.free).all()
        assert left[:, IS_OPEN].min() == 0


def test_a_policy_sees_the_same_whatever_happens_later(market):
    books = books_seen(market)[5]
    guests = market.guests
    past = {name: values[guests.asked_on < books.today] for name, values in asdict(guests).items()}
    past["cancels_on"][past["cancels_on"] >= books.today] = NEVER

    np.testing.assert_equal(asdict(books_seen(replace(market, guests=Guests(**past)))[5]), asdict(books))


def test_a_policy_governs_every_booking_of_the_measured_year_and_no_other(market):
    books = books_seen(market, min_stay=3)[-1]
    is_measured = books.bookings.arrival >= MEASURED_FROM

    assert books.bookings.nights[is_measured].min() == 3
    assert books.bookings.nights[~is_measured].min() == 1
    assert books.price_changes.night.min() == MEASURED_FROM
    assert set(books.price_changes.made_on) == {FIRST_DECISION}
    assert market.guests.asked_on[market.guests.arrival >= MEASURED_FROM].min() >= FIRST_DECISION


def test_a_price_that_is_no_number_is_refused(market):
    with pytest.raises(ValueError, match="not above zero"):
        books_seen(market, price_factor=np.nan)


def test_keeping_the_list_earns_the_baseline(market):
    assert play(market, keep_the_list, every=30) == baseline(market)


def test_a_higher_price_sells_less_by_the_stated_elasticity(crowd):
    _, guests = crowd
    sold = {ratio: (guests.pays_up_to >= ratio * guests.reference).sum() for ratio in (0.95, 1, 1.05)}

    assert (sold[0.95] - sold[1.05]) / sold[1] / 0.1 == pytest.approx(ELASTICITY, rel=0.03)


def test_the_truth_is_what_guests_do_on_average(crowd):
    truth, guests = crowd
    today = MEASURED_FROM + 20
    asks = (guests.asked_on >= today) & (guests.asked_on < today + 100) & (guests.arrival < today + 60)
    expected = (truth.requests(today, today + 100) * truth.share_who_book(1.2 * REFERENCE))[:, : today + 60]
    assert (guests.pays_up_to >= 1.2 * guests.reference)[asks].sum() == pytest.approx(
        expected.sum(), rel=0.05
    )

    halfway = (guests.asked_on + guests.arrival) // 2
    stands = guests.cancels_on >= halfway
    come = truth.share_who_come(guests.asked_on, guests.arrival, halfway)
    assert (guests.cancels_on == NEVER).sum() == pytest.approx(come[stands].sum(), rel=0.003)


def test_the_baseline_beats_its_neighbours_in_a_year_like_the_one_before(market):
    demand = market.truth.demand
    prices = best_fixed_prices(SMALL, demand, ELASTICITY, COST, np.random.default_rng(3))
    again = replace(demand, requests=np.roll(demand.requests, YEAR, axis=1))
    again.requests[:, :MEASURED_FROM] = 0
    years = [draw_guests(again, ELASTICITY, np.random.default_rng(seed)) for seed in range(8)]

    def margin(list_price):
        return sum(baseline(replace(market, guests=guests, list_price=list_price)).margin for guests in years)

    assert prices.shape == (3, NIGHTS)
    assert margin(prices) > max(margin(0.9 * prices), margin(1.1 * prices), margin(market.list_price))


@pytest.mark.parametrize(
    ("response", "margins", "missed"),
    [
        ("assumed", {"automatic": 103, "ceiling": 105}, []),
        ("assumed", {"automatic": 102, "ceiling": 105}, ["busy: closes 40.0% of the gap, under 50%."]),
        ("assumed", {"automatic": 95, "ceiling": 98}, ["busy: the ceiling does not beat the baseline."]),
        ("half", {"automatic": 99.5}, []),
        ("twice", {"automatic": 98}, ["busy, twice the response: loses 2.00%, over 1%."]),
    ],
)
def test_the_report_names_what_is_missed(response, margins, missed):
    rows = [
        {"seed": seed, "policy": policy, "margin": margin, "revenue": margin}
        for seed in range(10)
        for policy, margin in {"baseline": 100, **margins}.items()
    ]
    outcomes = pd.DataFrame(rows).assign(hotel="busy", response=response, occupancy=1, full_nights=1)

    assert list(report.misses(report.summary(outcomes), 10)) == missed


def test_the_market_imports_nothing_from_forecasting():
    source = "".join(path.read_text() for path in Path(report.__file__).parent.glob("*.py"))
    modules = set(re.findall(r"^\s*(?:from|import) ([\w.]+)", source, re.MULTILINE))
    outside = {name.split(".")[0] for name in modules if not name.startswith("benchmarks.prices.market")}

    assert outside - sys.stdlib_module_names == {"numpy", "pandas", "scipy"}
