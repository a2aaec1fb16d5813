from decimal import Decimal

import pytest

from forecasting.models import Decision
from forecasting.recommendations.locks import lock_nights
from tests.support.desk import room_type, set_calendar
from tests.support.files import day
from tests.support.morning_list import make_list, min_stay, price


def listed(api, **filters):
    return api("get", "recommendations/", filters, role="revenue").json()["results"]


def doubles(api, plan):
    cells = api("get", "rates/", {"plan": plan.pk, "first": day(3), "last": day(5)}).json()
    return [(cell["price"], cell["min_stay"]) for cell in cells if cell["room_type"] == room_type("DBL").pk]


def test_the_list_is_read_with_its_assumption_and_what_stands_in_the_way(api, rates):
    make_list(price(3), price(4, after=95), min_stay(5))
    set_calendar(4, 4, price=Decimal(120))
    rise, cut, minimum = listed(api)
    expected = {"night": str(day(3)), "price_now": "100.00", "price": "108.00", "gain": "40.00"}
    assert (expected | {"is_learnt": False, "loss_percent": 15, "obstacle": None}).items() <= rise.items()
    assert "3 rooms free" in rise["reason"]
    assert cut["obstacle"] == "changed"
    assert (minimum["kind"], minimum["min_stay"], minimum["price"]) == ("min_stay", 3, None)
    assert listed(api, first=day(4), last=day(4)) == [cut]
    assert listed(api, room_type=room_type("STE").pk) == listed(api, state="accepted") == []
    assert api("get", f"recommendations/{rise['id']}/").json() == rise


def test_accepting_acts_once_says_what_it_left_and_can_be_undone(api, rates):
    rise, locked, minimum = ids = make_list(price(3), price(4, after=95), min_stay(5))
    lock_nights(first=day(4), last=day(4), user=None)
    answer, repeat = (api("post", "recommendations/accept/", {"ids": ids}, key="k").json() for _ in range(2))
    assert (answer["accepted"], answer["left"]) == ([rise, minimum], [{"id": locked, "obstacle": "locked"}])
    assert repeat == answer | {"left": []}
    assert Decision.objects.get().user.role == "manager"
    assert doubles(api, rates) == [("108.00", 0), ("100.00", 0), ("100.00", 3)]
    assert api("post", "recommendations/accept/", {"ids": ids}).status_code == 409
    undone = api("post", "recommendations/undo/", {"decision": answer["decision"]}).json()
    assert (undone["accepted"], undone["undone"]) == ([], [rise, minimum])
    assert doubles(api, rates) == [("100.00", 0)] * 3


def test_a_range_is_accepted_only_from_the_list_that_was_read(api, rates):
    make_list(price(3), price(4))
    old = listed(api)[0]["run"]
    make_list(price(3, after=105), price(4, after=105))
    assert api("post", "recommendations/accept/", {"run": old}).json()["error"]["code"] == "stale"
    api("post", "recommendations/accept/", {"run": listed(api)[0]["run"], "first": day(4)})
    assert [rate for rate, _ in doubles(api, rates)] == ["100.00", "105.00", "100.00"]


@pytest.mark.parametrize("asked", [{}, {"first": day(3)}, {"ids": [1], "last": day(3)}])
def test_an_unclear_request_accepts_nothing(api, rates, asked):
    make_list(price(3))
    assert api("post", "recommendations/accept/", asked).status_code == 400
    assert not Decision.objects.exists()
