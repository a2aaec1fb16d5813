"""Undoing and dismissing, and what a new list keeps of the old ones."""

from decimal import Decimal

import pytest

from forecasting.models import Decision, Recommendation, RecommendationRun
from forecasting.recommendations.accept import accept, accept_automatically
from forecasting.recommendations.dismiss import dismiss
from forecasting.recommendations.selection import Selection
from forecasting.recommendations.undo import undo
from reservations.models import RatePlan
from resort_core.models import Property
from tests.support.desk import set_calendar
from tests.support.files import day
from tests.support.morning_list import make_list, min_stay, price, rate, set_settings, shortest_stay, states


@pytest.fixture
def user(rates, django_user_model):
    return django_user_model.objects.get()


def go_to(night):
    Property.objects.update(business_date=day(night))


def test_undo_restores_only_what_nobody_has_changed_since(user):
    own = RatePlan.objects.create(name="With spa")
    set_calendar(0, 9, plan=own, price=Decimal(150))
    set_settings(is_automatic=True)
    ids = make_list(price(0), price(1), price(2), price(3), price(4), min_stay(5), min_stay(6))
    decision = accept_automatically().decision
    go_to(1)
    set_calendar(2, 2, plan=own, price=Decimal(170))
    set_calendar(3, 3, price=Decimal(108))
    set_calendar(6, 6, plan=None, min_stay=2)
    for before, after in ((108, 115), (115, 108)):
        make_list(price(4, before, after))
        accept_automatically()

    outcome = undo(decision_id=decision.pk, user=user)

    assert [rate(night) for night in range(5)] == [108, 100, 100, 108, 108]
    assert [rate(night, plan=own) for night in range(5)] == [162, 150, 170, 150, 162]
    assert (shortest_stay(5), shortest_stay(6)) == (0, 2)
    assert outcome.left == {ids[0]: "over", ids[4]: "changed", ids[6]: "changed"}
    assert outcome.cells_kept == 2
    assert not undo(decision_id=decision.pk, user=user).done


def test_decisions_are_undone_from_the_latest_backwards(user):
    decisions = [
        accept(chosen=Selection(make_list(price(5, *step))), user=user) for step in ((100, 108), (108, 115))
    ]
    for outcome, restored in zip(decisions[::-1], (108, 100), strict=True):
        undo(decision_id=outcome.decision.pk, user=user)
        assert rate(5) == restored


def test_what_was_turned_down_does_not_come_back_unchanged(user):
    ids = make_list(price(20), price(21), min_stay(22))
    dismiss(chosen=Selection([ids[0], ids[2]]), user=user)
    accept(chosen=Selection([ids[1]]), user=user)
    undo(ids=[ids[1]], user=user)

    go_to(1)
    assert make_list(price(20), price(21), min_stay(22)) == []
    assert make_list(price(20, after=109), price(21, after=105)) == []
    assert len(make_list(price(20, after=95), price(20, 200, 210, "STE"), price(22))) == 3
    go_to(7)
    assert make_list(price(20), price(21)) == []
    assert len(make_list(price(20, after=109), price(21, after=105))) == 2


def test_what_was_accepted_by_mistake_is_back_on_its_list_once(user):
    make_list(price(5), price(6))
    mistake = accept(chosen=Selection(), user=user).decision
    for _ in range(2):
        undo(decision_id=mistake.pk, user=user)
    assert states() == ["undone", "undone", "open", "open"]

    chosen = accept(chosen=Selection(first=day(6)), user=user).decision
    assert (rate(5), rate(6)) == (100, 108)
    make_list()
    undo(decision_id=chosen.pk, user=user)
    assert (rate(6), states()) == (100, ["undone", "undone", "lapsed", "undone"])


def test_a_dismissal_can_be_undone(user):
    ids = make_list(price(5))
    undo(decision_id=dismiss(chosen=Selection(ids), user=user).decision.pk, user=user)
    assert accept(chosen=Selection(ids), user=user).done


def test_the_record_keeps_decisions_and_each_cells_last_undecided_one_for_three_years(user):
    accept(chosen=Selection(make_list(price(5))), user=user)
    for after in (104, 105, 106):
        make_list(price(6, after=after), price(7, after=after))
    make_list(price(7))

    assert states() == ["accepted", "lapsed", "open"]
    assert Recommendation.objects.get(state="lapsed").price == 106
    assert RecommendationRun.objects.count() == 3
    go_to(1200)
    make_list()
    assert (states(), Decision.objects.count(), RecommendationRun.objects.count()) == ([], 0, 1)
