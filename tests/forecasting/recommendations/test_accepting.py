"""Accepting writes the rate calendar, within the bounds, and never a locked or contracted price."""

import random
from decimal import Decimal

import pytest

from forecasting.models import RoomTypeBounds
from forecasting.recommendations.accept import accept, accept_automatically
from forecasting.recommendations.locks import lock_nights, unlock_nights
from forecasting.recommendations.selection import Selection
from online.models import SiteSettings
from reservations.models import Company, RateChange, RateChangeLine, RatePlan, Reservation
from reservations.pricing.rate_calendar import RateCalendar
from resort_channels.sending.going_live import go_live
from resort_channels.sending.sender import send_due
from resort_core.models import User
from tests.site.conftest import Visitor
from tests.support.channex import mapped_channel, plan_id
from tests.support.desk import pass_time, prices, room_type, sell, set_calendar, stay_request
from tests.support.files import day
from tests.support.morning_list import (
    TYPES,
    list_price,
    make_list,
    min_stay,
    price,
    rate,
    set_settings,
    shortest_stay,
    states,
)

pytestmark = pytest.mark.usefixtures("rates")


def accepted(*proposals):
    return take(make_list(*proposals))


def take(ids):
    return accept(chosen=Selection(ids), user=User.objects.get())


def contracted(name, **fields):
    return RatePlan.objects.create(name=name, company=Company.objects.create(name=name), **fields)


def test_accepted_prices_and_minimum_stays_reach_the_site_and_the_channels(books, channex):
    SiteSettings.objects.create(is_open=True)
    channel = mapped_channel(channex)
    go_live(channel=channel, user=None)
    send_due(channel)
    assert "€200" in Visitor().search(arrival=10, nights=2).text

    accepted(price(10), price(11, after=109), min_stay(12))
    send_due(channel)

    assert "€217" in Visitor().search(arrival=10, nights=2).text
    assert "€200" not in Visitor().search(arrival=12, nights=2).text
    assert [channex.held(plan_id(), day(night))["rates"][2] for night in (9, 10, 11)] == [100, 108, 109]
    assert channex.held(plan_id(), day(12))["min_stay_arrival"] == 3


def test_public_plans_follow_and_contracted_ones_stay(rates):
    derived = RatePlan.objects.create(name="Saver", parent=rates, adjust_percent=-10)
    own = RatePlan.objects.create(name="With spa")
    agreed = contracted("Operator")
    linked = contracted("Firm", parent=rates, adjust_percent=-20)
    set_calendar(5, 5, plan=own, price=Decimal(150))
    set_calendar(5, 5, plan=agreed, price=Decimal(70))

    accepted(price(5), min_stay(5))

    plans = (rates, derived, own, agreed, linked)
    assert [rate(5, plan=plan) for plan in plans] == [108, Decimal("97.20"), 162, 70, 80]
    assert [shortest_stay(5, plan) for plan in plans] == [3, 3, 3, 0, 0]
    stay = sell(stay_request(5, 1, plan_id=linked.pk), reservation=Reservation(company=linked.company))
    assert prices(stay) == [80]


def test_another_plan_comes_back_to_its_own_list_price():
    own = RatePlan.objects.create(name="With spa")
    set_calendar(5, 5, plan=own, price=Decimal(117))
    for before, after in ((100, 103), (103, 109), (109, 104), (104, 97), (97, 100)):
        accepted(price(5, before, after))
        assert abs(rate(5, plan=own) - Decimal("1.17") * after) <= Decimal("0.5")
    assert rate(5, plan=own) == 117


def test_the_list_price_is_what_a_person_last_set():
    accepted(price(5), price(6), price(7))
    accepted(price(5, 108, 115))
    set_calendar(6, 6, price=Decimal(108))
    set_calendar(7, 7, stop_sell=True)

    assert [(rate(night), list_price(night)) for night in (5, 6, 7)] == [(115, 100), (108, 108), (108, 100)]
    assert list(RateChangeLine.objects.filter(field="list_price").values_list("before", "after")) == [
        ("100", "108")
    ]


