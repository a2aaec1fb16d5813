"""A total that was agreed for a stay, and a code for a fixed amount, come out as the guest was told."""

from decimal import Decimal as D

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from reservations.models import Board, Promotion, Stay
from resort.workflows.check_in import check_in
from resort_core.refusals import Refusal
from tests.api.conftest import api  # noqa: F401
from tests.desk.test_selling_pages import booking_form, change_form
from tests.support.bills import arrive, folio_of, invoice, set_tax
from tests.support.desk import (
    change,
    pass_time,
    prices,
    quote_of,
    room_type,
    sell,
    standard_plan,
    stay_request,
)
from tests.support.files import day

pytestmark = pytest.mark.usefixtures("books")


def offer_half_board():
    board = Board.objects.get(code="HB")
    board.price = D("13.33")
    board.is_active = True
    board.save()


@pytest.mark.parametrize("included", [True, False])
def test_agreed_total_is_exact_from_the_page_to_the_invoice(as_role, clock, included):
    set_tax("lodging", 10, included=included)
    manager = as_role("manager")
    form = booking_form(manager, room_departure=day(21), room_agreed_total="830.00")
    manager.post("/reservations/new/", form)
    stay = Stay.objects.get()
    assert quote_of(stay).total == 830
    check_in(stay=stay, user=None, accept_dirty=True)
    pass_time(clock, days=21)
    assert invoice(folio_of(stay)).total == 830


def test_agreed_total_is_exact_by_api(api):  # noqa: F811
    room = {"room_type": room_type("DBL").pk, "plan": standard_plan().pk, "adults": 2}
    room |= {"arrival": day(3), "departure": day(24), "agreed_total": "830.00"}
    made = api("post", "reservations/", {"new_guest": {"name": "Ada"}, "rooms": [room]}).json()
    [stay] = made["stays"]
    assert sum(D(night["price"]) for night in stay["nights"]) == 830
    changed = api("patch", f"stays/{stay['id']}/", {"departure": day(23), "agreed_total": "830.00"}).json()
    assert [night["price"] for night in changed["nights"]] == ["41.50"] * 20


def test_another_total_is_saved_even_if_the_average_night_stays_the_same(as_role):
    stay = sell(stay_request(3, 21, agreed_total=D(830)))
    manager = as_role("manager")
    form = change_form(manager, stay) | {"agreed_total": "829.95"}
    manager.post(f"/reservations/stays/{stay.pk}/change/", form)
    assert quote_of(stay).total == D("829.95")


def test_an_agreed_total_outlasts_other_changes_and_a_move():
    set_tax("lodging", 10, included=False)
    stay = sell(stay_request(3, 21, agreed_total=D(830)))
    change(stay, adults=1)
    change(stay, arrival=day(5), departure=day(26))
    assert quote_of(stay).total == 830
    change(stay, departure=day(27))
    assert quote_of(stay).total == D("869.52")
    change(stay, departure=day(7))
    assert prices(stay) == [D("39.53")] * 2
    change(stay, nightly_price=None)
    assert quote_of(stay).total == 220


def test_a_total_for_guests_in_the_house_counts_the_nights_that_are_charged(clock):
    set_tax("lodging", 10, included=False)
    stay = arrive(nights=4)
    pass_time(clock, days=1)
    with pytest.raises(Refusal, match=r"€110\.00"):
        change(stay, agreed_total=D(100))
    change(stay, agreed_total=D(310))
    assert prices(stay) == [100, D("66.67"), D("66.67"), D("66.66")]
    assert quote_of(stay).total == 310


def test_a_total_is_within_the_desks_limit_and_takes_no_further_discount(staff):
    set_tax("lodging", 10, included=False)
    clerk = staff["front_desk"]
    stay = sell(stay_request(agreed_total=D(198)), user=clerk)
    with pytest.raises(Refusal, match="needs a manager") as refused:
        change(stay, agreed_total=D("197.99"), user=clerk)
    assert refused.value.field == "agreed_total"
    for other in ({"discount": D(5)}, {"nightly_price": D(95)}, {"is_complimentary": True}):
        with pytest.raises(Refusal, match="A total is the final price"):
            sell(stay_request(agreed_total=D(198), **other))


@settings(max_examples=25)
@given(st.decimals(0, 5000, places=2), st.integers(0, 30), st.booleans())
def test_any_agreed_total_is_exact(total, nights, included):
    with transaction.atomic():
        offer_half_board()
        set_tax("lodging", D("7.7"), included=included)
        set_tax("board", 19, included=False)
        assert quote_of(sell(stay_request(3, nights, board="HB", agreed_total=total))).total == total
        transaction.set_rollback(True)


@pytest.mark.parametrize(("nights", "total"), [(1, 105), (2, 210), (7, 735)])
def test_fixed_discount_is_what_guest_saves(nights, total):
    set_tax("lodging", 10, included=False)
    Promotion.objects.create(code="FIVE", amount=5)
    assert quote_of(sell(stay_request(3, nights, promotion="FIVE"))).total == total


@settings(max_examples=25)
@given(st.decimals("0.01", 90, places=2), st.integers(1, 14), st.booleans())
def test_a_fixed_discount_never_saves_less_than_it_says(amount, nights, included):
    with transaction.atomic():
        offer_half_board()
        set_tax("lodging", 7, included=included)
        set_tax("board", 19, included=False)
        Promotion.objects.create(code="OFF", amount=amount)
        full = quote_of(sell(stay_request(3, nights, board="HB"))).total
        saved = full - quote_of(sell(stay_request(3, nights, board="HB", promotion="OFF"))).total
        # Added tax moves a total in steps of more than a cent, so not every total exists.
        assert 0 <= saved - amount * nights <= D("0.02")
        transaction.set_rollback(True)
