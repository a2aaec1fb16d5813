from decimal import Decimal as D

import pytest
from hypothesis import given
from hypothesis import strategies as st

from billing.bill import Bill
from billing.charge_moves import move_lines, split_lines
from billing.city_tax_exemptions import exempt_from_city_tax
from billing.discounts import give_discount
from billing.folios import first_folio, folios_of
from billing.models import Line
from billing.night_postings import post_tonight
from billing.payers import arrange_folio, move_to_company
from billing.reversals import reverse_lines
from reservations.groups.blocks import reservation_in
from reservations.models import Board, CityTax, Extra, Guest
from reservations.pricing.stay_request import StayRequest
from resort.workflows.check_out import check_out
from resort_core.models import Property
from resort_core.money import share_out
from resort_core.refusals import Refusal, Stale
from tests.support.bills import (
    accounts,
    arrive,
    balance,
    company,
    folio_of,
    ids,
    invoice,
    pay,
    post,
    report,
    set_tax,
    standing,
)
from tests.support.desk import change, hold_block, pass_time, quote_of
from tests.support.files import day

pytestmark = pytest.mark.usefixtures("books")


def three_ways(folio, lines):
    shares = [(payer, D(1)) for payer in (folio, Guest(name="Bo"), Guest(name="Cy"))]
    split_lines(folio=folio, line_ids=ids(lines), shares=shares, user=None)
    return [folio.balance for folio in folios_of(folio.owner)]


def test_split_three_ways():
    folio = folio_of(arrive())
    assert three_ways(folio, [post(folio, 100)]) == [D("33.34"), D("33.33"), D("33.33")]


def test_a_split_shares_the_odd_cents_over_the_whole_and_takes_discounts_along(clock):
    folio = folio_of(arrive(4))
    pass_time(clock, days=4)
    give_discount(folio=folio, line_ids=ids(standing()), amount=D(100), reason="Noise", user=None)
    assert three_ways(folio, standing()) == [100, 100, 100]


@given(st.integers(-(10**6), 10**6), st.lists(st.integers(0, 1000), min_size=1).filter(any))
def test_shares_add_up_and_each_is_within_a_cent_of_its_due(cents, weights):
    amount = D(cents) / 100
    shares = share_out(amount, list(map(D, weights)), "EUR")
    assert sum(shares) == amount
    assert all(
        abs(share - amount * w / sum(weights)) < D("0.01") for share, w in zip(shares, weights, strict=True)
    )


def test_currency_without_cents_on_a_bill():
    Property.objects.update(currency="JPY")
    set_tax("other", 10, included=False)
    folio = folio_of(arrive())
    assert three_ways(folio, [post(folio, 1000)]) == [367, 366, 366]
    assert invoice(folio).content["sums"][-1][1] == "367\xa0JPY"


def test_reversal_once():
    folio = folio_of(arrive())
    line = post(folio, 50)
    reverse_lines(folio=folio, line_ids=[line.pk], reason="Wrong room", user=None)
    assert balance(folio) == 0
    for either in Line.objects.all():
        with pytest.raises(Stale):
            reverse_lines(folio=folio, line_ids=[either.pk], reason="Again", user=None)
    assert sorted(Line.objects.values_list("amount", "reverses")) == [(-50, line.pk), (50, None)]


def test_an_invoiced_line_cannot_be_moved_discounted_or_reversed():
    folio = folio_of(arrive())
    asked = {"folio": folio, "line_ids": [post(folio, 50).pk], "user": None}
    invoice(folio)
    for act, more in (
        (move_lines, {"to": company()}),
        (reverse_lines, {"reason": "x"}),
        (give_discount, {"reason": "x", "amount": D(1)}),
    ):
        with pytest.raises(Stale):
            act(**asked, **more)


def test_lodging_goes_to_the_company_and_extras_to_the_guest(clock):
    garage = Extra.objects.create(name="Garage", price=12, basis="night")
    stay = arrive(3, extra_ids=(garage.pk,))
    pass_time(clock, days=1)
    firm = arrange_folio(owner=stay.reservation, folio=None, payer=company(), parts=["lodging"], user=None)
    assert (balance(firm), balance(folio_of(stay))) == (100, 12)
    assert [s.final_balance for s in Bill(stay.reservation, Property.current()).folios] == [36, 300]
    pass_time(clock, days=2)
    assert (balance(firm), balance(folio_of(stay))) == (300, 36)


def test_a_master_folio_takes_its_groups_lodging_unless_a_guest_pays_their_own(clock):
    CityTax.objects.create(valid_from=day(-9), amount=1)
    group = hold_block(3, arrival=0, release=1)
    master = arrange_folio(
        owner=group, folio=first_folio(group), payer=company(), parts=["lodging"], user=None
    )
    first, second, third = (arrive(reservation=reservation_in(group)) for _ in range(3))
    arrange_folio(owner=third.reservation, folio=folio_of(third), payer=None, parts=["lodging"], user=None)
    pass_time(clock, days=2)
    assert [balance(folio) for folio in (master, *map(folio_of, (first, second, third)))] == [400, 4, 4, 204]
    pay(folio_of(first), 4)
    check_out(stay=first, user=None)
    assert len(invoice(master).content["sections"]) == 2


