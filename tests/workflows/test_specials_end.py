"""Guests who stay shorter than booked pay what the shorter stay would have cost. Closed days stand."""

from decimal import Decimal as D

import pytest

from billing.models import Invoice, Line
from reservations.models import Board, Promotion
from resort.workflows.check_out import Settlement, check_out, preview_check_out
from tests.support.bills import accounts, arrive, balance, folio_of, set_tax, set_terms
from tests.support.desk import change, pass_time, prices, sell, stay_request
from tests.support.files import day
from tests.support.specials import last_minute, long_stay, seven_for_six, short_stay
from tests.support.stay_pages import ChangePage

pytestmark = pytest.mark.usefixtures("books")


def final_balance(stay, **options):
    return preview_check_out(stay, **options).folios[0].folio.balance


def test_seven_for_six_is_600_on_the_bill_after_six_nights_and_after_seven(clock):
    seven_for_six()
    stay = arrive(7)
    pass_time(clock, days=6)
    assert final_balance(stay) == 600
    pass_time(clock, days=1)
    [invoice] = check_out(
        stay=stay, user=None, invoice=True, settle={folio_of(stay).pk: Settlement(D(600), "cash")}
    )
    assert (invoice.total, accounts()) == (600, {"paid:cash": 600, "revenue:lodging": -600})


def test_each_part_of_a_special_comes_back_with_its_own_tax(clock):
    set_tax("lodging", 10, included=False)
    set_tax("board", 20, included=False)
    Board.objects.filter(code="BB").update(price=10, is_active=True)
    long_stay()
    stay = arrive(5, board="BB")
    pass_time(clock, days=2)
    assert (
        str(preview_check_out(stay).costs.warnings[0])
        == "By the terms of “Long”, the nights that remain cost €26.80 more."
    )
    assert final_balance(stay, waive="Storm") == D("241.20")
    check_out(stay=stay, user=None, invoice=True, settle={folio_of(stay).pk: Settlement(D(268), "cash")})
    assert accounts() == {
        "paid:cash": 268,
        "revenue:lodging": -200,
        "revenue:board": -40,
        "tax:10": -20,
        "tax:20": -8,
    }
    assert sum(line.amount for line in Line.objects.filter(date__lt=day(2))) == 216
    assert "Difference for the shorter stay, Long" in str(Invoice.objects.get().content)


def test_a_difference_is_charged_once_and_returns_with_the_nights(clock):
    long_stay(name="Longer", min_stay=8, percent=20)
    long_stay()
    short_stay()
    stay = arrive(8)
    pass_time(clock, days=2)
    for departure, so_far, to_come in (
        (4, 200, 100),
        (6, 200, 90),
        (3, 200, 100),
        (8, 160, 80),
        (5, 180, 90),
    ):
        change(stay, departure=day(departure))
        assert (balance(folio_of(stay)), prices(stay)[2]) == (so_far, to_come)
    assert final_balance(stay) == 240


def test_a_special_and_a_code_that_both_end_leave_the_full_price(clock):
    long_stay()
    Promotion.objects.create(code="WEEK", percent=20, min_stay=5)
    stay = arrive(5, promotion="WEEK")
    pass_time(clock, days=2)
    assert (balance(folio_of(stay)), final_balance(stay)) == (144, 200)


def test_guests_who_stay_longer_keep_the_special_that_they_have_slept_with(clock):
    seven_for_six()
    last_minute(percent=10)
    stay = arrive(6)
    pass_time(clock, days=2)
    change(stay, departure=day(7))
    assert prices(stay) == [90] * 7


@pytest.mark.parametrize(("waive", "nightly"), [("", 100), ("Regulars", 90)])
def test_the_clerk_is_told_of_a_special_that_ends_and_can_waive_that(as_role, waive, nightly):
    long_stay()
    stay = sell(stay_request(3, 5))
    page = ChangePage(as_role("front_desk"), stay, departure=day(6))
    assert "the nights that remain cost €30.00 more. The new total includes that." in page.preview()
    page.preview(waive=waive)
    page.save()
    change(stay, departure=day(7))
    assert (prices(stay), Line.objects.count()) == ([nightly] * 4, 0)


@pytest.mark.parametrize(
    ("special", "nights", "first", "last", "price", "fee"),
    [
        (long_stay, 5, 0, 3, 270, 180),
        (seven_for_six, 7, 1, 7, 600, 0),
        (seven_for_six, 8, 1, 8, 600, 100),
        (seven_for_six, 14, 0, 12, 1100, 100),
    ],
)
def test_a_stay_that_is_not_refundable_costs_the_same_when_shortened(
    special, nights, first, last, price, fee
):
    set_terms(fee_percent=100)
    special()
    stay = sell(stay_request(3, nights))
    change(stay, arrival=day(3 + first), departure=day(3 + last))
    assert (sum(prices(stay)), balance(folio_of(stay))) == (price, fee)
