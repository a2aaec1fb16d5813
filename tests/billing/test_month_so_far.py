"""The dashboard's room revenue and ADR are the occupancy report's."""

from decimal import Decimal as D

import pytest

from billing.charge_moves import move_lines
from billing.discounts import give_discount
from billing.night_postings import post_tonight
from billing.reports.occupancy_and_rates import month_so_far
from reservations.models import Board, CityTax
from resort.workflows.check_in import check_in
from resort_core.models import Property
from tests.support.bills import (
    arrive,
    company,
    folio_of,
    ids,
    report,
    set_tax,
    standing,
)
from tests.support.desk import change, pass_time, sell, stay_request
from tests.support.files import day
from tests.support.files import stay as row

pytestmark = pytest.mark.usefixtures("books")


def shown():
    figures = month_so_far(Property.current())
    return figures.sold, figures.revenue


def test_board_and_taxes_are_no_room_revenue(clock):
    set_tax("lodging", 10)
    set_tax("board", 10)
    CityTax.objects.create(valid_from=day(-800), amount=D("2.50"))
    Board.objects.filter(code="HB").update(price=20, is_active=True)
    stay = arrive(3, board="HB")
    assert stay.nights.first().price == 140
    assert shown() == (1, D("90.91"))

    pass_time(clock, days=1)
    assert shown() == (2, D("181.82"))
    assert month_so_far(Property.current()).adr == report("performance", -9, 1)["Total"]["ADR"] == D("90.91")


def test_corrections_to_closed_days_show_at_once(clock):
    stay = arrive(4)
    late = sell(stay_request(0, 4), name="Bo Late")
    pass_time(clock, days=1)
    assert shown() == (3, 300)

    check_in(stay=late, user=None, accept_dirty=True)
    assert shown() == (4, 400)

    folio = folio_of(stay)
    give_discount(folio=folio, line_ids=ids(standing(folio)), percent=D(10), reason="Noise", user=None)
    move_lines(folio=folio, line_ids=ids(standing(folio)), to=company(), user=None)
    assert shown() == (4, 390)


def test_tonight_follows_a_change_after_it_was_posted():
    stay = arrive(2)
    post_tonight(owner=stay.reservation, user=None)
    change(stay, nightly_price=D(80))
    assert shown() == (1, 80)


def test_an_import_reaches_the_closed_days(load):
    assert shown() == (0, 0)
    load([row("left", -5, status="stayed"), row("here", -1, 3, status="in_house")])
    assert shown() == (4, 400)
