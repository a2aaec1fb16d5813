"""Refunds and disputes that begin at Stripe."""

from datetime import timedelta
from decimal import Decimal as D

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from billing.models import Payment
from billing.payment_moves import move_payment
from billing.refunds import refund
from online.models import Notice
from resort.workflows.card_payments import is_sweep_due, sweep
from resort_core.refusals import Refusal
from tests.reservations.test_race import at_once
from tests.support.bills import accounts, balance, company, pay, set_terms

COMPLETED = "checkout.session.completed"


@pytest.fixture
def booking(guest, stripe):
    """With a deposit of 60.00 paid by card."""
    set_terms(deposit=30, free_days=7, fee_percent=10)
    booking = guest.book(way="card")
    stripe.pay()
    stripe.deliver(COMPLETED)
    return booking


@pytest.fixture
def later(clock):
    """Time passes without a webhook, and the worker does what is due."""

    def wait(**span):
        clock.now += timedelta(**span)
        if is_sweep_due():
            sweep()

    return wait


def amounts():
    return [payment.amount for payment in Payment.objects.all()]


def told():
    return [notice.text for notice in Notice.objects.exclude(kind="booked").order_by("id")]


def refund_here(amount, method=""):
    return refund(payment=Payment.objects.first(), amount=D(amount), reason="Why", user=None, method=method)


def test_stripe_dashboard_refund(booking, stripe, later, as_role):
    made = stripe.refund(2500)
    for _ in range(2):
        assert stripe.deliver("charge.refunded", stripe.charge()) == 204
        assert amounts() == [60, -25]
        stripe.deliver("refund.updated", made)
        stripe.deliver("refund.created", made)
        later(hours=1)
    assert (amounts(), len(stripe.refunds), len(told())) == ([60, -25], 1, 1)
    assert "€25.00 was refunded at Stripe" in as_role("front_desk").get("/").text


@pytest.mark.parametrize("days", [0, 400])
def test_stripe_dashboard_refund_without_a_webhook(booking, stripe, later, days):
    later(hours=1)
    for _ in range(4):
        stripe.refund(500)
    later(days=days, minutes=15)
    assert (amounts(), len(told()), is_sweep_due()) == ([60, -5, -5, -5, -5], 4, False)


def test_stripe_dashboard_refund_from_before_the_first_check(booking, stripe, later):
    stripe.refund(6000)
    later(days=500)
    assert amounts() == [60, -60]


def test_stripe_dashboard_refund_is_heard_of_before_the_payment(guest, stripe):
    guest.book(way="card")
    stripe.pay()
    stripe.deliver("refund.created", stripe.refund(2500))
    stripe.deliver(COMPLETED)
    assert amounts() == [200, -25]


@pytest.mark.parametrize("has_webhook", [True, False])
def test_stripe_dashboard_refund_that_fails_comes_back(booking, stripe, later, has_webhook):
    made = stripe.refund(2500)
    later(hours=1)
    made["status"] = "failed"
    if has_webhook:
        stripe.deliver("refund.failed", made)
    else:
        later(days=20)
    assert (amounts(), len(told())) == ([60, -25, 25], 2)


@pytest.mark.parametrize("method", ["online", "card"])
def test_stripe_dashboard_refund_that_staff_also_entered_counts_once(booking, stripe, later, method):
    stripe.refund(2500)
    refund_here(25, method)
    later(hours=1)
    later(hours=1)
    assert (amounts(), len(stripe.refunds), len(told())) == ([60, -25], 1, 1)


@pytest.mark.parametrize(
    ("method", "minutes", "expected"),
    [("card", 5, [60, -25]), ("card", 120, [60, -25, -25]), ("cash", 5, [60, -25, -25])],
)
def test_stripe_dashboard_refund_that_staff_entered_first(booking, stripe, later, method, minutes, expected):
    refund_here(25, method)
    later(minutes=minutes)
    stripe.refund(2500)
    later(hours=1)
    assert (amounts(), len(told())) == (expected, 1)


def test_a_refund_made_here_is_not_entered_again_when_stripe_reports_it(booking, stripe, later):
    refund_here(25)
    stripe.loses_answers = True
    sweep()
    stripe.loses_answers = False
    stripe.deliver("refund.created", stripe.refunds[0])
    later(hours=1)
    assert (amounts(), len(stripe.refunds), told()) == ([60, -25], 1, [])


