"""What a group displaces, and the lowest price worth taking."""

from decimal import Decimal

import numpy as np
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from scipy.stats import poisson

from forecasting.bid_ladders import store_ladders
from forecasting.models import BidLadder, RecommendationSettings
from forecasting.recommendations.run import publish_recommendations
from inquiries.inquiry_edits import record_inquiry
from reservations.groups.blocks import release_block, reservation_in
from reservations.models import Board
from tests.support.desk import hold_block, room_type, sell, stay_request
from tests.support.files import TODAY, day
from tests.support.histories import weekly_stays


@pytest.fixture
def ladders(rates):
    """For 30 nights, the last double is worth 70, the one before 60, and so on. A suite is worth 150."""
    rungs = np.array([[np.inf, 70, 60, 50, 40, 30, 20, 10, 0, 0, 0], [np.inf, *[150] * 10]])
    demand = np.full((2, 31), 4.0)
    demand[:, 30] = np.nan
    RecommendationSettings(room_cost=30).save()
    store_ladders(
        today=TODAY,
        type_ids=[room_type("DBL").pk, room_type("STE").pk],
        ladders=np.repeat(rungs[:, None], 31, axis=1),
        demand=demand,
        returning=np.zeros((2, 31), int),
    )


@pytest.fixture
def ask(ladders, as_role):
    client = as_role("revenue")
    usual = {"arrival": day(20), "departure": day(22), "persons": 12}
    return lambda **given: client.get("/forecast/groups/", usual | given)


def test_a_group_pays_for_what_it_displaces_and_for_its_rooms(ask):
    page = ask(price="20")
    lowest = page.context["lowest"]
    # Six of ten doubles are the rungs 0, 0, 0, 10, 20 and 30, on two nights.
    assert (lowest.displaced, lowest.room_costs, lowest.per_room, lowest.per_person) == (120, 360, 40, 20)
    assert page.context["displaced_rooms"] == pytest.approx(2 * poisson.sf(range(4, 10), 4).sum())
    assert page.context["gain"] == 0
    assert "€12 worse off" in ask(price="39", per="room").text
    assert "Double,6,10,0.8,60.00" in ask(format="csv").text


def test_the_price_follows_the_books_and_expected_cancellations(ask):
    sell(stay_request(20, 1))
    assert ask().context["lowest"].displaced == 160
    BidLadder.objects.update(returning=1)
    assert ask().context["lowest"].displaced == 90


def test_a_cost_that_is_raised_after_the_nightly_job_is_not_counted_twice(ask):
    RecommendationSettings.objects.update(room_cost=40)
    page = ask()
    lowest = page.context["lowest"]
    assert lowest.room_costs == 480
    assert float(lowest.displaced) == pytest.approx(120 - 10 * page.context["displaced_rooms"], abs=0.01)


def test_further_meals_count_and_prices_are_rounded_up(ask):
    board = Board.objects.get(code="HB")
    board.price = Decimal(25)
    board.save()
    lowest = ask(persons=11, board="HB").context["lowest"]
    assert (lowest.board, lowest.per_person) == (550, Decimal("46.82"))
    assert ask(persons=11, board="HB", price="46.82").context["gain"] >= 0


def test_any_type_takes_the_dear_rooms_last(ask):
    rows = ask(persons=22, departure=day(21), format="csv").text
    assert "Double,10,10" in rows
    assert "Suite,1,2" in rows


@pytest.mark.parametrize(
    ("given", "answer"),
    [
        ({"persons": 26}, "cannot take the group"),
        ({"departure": day(31)}, "no estimate for 1 night"),
        ({"departure": day(20)}, "1 to 60 days after the arrival"),
        ({"departure": day(81)}, "1 to 60 days after the arrival"),
        ({"arrival": day(-1)}, "before the business date"),
        ({"arrival": ""}, "required"),
        ({"rooms": 2}, "12 persons do not fit"),
        ({"rooms": 13}, "more rooms than persons"),
    ],
)
def test_the_page_says_why_there_is_no_price(ask, given, answer):
    page = ask(**given)
    assert answer in page.text
    assert "Lowest price per" not in page.text


def test_a_blocks_own_rooms_do_not_count_against_it(ask, client):
    before = ask(persons=20, room_type=room_type("DBL").pk).context["lowest"]
    block = hold_block(10, nightly_price=Decimal(80))
    sell(stay_request(20, 2), reservation=reservation_in(block))
    address = f"/forecast/groups/{block.pk}/"
    page = client.get(address)
    assert page.context["lowest"] == before
    assert page.context["gain"] == 1600 - 560 - 600
    release_block(block=block, user=None)
    assert client.get(address).context["lowest"].room_nights == 2


def test_a_block_without_rooms_says_so(ask, client):
    block = hold_block(2)
    release_block(block=block, user=None)
    assert "no rooms from tonight on" in client.get(f"/forecast/groups/{block.pk}/").text


def test_a_large_inquiry_leads_to_its_price(ask, client):
    def page_of(adults):
        inquiry = record_inquiry(
            guest=f"Choir of {adults}", arrival=day(20), departure=day(22), adults=adults
        )
        return client.get(inquiry.get_absolute_url())

    assert "Is the group worth it?" not in page_of(4).text
    assert client.get(page_of(12).context["as_group"]).context["lowest"].per_person == 20


def test_after_the_nightly_step_a_busy_night_costs_more_than_a_quiet_one(ask, load):
    publish_recommendations()
    assert "no estimate" in ask().text
    load(weekly_stays(70))
    publish_recommendations()
    group = {"persons": 16, "room_type": room_type("DBL").pk}
    tuesday, saturday = (ask(arrival=day(n), departure=day(n + 1), **group).context for n in (49, 53))
    assert 30 <= tuesday["lowest"].per_room < saturday["lowest"].per_room - 15 < 85
    # A displaced guest pays 100, of which the room costs 30. A few would have stayed longer.
    assert 68 < float(saturday["lowest"].displaced) / saturday["displaced_rooms"] < 85


def test_a_long_stay_makes_no_more_queries(ask):
    def queries(**given):
        with CaptureQueriesContext(connection) as made:
            ask(**given)
        return len(made)

    ask()
    assert queries(arrival=day(1), persons=22) == queries()
