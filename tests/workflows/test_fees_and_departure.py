from decimal import Decimal as D

import pytest

from billing.models import BillingSettings, Invoice, Line, Payment
from billing.payers import arrange_folio
from billing.receivables import receivables
from reservations.models import CancellationPolicy, Stay
from resort.workflows import stays
from resort.workflows.departure import Settlement, Unsettled, check_out, preview_check_out
from tests.support.bills import (
    accounts,
    arrive,
    balance,
    company,
    folio_of,
    invoice,
    pay,
    post,
    set_tax,
    set_terms,
)
from tests.support.desk import change, free, pass_time, sell, wish
from tests.support.files import day

pytestmark = pytest.mark.usefixtures("books")


def test_a_cancellation_costs_what_was_booked_not_what_the_policy_says_now():
    set_tax("lodging", 25, included=False), set_terms(free_days=7, fee_percent=50)
    in_time, late = sell(wish(7)), sell(wish(6))
    CancellationPolicy.objects.update(fee_percent=100, free_days=30)
    assert (stays.cancel(stay=in_time, user=None), stays.cancel(stay=late, user=None)) == (0, 125)
    assert accounts() == {"guests": 125, "revenue:cancellation": -100, "tax:25": -25}


def test_fees_can_count_as_untaxed_damages():
    set_tax("lodging", 25), set_terms(fee_nights=1)
    BillingSettings.objects.update(fees_are_taxed=False)
    stays.mark_no_show(stay=sell(wish(0)), user=None)
    assert accounts() == {"guests": 100, "revenue:room_fees": -100}


def test_a_fee_is_waived_with_a_reason_on_the_record(as_role):
    set_terms(fee_percent=50)
    first, _ = sell(wish(), wish())
    client, address = as_role("front_desk"), f"/reservations/stays/{first.pk}/cancel/"
    assert (
        "a fee of €100.00 is charged. Cancelling the other rooms too costs €100.00 more"
        in client.get(address).text
    )
    client.post(address, {"confirmed": "", "all_rooms": "on", "waive": "Illness"})
    waived = Line.objects.exclude(reverses=None)
    assert [(line.amount, line.reason, line.user.role) for line in waived] == [
        (-100, "Illness", "front_desk")
    ] * 2
    assert accounts() == {}


def test_reinstating_takes_the_fee_back_even_from_an_invoice():
    set_terms(fee_percent=50)
    stay = sell(wish())
    stays.cancel(stay=stay, user=None), invoice(folio_of(stay)), stays.reinstate(stay=stay, user=None)
    assert ([row.total for row in Invoice.objects.all()], accounts()) == ([100, -100], {})
    assert stays.cancel(stay=stay, user=None) == 100


@pytest.mark.parametrize(
    ("policy", "fee"),
    [
        ({"fee_percent": 50}, 150),
        ({"fee_nights": 1}, 100),
        ({"early_percent": 10}, 30),
        ({"early_percent": 0}, 0),
    ],
)
def test_early_departure_costs_its_booked_fee_unless_waived(clock, policy, fee):
    set_terms(**policy)
    stay = arrive(5)
    pass_time(clock, days=2)
    assert preview_check_out(stay).folios[0].folio.balance == 200 + fee
    assert (Stay.objects.get().status, balance(folio_of(stay)), free(3)) == ("in_house", 200, 9)
    pay(folio_of(stay), 200)
    check_out(stay=stay, user=None, waive="Storm")
    assert (balance(folio_of(stay)), free(3)) == (0, 10)


def test_shortening_a_stay_is_no_way_round_the_fee_and_staying_on_takes_it_back(clock):
    set_terms(fee_percent=50)
    stay = arrive(5)
    change(stay, departure=day(2))
    assert balance(folio_of(stay)) == 150
    change(stay, departure=day(4))
    assert balance(folio_of(stay)) == 50


def test_check_out_needs_the_balance_settled(staff, clock):
    stay = arrive()
    pass_time(clock, days=2)
    folio = folio_of(stay)
    pay(folio, 150)
    with pytest.raises(Unsettled, match=r"€50\.00 to pay"):
        check_out(stay=stay, user=staff["front_desk"], override="Trust me")
    post(folio, 9)
    with pytest.raises(Unsettled, match=r"the balance is now €59\.00"):
        check_out(stay=stay, user=None, settle={folio.pk: Settlement(D(50), "card")})
    assert (Stay.objects.get().status, Payment.objects.count()) == ("in_house", 1)
    check_out(stay=stay, user=staff["manager"], override="Left at night", invoice=True)
    assert [row.amount for row in receivables(day(2))] == [59]


def test_or_moved_to_a_company_account(clock):
    stay, firm = arrive(), company()
    pass_time(clock, days=2)
    [issued] = check_out(
        stay=stay, user=None, invoice=True, settle={folio_of(stay).pk: Settlement(D(200), firm)}
    )
    assert (issued.buyer, issued.due_on, accounts()["receivables"]) == ("Firm Ltd", day(32), 200)


def test_a_friend_who_leaves_first_settles_only_their_own_folio(clock):
    friend, host = sell(wish(0, 1, guest_name="Bo"), wish(0, 3))
    for stay in (friend, host):
        stays.check_in(stay=stay, user=None)
    own = arrange_folio(owner=friend.reservation, folio=None, payer=friend.guest, parts=[], user=None)
    post(own, 15), pass_time(clock, days=1)
    with pytest.raises(Unsettled, match=r"€15\.00"):
        check_out(stay=friend, user=None)
    [issued] = check_out(stay=friend, user=None, invoice=True, settle={own.pk: Settlement(D(15), "cash")})
    assert (issued.buyer, balance(folio_of(host))) == ("Bo", 200)