def test_stripe_dashboard_refund_follows_money_that_was_moved(booking, stripe, later):
    firms = move_payment(payment=Payment.objects.get(), amount=D(40), to=company(), user=None)
    stripe.refund(5000)
    later(hours=1)
    assert sum(payment.amount for payment in firms.payments.all()) == 10
    assert (sum(amounts()), len(told()), len(stripe.refunds)) == (10, 1, 1)


@pytest.mark.parametrize("has_webhook", [True, False])
@pytest.mark.parametrize(("outcome", "kept"), [("won", 60), ("lost", 0)])
def test_stripe_dashboard_refund_by_dispute(booking, stripe, later, as_role, outcome, kept, has_webhook):
    dispute = stripe.dispute("warning_needs_response")
    first_event = dict(dispute)
    for status, paid in (("warning_needs_response", 60), ("needs_response", 0), ("under_review", 0)):
        stripe.decide(dispute, status)
        if has_webhook:
            stripe.deliver("charge.dispute.updated", dispute)
        else:
            later(days=40)
        assert sum(amounts()) == paid
    stripe.decide(dispute, outcome)
    if has_webhook:
        stripe.deliver("charge.dispute.closed", dispute)
        stripe.deliver("charge.dispute.created", first_event)
    later(days=40)
    assert (accounts().get("paid:online", 0), len(told()), stripe.refunds) == (kept, 3, [])
    bill = as_role("manager").get(Payment.objects.first().folio.get_absolute_url(), follow=True)
    assert f"Dispute {outcome}" in bill.text


def test_a_dispute_after_a_refund_in_cash_leaves_a_debt(booking, stripe, later, as_role):
    refund_here(60, "cash")
    stripe.dispute()
    later(hours=1)
    assert amounts() == [60, -60, -60]
    assert "€60.00 more than was left" in told()[0]
    folio = Payment.objects.first().folio
    assert folio.balance == 60
    assert "Disputed" in as_role("manager").get(folio.get_absolute_url(), follow=True).text
    pay(folio, 60, "transfer")
    assert balance(folio) == 0


def test_money_that_a_dispute_took_cannot_be_refunded(booking, stripe, later):
    refund_here(60)
    stripe.deliver("charge.dispute.created", stripe.dispute())
    later(hours=1)
    assert amounts() == [60, -60, -60, 60]
    with pytest.raises(Refusal, match="Nothing is left"):
        refund(payment=Payment.objects.last(), amount=D(60), reason="Again", user=None, method="cash")


def test_refunds_of_another_shop_on_the_same_account_are_left_alone(booking, stripe, later):
    stripe.intents["pi_other"] = {"id": "pi_other", "amount": 900, "currency": "eur"}
    assert stripe.deliver("refund.created", stripe.refund(900, "pi_other")) == 204
    later(hours=1)
    assert (amounts(), told()) == ([60], [])


def test_a_check_that_stripe_did_not_answer_is_made_up(booking, stripe, later):
    stripe.refund(2500)
    stripe.is_down = True
    later(days=100)
    assert not is_sweep_due()
    stripe.is_down = False
    later(minutes=15)
    assert amounts() == [60, -25]


@pytest.mark.django_db(transaction=True)
def test_events_at_the_same_moment_enter_one_refund(booking, stripe):
    made = stripe.refund(2500)
    at_once(4, lambda: stripe.deliver("refund.created", made))
    assert (amounts(), len(told())) == ([60, -25], 1)


STEPS = ["here", "there", "fail", "dispute", "won", "lost", "event", "sweep"]


@settings(max_examples=15)
@given(steps=st.lists(st.sampled_from(STEPS), min_size=3, max_size=6))
def test_the_bill_ends_with_what_stripe_holds(booking, stripe, later, steps):
    stripe.refunds.clear()
    stripe.disputes.clear()
    with transaction.atomic():
        for step in steps:
            if step == "here" and not stripe.disputes:
                refund_here(5)
            elif step == "there" and not stripe.disputes:
                stripe.refund(500)
            elif step == "fail" and stripe.refunds:
                stripe.refunds[-1]["status"] = "failed"
            elif step == "dispute" and not stripe.disputes:
                stripe.dispute()
            elif step in ("won", "lost") and stripe.disputes and stripe.disputes[0]["status"] != "won":
                stripe.decide(stripe.disputes[0], step)
            elif step == "event":
                stripe.deliver("charge.refunded", stripe.charge())
            elif step == "sweep":
                later(minutes=15)
        later(minutes=15)
        disputed = sum(row["amount"] for row in stripe.disputes if row["status"] != "won")
        assert sum(amounts()) * 100 == 6000 - stripe.charge()["amount_refunded"] - disputed
        transaction.set_rollback(True)
