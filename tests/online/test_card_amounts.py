"""Amounts that Stripe does not charge never leave a guest without a way to book."""

from decimal import Decimal as D

import pytest

from billing.models import BillingSettings, Payment
from online.models import Booking
from reservations import catalogue
from reservations.models import DepositPolicy, Stay
from resort.workflows.card_payments import sweep
from resort_core.models import Property
from tests.support.bills import folio_of, pay, set_terms
from tests.support.desk import set_calendar


def card_only(price, percent, currency="EUR"):
    Property.objects.update(currency=currency)
    set_calendar(10, 11, price=D(price))
    set_terms(deposit=percent)
    DepositPolicy.objects.update(needs_card=True)
    catalogue.changed()


def ways(page):
    return [way[0] for way in page.context["ways"]]


@pytest.mark.parametrize(
    ("currency", "price", "percent", "sent", "paid"),
    [
        ("EUR", "10", 1, 50, "0.50"),
        ("HUF", "5000", 1, 17500, "175"),
        ("JPY", "1000", 1, 50, "50"),
        ("ISK", "10005", 33, 660300, "6603"),
        ("UGX", "10005", 33, 660300, "6603"),
        ("TWD", "1000", 30, 60000, "600"),
        ("KWD", "10.105", 30, 6070, "6.070"),
        ("KWD", "10.104", 100, 20200, "20.200"),
    ],
)
def test_a_deposit_is_charged_as_the_nearest_amount_that_stripe_takes(
    guest, stripe, currency, price, percent, sent, paid
):
    card_only(price, percent, currency)
    guest.book(2 * D(price), "card")
    page = guest.get(stripe.pay()["success_url"], follow=True).text
    assert (stripe.last["amount_total"], Payment.objects.get().amount) == (sent, D(paid))
    assert "Your booking is confirmed" in page
    assert "Please pay" not in page


def test_a_stay_that_costs_less_than_the_minimum_is_paid_at_the_hotel(guest, stripe):
    card_only("0.20", 100)
    assert ways(guest.hold()) == ["hotel"]
    page = guest.get(guest.order("0.40").url)
    assert "You can pay at the hotel" in page.text
    assert page.context["payable"] == []


@pytest.mark.parametrize(("price", "least"), [(1, 500), (600_000, 50)])
@pytest.mark.parametrize("way", ["transfer", "hotel"])
def test_an_amount_that_stripe_refuses_opens_another_way(guest, stripe, price, least, way):
    card_only(price, 100)
    stripe.least["eur"] = least
    if way == "hotel":
        BillingSettings.objects.update(bank_details="")
    assert ways(guest.hold()) == ["card"]
    page = guest.order(2 * price, "card")
    assert "cannot be paid by card" in page.text
    assert ways(page) == [way]
    booked = guest.get(guest.order(2 * price, way).url)
    assert (Stay.objects.get().status, booked.context["payable"]) == ("confirmed", [])
    assert ("IBAN PT00" if way == "transfer" else "You can pay at the hotel") in booked.text


def test_a_rest_below_the_minimum_is_not_offered_by_card(guest, stripe):
    booking = guest.book()
    pay(folio_of(Stay.objects.get()), "199.80")
    assert guest.get(booking.get_absolute_url()).context["payable"] == []


def test_a_refund_in_dinars_is_one_that_stripe_takes(guest, stripe):
    card_only("10.105", 100, "KWD")
    set_terms(fee_percent=33)
    guest.book("20.210", "card")
    guest.get(stripe.pay()["success_url"])
    address = Booking.objects.get().get_absolute_url()
    guest.post(f"{address}cancel/", {f"room{Stay.objects.get().pk}": "6.669"})
    sweep()
    assert [row["amount"] for row in stripe.refunds] == [13540]
