"""A code that needs a minimum stay gives no discount to a shorter one."""

from decimal import Decimal as D

import pytest

from billing.models import Line
from reservations.models import Board, Promotion
from resort.workflows.check_out import Settlement, check_out, preview_check_out
from tests.api.conftest import api  # noqa: F401
from tests.support.bills import accounts, arrive, balance, folio_of, pay, set_tax, set_terms
from tests.support.desk import change, pass_time, prices, sell, stay_request
from tests.support.files import day
from tests.support.stay_pages import ChangePage, drag, hidden_fields

pytestmark = pytest.mark.usefixtures("week")


@pytest.fixture
def week(books):
    return Promotion.objects.create(code="WEEK", percent=20, min_stay=7)


@pytest.fixture
def stay(week, clock):
    """Has slept two of seven nights, at 80 in place of 100."""
    stay = arrive(7, promotion="WEEK")
    pass_time(clock, days=2)
    return stay


def final_balance(stay, **options):
    return preview_check_out(stay, **options).folios[0].folio.balance


@pytest.mark.parametrize(("waive", "paid"), [("", 200), ("Storm", 160)])
def test_early_leaving_ends_promotion_at_check_out(stay, as_role, waive, paid):
    clerk = as_role("front_desk")
    address = f"/reservations/stays/{stay.pk}/check-out/"
    page = clerk.get(address)
    assert "The code WEEK needs 7 nights, so its discount of €40.00 is taken back." in page.text
    assert 'name="waive"' in page.text
    form = {"shown": "", "waive": waive}
    form |= hidden_fields(clerk.post(address, form))
    clerk.post(address, form | {"confirmed": "", f"by_{folio_of(stay).pk}": "cash"})
    assert accounts() == {"paid:cash": paid, "revenue:lodging": -paid}
    assert sum(line.amount for line in Line.objects.filter(date__lt=day(2))) == 160


@pytest.mark.parametrize(("waive", "total"), [("", 400), ("Storm", 320)])
def test_early_leaving_ends_promotion_when_the_stay_is_shortened(stay, as_role, clock, waive, total):
    page = ChangePage(as_role("front_desk"), stay, departure=day(4))
    assert "€80.00 is taken back. The new total includes €40.00 of that." in page.preview()
    page.preview(waive=waive)
    page.save()
    pass_time(clock, days=2)
    assert final_balance(stay) == total


def test_early_leaving_ends_promotion_on_the_tape_chart_and_by_api(stay, as_role, api):  # noqa: F811
    asked = drag(as_role("front_desk"), stay, departure=day(3))
    assert "its discount of €60.00 is taken back" in " ".join(asked["warnings"])
    pay(folio_of(stay), 200)
    answer = api("post", f"stays/{stay.pk}/check-out/").json()
    assert balance(folio_of(stay)) == 0
    assert "its discount of €40.00 is taken back" in answer["warnings"][0]


def test_the_discount_is_taken_back_once_and_returns_with_the_nights(stay):
    change(stay, departure=day(4))
    assert final_balance(stay) == 200
    change(stay, departure=day(7))
    assert (balance(folio_of(stay)), prices(stay)) == (160, [80] * 7)


def test_a_stay_that_is_still_long_enough_keeps_its_discount(clock):
    stay = arrive(9, promotion="WEEK")
    pass_time(clock, days=7)
    assert final_balance(stay) == 560


def test_a_guest_who_pays_for_all_the_nights_keeps_the_discount(clock):
    set_terms(early_percent=100)
    stay = arrive(7, promotion="WEEK")
    pass_time(clock, days=2)
    assert final_balance(stay) == 560


def test_each_part_of_the_discount_comes_back_with_its_own_tax(clock):
    set_tax("lodging", 10, included=False)
    set_tax("board", 20, included=False)
    board = Board.objects.get(code="BB")
    board.price = D(10)
    board.is_active = True
    board.save()
    stay = arrive(7, promotion="WEEK", board="BB")
    pass_time(clock, days=2)
    check_out(stay=stay, user=None, invoice=True, settle={folio_of(stay).pk: Settlement(D(268), "cash")})
    assert accounts() == {
        "paid:cash": 268,
        "revenue:lodging": -200,
        "revenue:board": -40,
        "tax:10": -20,
        "tax:20": -8,
    }


def test_nights_from_before_the_code_was_entered_had_no_discount_to_take_back(clock):
    stay = arrive(7)
    pass_time(clock, days=1)
    change(stay, promotion="WEEK")
    pass_time(clock, days=1)
    assert final_balance(stay) == 200


def test_shortening_before_arrival_says_why_the_nights_cost_more(as_role):
    stay = sell(stay_request(3, 7, promotion="WEEK"))
    page = ChangePage(as_role("front_desk"), stay, departure=day(5))
    assert "its discount of €40.00 is taken back" in page.preview()
    page.save()
    assert (prices(stay), Line.objects.count()) == ([100, 100], 0)


@pytest.mark.parametrize("has_arrived", [True, False])
def test_shortening_at_the_full_price_of_the_nights_given_up_keeps_the_discount(has_arrived):
    set_terms(fee_percent=100)
    stay = arrive(7, promotion="WEEK") if has_arrived else sell(stay_request(0, 7, promotion="WEEK"))
    change(stay, departure=day(2))
    assert (prices(stay), balance(folio_of(stay))) == ([80, 80], 400)


def test_a_fixed_discount_comes_back_as_the_guest_saved_it(clock):
    set_tax("lodging", 10, included=False)
    Promotion.objects.create(code="FIVE", amount=5, min_stay=7)
    stay = arrive(7, promotion="FIVE")
    pass_time(clock, days=2)
    assert final_balance(stay) == 220


def test_a_cancelled_stay_with_a_code_is_refused_at_check_out(api):  # noqa: F811
    stay = sell(stay_request(0, 7, promotion="WEEK"))
    api("post", f"stays/{stay.pk}/cancel/")
    assert "Only guests who are in the house" in api("post", f"stays/{stay.pk}/check-out/").text