def test_a_discount_keeps_each_lines_tax_and_spares_the_city_tax(clock):
    set_tax("lodging", 10), set_tax("board", 25)
    Board.objects.filter(code="BB").update(price=D("12.50"), is_active=True)
    CityTax.objects.create(valid_from=day(-9), amount=1)
    folio = folio_of(arrive(1, board="BB", nightly_price=D(135)))
    pass_time(clock, days=1)
    give_discount(folio=folio, line_ids=ids(standing()), percent=D(20), reason="Noise", user=None)
    assert accounts() == {
        "guests": 110,
        "revenue:lodging": -80,
        "tax:10": -8,
        "revenue:board": -16,
        "tax:25": -4,
        "revenue:city_tax": -2,
    }
    with pytest.raises(Refusal, match=r"at most €108\.00"):
        give_discount(folio=folio, line_ids=ids(standing()), amount=D("108.01"), reason="More", user=None)


def test_the_desk_cannot_get_round_its_discount_limit(staff, clock):
    folio = folio_of(arrive(1, discount=D(4)))
    pass_time(clock, days=1)
    asked = {"folio": folio, "line_ids": ids(standing()), "reason": "Why not"}
    give_discount(percent=D(5), user=staff["front_desk"], **asked)
    with pytest.raises(Refusal, match="More than 10% off in all needs a manager"):
        give_discount(percent=D(5), user=staff["front_desk"], **asked)
    with pytest.raises(Refusal, match="needs a manager"):
        reverse_lines(user=staff["front_desk"], **asked)
    reverse_lines(user=staff["manager"], **asked)
    pass_time(clock, days=1)
    assert balance(folio) == 0


def test_moving_the_balance_to_a_company_takes_the_deposit_along():
    folio, firm = folio_of(arrive()), company()
    post(folio, 20), pay(folio, 50), invoice(folio), post(folio, 100)
    target = move_to_company(folio=folio, company=firm, user=None)
    assert (balance(folio), balance(target), target.payer) == (0, 70, firm)


def test_an_invoice_keeps_its_debtor():
    stay = arrive()
    folio = folio_of(stay)
    post(folio, 20), invoice(folio)
    with pytest.raises(Refusal, match="on an invoice to the present payer"):
        move_to_company(folio=folio, company=company(), user=None)
    with pytest.raises(Refusal, match="has an invoice to its payer"):
        arrange_folio(owner=stay.reservation, folio=folio, payer=Guest(name="Bo"), parts=[], user=None)
    assert folio_of(stay).payer.name == "Ada Example"


def test_extras_of_past_days_stand_and_new_ones_start_today(clock):
    garage, spa, dog = (
        Extra.objects.create(name=name, price=price, basis=basis).pk
        for name, price, basis in (("Garage", 20, "night"), ("Spa", 7, "person"), ("Dog", 1, "night"))
    )
    stay = arrive(5, extra_ids=(garage, spa))
    pass_time(clock, days=2)
    change(stay, extra_ids=(dog,), adults=1)
    assert (balance(folio_of(stay)), StayRequest.of(stay).extra_ids) == (200 + 40 + 14, (dog,))
    pass_time(clock, days=2)
    change(stay, extra_ids=(dog, garage, spa))
    pass_time(clock, days=1)
    assert balance(folio_of(stay)) == quote_of(stay).total == 500 + 60 + 14 + 3
    assert not Line.objects.exclude(reverses=None).exists()


def test_a_repriced_night_keeps_its_split_discount_and_waiver():
    stay = arrive()
    folio = folio_of(stay)
    post_tonight(owner=stay.reservation, user=None)
    shares = [(folio, D(1)), (company(), D(2)), (Guest(name="Bo"), D(1))]
    split_lines(folio=folio, line_ids=ids(standing()), shares=shares, user=None)
    _, firm, friend = folios_of(stay.reservation)
    reverse_lines(folio=friend, line_ids=ids(standing(friend)), reason="Guest of the house", user=None)
    give_discount(folio=folio, line_ids=ids(standing(folio)), percent=D(50), reason="Noise", user=None)
    change(stay, nightly_price=D(80))
    assert [balance(each) for each in (folio, firm, friend)] == [10, 40, 0]


def test_one_guest_of_two_is_exempt_from_city_tax(clock):
    CityTax.objects.create(valid_from=day(-9), amount=D("2.50"))
    folio = folio_of(arrive(3))
    pass_time(clock, days=3)
    asked = {"folio": folio, "line_ids": ids(standing(kind="city_tax")), "reason": "Carer", "user": None}
    exempt_from_city_tax(guests=1, **asked)
    with pytest.raises(Refusal, match="Not that many"):
        exempt_from_city_tax(guests=2, **asked)
    assert list(report("city-tax", 0, 9)["Total"].values())[1:] == [6, 3, 3, D("7.50")]
    assert invoice(folio).content["sections"][0][1][-1][:2] == [
        "10 Jun – 12 Jun 2025",
        "Exempt from: City tax",
    ]