def test_taking_a_minimum_stay_back_leaves_the_one_that_a_person_set():
    set_calendar(5, 5, min_stay=2)
    accepted(min_stay(5, 2, 3))
    assert shortest_stay(5) == 3
    assert list(accepted(min_stay(5, 3, 1)).left.values()) == ["changed"]
    accepted(min_stay(5, 3, 2))
    set_calendar(5, 5, min_stay=0)
    assert shortest_stay(5) == 0


def test_what_has_changed_since_is_left_with_its_cause(clock):
    replaced = make_list(price(1), price(20))
    ids = make_list(
        *(price(0), price(1), price(2), price(3, after=92), price(4, after=110), price(5, after=106)),
        *(price(6, 200, 215, "STE"), min_stay(7), min_stay(8), price(9)),
    )
    pass_time(clock, days=1)
    lock_nights(first=day(1), last=day(1), user=None)
    set_calendar(2, 2, price=Decimal(101))
    set_settings(floor_percent=95, step_percent=9)
    set_calendar(5, 5, types=["STE"], price=Decimal(105))
    RoomTypeBounds.objects.create(room_type=room_type("STE"), ceiling=210)
    set_calendar(7, 7, max_stay=2)
    set_calendar(8, 8, min_stay=2)

    outcome = take(replaced + ids)

    causes = "replaced replaced over locked changed floor step order ceiling too_long changed"
    assert [outcome.left[pk] for pk in (replaced + ids)[:-1]] == causes.split()
    assert [rate(night) for night in range(10)] == [100, 100, 101, 100, 100, 100, 100, 100, 100, 108]
    unlock_nights(first=day(0), last=day(9), user=None)
    assert [each.night for each in take(ids).done] == [day(1)]


def test_accepting_twice_acts_once():
    ids = make_list(price(5))
    take(ids)
    changes = RateChange.objects.count()
    assert take(ids).left == {ids[0]: "decided"}
    assert (rate(5), RateChange.objects.count()) == (108, changes)


def test_automatic_mode_is_off_until_set_and_is_named_in_the_history(as_role):
    make_list(price(5), price(6, after=140))
    assert accept_automatically() is None
    assert states() == ["open", "open"]

    set_settings(is_automatic=True)
    accept_automatically()

    assert (rate(5), rate(6)) == (108, 100)
    client = as_role("revenue")
    assert client.get("/rates/history/").context["rows"][0].by == "Automatic mode"
    assert "Automatic mode accepted 1 recommendation for Sun 15 Jun 2025" in client.get("/rates/").text


@pytest.mark.parametrize("seed", range(3))
def test_recommendation_within_bounds(rates, seed):
    """Whatever is proposed, morning after morning."""
    chance = random.Random(seed)
    nights = range(1, 31)
    set_calendar(1, 30, types=["STE"], price=Decimal(112))
    linked = contracted("Firm", parent=rates, adjust_amount=-5)
    floor, ceiling, step = chance.randint(80, 95), chance.randint(105, 125), chance.randint(8, 15)
    set_settings(floor_percent=floor, ceiling_percent=ceiling, step_percent=step, is_automatic=True)
    lock_nights(first=day(10), last=day(14), user=None)
    type_ids = {kind: room_type(kind).pk for kind in TYPES}

    def table(plan):
        calendar = RateCalendar(day(1), day(30), "EUR")
        return {(n, kind): calendar.rate(plan, type_ids[kind], day(n)) for n in nights for kind in TYPES}

    listed, agreed = table(rates), table(linked)
    for _ in range(5):
        before = table(rates)
        make_list(*(price(n, now, now + chance.randint(-18, 18), kind) for (n, kind), now in before.items()))
        outcome = accept_automatically()
        after = table(rates)
        assert outcome.done and outcome.left
        for key, now in after.items():
            assert listed[key] * floor <= now * 100 <= listed[key] * ceiling
            assert abs(now - before[key]) * 100 <= before[key] * step
            assert now == listed[key] or not 10 <= key[0] <= 14
        assert all(after[night, "DBL"] <= after[night, "STE"] for night in nights)
        assert table(linked) == agreed
