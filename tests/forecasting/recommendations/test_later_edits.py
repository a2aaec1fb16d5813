"""What people do to the calendar, the grid and the set-up after a list was made or accepted."""

from decimal import Decimal

import pytest

from forecasting.models import Recommendation
from forecasting.recommendations.accept import accept
from forecasting.recommendations.selection import Selection
from forecasting.recommendations.undo import undo
from reservations.models import Closure, Company, RatePlan, RoomType
from reservations.pricing.rate_change_outcomes import change_all_plans
from reservations.seasons.year_copy import PriceRise, copy_year
from reservations.setup.deletion import Deletion
from resort_core.consequence_warnings import Question
from resort_core.models import User
from tests.support.desk import room_type, set_calendar
from tests.support.files import day
from tests.support.morning_list import list_price, make_list, min_stay, price, rate, shortest_stay
from tests.support.seasons import add_periods, cell_on, set_prices


@pytest.fixture
def user(rates):
    add_periods(("June", "2025-06-10", "2025-06-30"))
    set_prices("June", 100)
    return User.objects.get()


@pytest.fixture
def contract(rates):
    company = Company.objects.create(name="Firm")
    return RatePlan.objects.create(name="Firm", company=company, parent=rates, adjust_percent=-20)


def accepted(user, *proposals):
    return accept(chosen=Selection(make_list(*proposals)), user=user).decision.pk


def test_a_percentage_asks_and_carries_no_recommendation_into_a_contract(user, contract):
    accepted(user, price(5), price(6, after=92))
    nights = {"first": day(5), "last": day(7), "types": [room_type("DBL")], "user": user}

    with pytest.raises(Question, match="A recommendation has moved 1 of these prices that way"):
        change_all_plans(change_percent=Decimal(10), accepted="", **nights)
    change_all_plans(change_percent=Decimal(10), **nights)

    assert [rate(night) for night in (5, 6, 7)] == [Decimal("118.80"), Decimal("101.20"), 110]
    assert [(list_price(night), rate(night, plan=contract)) for night in (5, 6, 7)] == [(110, 88)] * 3


@pytest.mark.parametrize(
    ("grid", "rise", "cut"),
    [(105, 108, 92), (108, 108, 92), (120, 120, 92), (85, 108, 85), (None, None, None)],
)
def test_the_grid_is_the_list_price_and_ends_what_it_overtakes(user, contract, grid, rise, cut):
    accepted(user, price(5), price(6, after=92))

    set_prices("June", grid)

    assert (rate(5), rate(6)) == (rise, cut)
    assert list_price(5) == list_price(6) == grid
    assert rate(5, plan=contract) == rate(6, plan=contract) == rate(7, plan=contract)


def test_undoing_after_a_change_of_the_grid_leads_to_the_grids_price(user):
    first = accepted(user, price(5), price(6))
    second = accepted(user, price(6, 108, 115))
    set_prices("June", 105)

    undo(decision_id=second, user=user)
    assert (rate(5), rate(6)) == (108, 108)
    undo(decision_id=first, user=user)
    assert [(rate(night), list_price(night)) for night in (5, 6)] == [(105, 105)] * 2


def test_a_price_that_a_person_confirmed_is_not_undone(user):
    first = accepted(user, price(5))
    set_calendar(5, 5, price=Decimal(108))
    undo(decision_id=accepted(user, price(5, 108, 115)), user=user)

    assert list(undo(decision_id=first, user=user).left.values()) == ["changed"]


def test_a_copied_year_keeps_an_accepted_minimum_stay(user, rates):
    # Both are Mondays.
    set_calendar(0, 20, plan=None, weekdays=[0], closed_to_departure=True)
    decision = accepted(user, min_stay(370))

    copy_year(year=2025, rise=PriceRise(), plan_ids=[rates.pk], user=user)

    assert (shortest_stay(370), cell_on(day(370), plan=None).closed_to_departure) == (3, True)
    undo(decision_id=decision, user=user)
    assert (shortest_stay(370), cell_on(day(370), plan=None).closed_to_departure) == (0, True)


def test_nights_that_were_closed_since_are_not_accepted(user):
    ids = make_list(price(5), min_stay(5), price(6), price(7))
    Closure.objects.create(first_night=day(5), last_night=day(5), reason="Works")
    set_calendar(6, 6, plan=None, stop_sell=True)

    assert accept(chosen=Selection(ids), user=user).left == dict.fromkeys(ids[:3], "closed")


def test_a_deleted_plan_and_room_type_leave_the_rest_to_undo(user):
    own = RatePlan.objects.create(name="With spa")
    set_calendar(5, 5, plan=own, price=Decimal(150))
    decision = accepted(user, price(5), price(5, 200, 210, "STE"))
    suite = room_type("STE")
    suite.rooms.update(is_retired=True)

    for item in (own, suite):
        Deletion(item, []).carry_out(accepted=None, user=user)

    assert (RatePlan.objects.count(), RoomType.objects.count(), Recommendation.objects.count()) == (1, 1, 1)
    assert undo(decision_id=decision, user=user).done
    assert rate(5) == 100
