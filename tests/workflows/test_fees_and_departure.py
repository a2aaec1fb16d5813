from decimal import Decimal as D

import pytest

from billing.charge_moves import move_lines
from billing.models import BillingSettings, Invoice, Line, Payment
from billing.night_postings import post_tonight
from billing.payers import arrange_folio
from billing.payment_moves import move_payment
from billing.receivables import receivables
from billing.refunds import refund
from reservations.models import CancellationPolicy, Stay
from resort.workflows.cancellation import cancel, mark_no_show, reinstate
from resort.workflows.check_in import check_in
from resort.workflows.check_out import Settlement, Unsettled, check_out, preview_check_out
from resort_core.refusals import Refusal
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
    set_tax,
    set_terms,
    standing,
)
from tests.support.desk import change, free, pass_time, sell, stay_request
from tests.support.files import day

pytestmark = pytest.mark.usefixtures("books")


def test_a_cancellation_costs_what_was_booked_not_what_the_policy_says_now():
    set_tax("lodging", 25, included=False), set_terms(free_days=7, fee_percent=50)
    in_time, late = sell(stay_request(7)), sell(stay_request(6))
    CancellationPolicy.objects.update(fee_percent=100, free_days=30)
    assert (cancel(stay=in_time, user=None), cancel(stay=late, user=None)) == (0, 125)
    assert accounts() == {"guests": 125, "revenue:cancellation": -100, "tax:25": -25}


def test_fees_can_count_as_untaxed_damages():
    set_tax("lodging", 25), set_terms(fee_nights=1)
    BillingSettings.objects.update(fees_are_taxed=False)
    mark_no_show(stay=sell(stay_request(0)), user=None)
    assert accounts() == {"guests": 100, "revenue:room_fees": -100}


def test_a_fee_is_waived_with_a_reason_on_the_record(as_role):
    set_terms(fee_percent=50)
    first, _ = sell(stay_request(), stay_request())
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
    stay = sell(stay_request())
    cancel(stay=stay, user=None), invoice(folio_of(stay)), reinstate(stay=stay, user=None)
    assert ([row.total for row in Invoice.objects.all()], accounts()) == ([100, -100], {})
    assert cancel(stay=stay, user=None) == 100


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
    friend, host = sell(stay_request(0, 1, guest_name="Bo"), stay_request(0, 3))
    for stay in (friend, host):
        check_in(stay=stay, user=None)
    own = arrange_folio(owner=friend.reservation, folio=None, payer=friend.guest, parts=[], user=None)
    post(own, 15), pass_time(clock, days=1)
    with pytest.raises(Unsettled, match=r"€15\.00"):
        check_out(stay=friend, user=None)
    [issued] = check_out(stay=friend, user=None, invoice=True, settle={own.pk: Settlement(D(15), "cash")})
    assert (issued.buyer, balance(folio_of(host))) == ("Bo", 200)


def test_an_overstay_is_not_checked_out_unasked(clock, as_role):
    stay = arrive(1)
    pass_time(clock, days=3), pay(folio_of(stay), 100)
    assert (
        "2 nights since are not on this bill"
        in as_role("front_desk").get(f"/reservations/stays/{stay.pk}/check-out/").text
    )
    with pytest.raises(Refusal, match="due to leave on Wed 11 Jun"):
        check_out(stay=stay, user=None)
    check_out(stay=stay, user=None, left_on_time=True)


@pytest.mark.parametrize(
    ("policy", "dropping", "cancelling"),
    [({"fee_percent": 100}, 900, 100), ({"fee_nights": 2}, 100, 100), ({"free_days": 1}, 0, 0)],
)
def test_dropping_nights_first_makes_cancelling_no_cheaper(policy, dropping, cancelling):
    set_terms(**policy)
    stay = sell(stay_request(3, 10))
    change(stay, arrival=day(4), departure=day(14))
    change(stay, departure=day(5))
    assert (balance(folio_of(stay)), cancel(stay=stay, user=None)) == (dropping, cancelling)
    reinstate(stay=stay, user=None), change(stay, departure=day(14))
    assert balance(folio_of(stay)) == 0


def test_the_desk_issues_no_credit_note_by_way_of_a_change_but_can_see_a_guest_off(staff, clock):
    stay, clerk = arrive(2), staff["front_desk"]
    pass_time(clock, days=1), post_tonight(owner=stay.reservation, user=None)
    pay(folio_of(stay), 200), invoice(folio_of(stay))
    with pytest.raises(Refusal, match=r"on INV-2025-00001\. A credit note needs a manager"):
        change(stay, discount=D(5), user=clerk)
    check_out(stay=stay, user=clerk)
    assert (balance(folio_of(stay)), Invoice.objects.last().content["notes"]) == (
        -100,
        ["Reason: The stay was changed."],
    )


def test_the_desk_cannot_leave_a_bill_owing_by_the_back_door(staff, clock):
    stay, gone, clerk = arrive(1), sell(stay_request()), staff["front_desk"]
    cancel(stay=gone, user=None), pass_time(clock, days=1)
    folio = folio_of(stay)
    with pytest.raises(Refusal, match="a stay that is over needs a manager"):
        move_lines(folio=folio, line_ids=ids(standing()), to=folio_of(gone), user=clerk)
    check_out(stay=stay, user=clerk, settle={folio.pk: Settlement(D(100), "cash")})
    asked = {"payment": Payment.objects.get(), "amount": D(100), "user": clerk}
    for act, more in ((refund, {"reason": "Oops"}), (move_payment, {"to": folio_of(gone)})):
        with pytest.raises(Refusal, match="needs a manager"):
            act(**asked, **more)
    pay(folio, 100, "card", clerk), refund(reason="It was by card", **asked)
    assert accounts()["paid:card"] == 100
