"""What counts as a payment, and payments that are probably mistyped."""

from decimal import Decimal as D

import pytest

from billing.deposits import request_deposits
from billing.folios import first_folio
from billing.ledger import open_ledger
from billing.models import Payment
from billing.refunds import refund
from tests.api.conftest import api  # noqa: F401
from tests.support.bills import arrive, folio_of, pay, report
from tests.support.desk import hold_block, pass_time
from tests.support.files import day
from tests.support.forms import notes_on, press

pytestmark = pytest.mark.usefixtures("books")
RECORD = "Record the payment"
TOO_MUCH = "€1,000.00 is €900.00 more than the €100.00 that is left to pay on this folio."


def take(client, folio, amount):
    return press(client, client.get(f"/billing/folios/{folio.pk}/pay/"), RECORD, amount=amount, method="cash")


def test_overpayment_is_asked(as_role):
    client = as_role("front_desk")
    asked = take(client, folio_of(arrive(1)), "1,000.00")
    assert TOO_MUCH in notes_on(asked, "warning")[0]

    asked = press(client, asked, RECORD, amount="2000")
    assert not Payment.objects.exists()

    assert notes_on(press(client, asked, RECORD), "success") == ["€2,000.00 is recorded."]
    assert Payment.objects.get().amount == 2000


def test_paying_ahead_for_the_stay_or_a_groups_deposit_is_not_asked_about(as_role):
    block = hold_block(3)
    request_deposits(owner=block, instalments=[(day(5), D(500))], user=None)
    client = as_role("front_desk")
    take(client, folio_of(arrive(2)), "200")
    take(client, first_folio(block), "500")
    assert Payment.objects.count() == 2


def test_overpayment_is_asked_only_on_pages_and_the_api_warns(api):  # noqa: F811
    asked = {"folio": folio_of(arrive(1)).pk, "method": "cash", "amount": "1000"}
    answer = api("post", "payments/", asked)
    assert (answer.status_code, answer.json()["warnings"]) == (201, [TOO_MUCH])
    exact = asked | {"folio": folio_of(arrive(1)).pk, "amount": "100"}
    assert api("post", "payments/", exact).json()["warnings"] == []


def test_the_check_out_page_takes_no_more_than_the_balance(as_role, clock):
    stay = arrive(1)
    pass_time(clock, days=1)
    pk = folio_of(stay).pk
    client = as_role("front_desk")
    page = client.post(f"/reservations/stays/{stay.pk}/check-out/")
    refused = press(client, page, "Check out", shown="", **{f"by_{pk}": "cash", f"balance_{pk}": "1000"})
    assert "the balance is now €100.00" in refused.text
    assert not Payment.objects.exists()


def test_refund_is_no_payment(as_role, staff):
    cashier = staff["manager"]
    payment = pay(folio_of(arrive()), 100, user=cashier)
    refund(payment=payment, amount=D(30), reason="Cold room", user=cashier)

    row = report("payments", 0, 0)["Cash"]
    assert row == {
        "Method": "Cash",
        "Payments": 1,
        "Received": 100,
        "Refunds": 1,
        "Refunded": -30,
        "Total": 70,
    }
    shift = as_role("manager").get(f"/billing/shifts/{payment.shift_id}/")
    [takings] = shift.context["report"].takings
    assert (takings.payments, takings.refunds) == (1, 1)


def test_a_refund_that_failed_is_neither_a_payment_nor_a_refund():
    folio = folio_of(arrive())
    payment = pay(folio, 100, "online")
    with open_ledger(None) as ledger:
        [given] = ledger.receive([Payment(folio=folio, method="online", amount=D(-30), source=payment)])
        ledger.receive([Payment(folio=folio, method="online", amount=D(30), source=given)])
    assert list(report("payments", 0, 0)["Total"].values())[1:] == [1, 100, 0, 0, 100]
