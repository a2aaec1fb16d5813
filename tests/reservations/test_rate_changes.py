import uuid
from datetime import timedelta
from decimal import Decimal

import pytest

from forecasting.forecast_run import publish_forecast
from forecasting.models import ForecastNight
from reservations.models import Closure, Company, RateChange, RateDay, RatePlan
from resort_core.refusals import Refusal
from tests.support.desk import room_type, sell, set_calendar, stay_request
from tests.support.files import day

ACTIONS = "/forecast/actions/"


@pytest.fixture
def apply(rates, as_role):
    """Sends a newly drawn form for the third night from now."""
    client = as_role("revenue")

    def send(page=ACTIONS, **typed):
        form = {"key": uuid.uuid4(), "first": day(3), "last": day(3), "action": "rate_change"}
        if page == "/rates/":
            form |= {"plan": rates.pk, "types": [room_type("DBL").pk], "weekdays": range(7)}
        return client.post(page, form | typed, follow=True)

    return send


def price():
    return RateDay.objects.get(date=day(3), room_type=room_type("DBL"), price__isnull=False).price


@pytest.mark.parametrize("page", [ACTIONS, f"/forecast/nights/{day(3)}/", "/rates/"])
def test_apply_twice(apply, page):
    publish_forecast()
    key = uuid.uuid4()
    assert "+10%" in apply(page, key=key, change_percent=10).text
    assert "done already" in apply(page, key=key, change_percent=10).text
    again = apply(page, change_percent=10)
    assert "changed by +10% already" in again.text
    assert price() == 110
    apply(page, change_percent=10, accepted=again.context["question"].token)
    assert price() == 121
    apply(page, change_percent=10, accepted=again.context["question"].token)
    assert price() == 121


def test_apply_twice_asks_only_about_the_same_prices(apply, clock):
    apply(change_percent=10, room_type=room_type("STE").pk)
    apply(change_percent=10, first=day(4), last=day(9))
    apply(change_percent=10, room_type=room_type("DBL").pk)
    assert price() == 110
    apply(change_percent=-10)
    assert price() == 99
    RateChange.objects.update(made_at=clock.now - timedelta(hours=25))
    apply(change_percent=10)
    assert price() == Decimal("108.90")


def test_apply_twice_shows_what_was_applied_in_its_place(apply):
    publish_forecast()
    ForecastNight.objects.filter(date=day(3)).update(forecast=11.5, high=12)
    page = apply(change_percent=10, min_stay=2).text
    article = page[page.index("<article") : page.index("</article>")]
    assert f'action="#sell_out-{day(3)}"' in article
    assert "rates by +10%, minimum stay 2" in article
    refused = apply(change_percent="lots", alert=f"sell_out-{day(3)}").text
    assert "is not a number" in refused[refused.index("<article") : refused.index("</article>")]


def test_open_again_really_opens(apply):
    set_calendar(3, 3, stop_sell=True)
    with pytest.raises(Refusal, match="Stop-sell"):
        sell(stay_request(3, 1))
    assert "Still" not in apply(stop_sell="false").text
    assert sell(stay_request(3, 1))


def test_open_again_really_opens_or_names_what_still_stops_it(apply):
    saver = RatePlan.objects.create(name="Saver", parent=RatePlan.objects.get(), adjust_percent=-10)
    set_calendar(3, 3, plan=saver, stop_sell=True)
    apply(stop_sell="true")
    assert "Sales are stopped on Saver" in apply(stop_sell="false").text
    assert sell(stay_request(3, 1))
    Closure.objects.create(first_night=day(3), last_night=day(3), reason="Paint", room_type=room_type("STE"))
    page = apply(stop_sell="false").text
    assert "Suite is closed (Paint)" in page
    assert sell(stay_request(3, 1, plan_id=saver.pk))


def test_open_again_leaves_a_contracts_own_stop_and_says_so(apply):
    firm = RatePlan.objects.create(name="Firm", company=Company.objects.create(name="Firm"))
    set_calendar(3, 3, plan=firm, stop_sell=True)
    page = apply(stop_sell="false").text
    assert "Nothing changed" in page
    assert "Sales are stopped on Firm" in page


def test_the_rate_calendar_names_what_outlasts_a_change(apply):
    set_calendar(3, 3, plan=None, stop_sell=True, min_stay=5)
    page = apply("/rates/", stop_sell="false", min_stay=2).text
    assert "Sales are stopped on all plans" in page
    assert "The minimum stay is 5 on all plans" in page


def test_a_percentage_of_no_price_is_no_success(apply):
    page = apply("/rates/", first=day(500), last=day(501), change_percent=10).text
    assert "Nothing changed" in page
    assert "cells are changed" not in page
