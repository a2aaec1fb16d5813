from datetime import timedelta
from decimal import Decimal as D
from itertools import permutations
from uuid import uuid4

import pytest

from billing.models import Payment
from online.cards.amounts import in_stripes_units
from online.letters.dispatch import send_letter
from online.models import Booking, CardPayment, Notice
from reservations.models import DepositPolicy, Guest, Stay
from resort.workflows.card_payments import is_sweep_due, settle, sweep
from resort_core.models import Mail
from tests.reservations.test_race import at_once
from tests.site.conftest import pick
from tests.support.bills import accounts, set_terms
from tests.support.desk import free, sell, stay_request
from tests.support.files import day

COMPLETED = "checkout.session.completed"


@pytest.fixture(autouse=True)
def deposit(open_site):
    set_terms(deposit=30, free_days=7, fee_percent=10)


def statuses(booking):
    return [stay.status for stay in booking.reservation.stays.all()]


def subjects():
    return [mail.subject for mail in Mail.objects.order_by("id")]


@pytest.fixture
def paid(guest, stripe):
    booking = guest.book(way="card")
    stripe.pay(), stripe.deliver(COMPLETED)
    return booking


def test_the_ways_to_pay_follow_the_policy_and_the_keys(guest, request):
    def ways():
        return [way[0] for way in guest.hold().context.get("ways", [])]

    assert ways() == ["transfer"]
    assert guest.order(200, "hotel").status_code == 200
    policy = DepositPolicy.objects.get()
    policy.needs_card = True
    policy.save()
    assert ways() == []
    request.getfixturevalue("stripe")
    assert ways() == ["card"]
    assert not Stay.objects.filter(status="confirmed").exists()


@pytest.mark.parametrize("order", list(permutations(["completed", "expired", "return", "sweep"]))[::3])
def test_webhook_repeated_or_reordered(guest, stripe, clock, order):
    booking = guest.book(way="card")
    early = dict(stripe.last)
    assert (early["amount_total"], early["currency"], statuses(booking)) == (6000, "eur", ["option"])
    stripe.pay()
    clock.now += timedelta(minutes=2)
    for step in order * 2:
        if step == "return":
            assert "Your booking is confirmed" in guest.get(stripe.last["success_url"], follow=True).text
        elif step == "sweep":
            sweep()
        else:
            assert stripe.deliver(f"checkout.session.{step}", early) == 204
        assert (statuses(booking), [row.amount for row in Payment.objects.all()]) == (["confirmed"], [60])
    assert (len(subjects()), Notice.objects.count(), is_sweep_due()) == (1, 1, False)


@pytest.mark.django_db(transaction=True)
def test_webhook_and_return_at_the_same_moment_make_one_payment(guest, stripe):
    guest.book(way="card"), stripe.pay()
    assert at_once(6, lambda: settle(CardPayment.objects.get())) == {"booked": 6}
    assert (Payment.objects.count(), len(subjects())) == (1, 1)


def test_neither_a_forged_event_nor_the_return_address_confirms_anything(guest, stripe):
    booking = guest.book(way="card")
    claim = stripe.last | {"status": "complete", "payment_status": "paid"}
    assert (stripe.deliver(COMPLETED, claim, secret="whsec_guess"), stripe.deliver(COMPLETED, claim)) == (
        400,
        204,
    )
    assert stripe.deliver(COMPLETED, claim | {"id": "cs_of_another_shop"}) == 204
    assert "not been confirmed yet" in guest.get(claim["success_url"], follow=True).text
    assert (statuses(booking), Payment.objects.count()) == (["option"], 0)


@pytest.mark.parametrize("wrong", [{"amount_total": 60}, {"currency": "huf"}])
def test_another_amount_or_currency_confirms_nothing_and_staff_are_told(guest, stripe, wrong):
    booking = guest.book(way="card")
    stripe.pay(**wrong), stripe.deliver(COMPLETED), stripe.deliver(COMPLETED)
    assert (statuses(booking), Payment.objects.count(), Notice.objects.get().kind) == (
        ["option"],
        0,
        "problem",
    )


def test_the_hold_outlasts_the_session_and_a_second_click_opens_no_other(guest, stripe, clock):
    guest.book(way="card"), guest.order(200, "card")
    clock.now += timedelta(minutes=33)
    sweep()
    assert (len(stripe.sessions), CardPayment.objects.get().state, free(10)) == (1, "unpaid", 9)
    clock.now += timedelta(minutes=2)
    assert free(10) == 10


def test_choosing_a_transfer_after_all_closes_the_session(guest, stripe):
    booking = guest.book(way="card")
    guest.order(200, "transfer"), sweep()
    assert (statuses(booking), stripe.last["status"]) == (["confirmed"], "expired")


@pytest.mark.parametrize(
    ("outcome", "state"), [("succeeded", "confirmed"), ("requires_payment_method", "option")]
)
def test_a_completed_session_is_not_yet_a_paid_one(guest, stripe, outcome, state):
    booking = guest.book(way="card")
    stripe.pay(intent="processing"), stripe.deliver(COMPLETED)
    assert (statuses(booking), CardPayment.objects.get().state) == (["option"], "processing")
    stripe.pay(intent=outcome), stripe.deliver("checkout.session.async_payment_succeeded")
    assert (statuses(booking), CardPayment.objects.get().check_at) == ([state], None)


def test_a_late_payment_books_the_room_if_it_is_still_free(guest, stripe, clock):
    booking = guest.book(way="card")
    stripe.pay()
    clock.now += timedelta(hours=1)
    sweep()
    assert (statuses(booking), accounts()["paid:online"], free(10)) == (["confirmed"], 60, 9)


def test_paid_after_room_is_gone(guest, stripe, clock, as_role):
    booking = guest.book(400, "card", chosen=pick("STE"))
    stripe.pay()
    clock.now += timedelta(hours=1)
    sell(stay_request(10, kind="STE"), stay_request(10, kind="STE"))
    stripe.deliver(COMPLETED), sweep(), stripe.deliver(COMPLETED), sweep()
    assert (statuses(booking), free(10, "STE")) == (["expired"], 0)
    assert ([row.amount for row in Payment.objects.all()], [row["amount"] for row in stripe.refunds]) == (
        [120, -120],
        [12000],
    )
    assert subjects() == ["We could not book your room at Test Resort"]
    assert "We are refunding the whole amount" in guest.get(stripe.last["success_url"], follow=True).text
    assert "the room was gone. It is being refunded" in as_role("front_desk").get("/").text


def test_stripe_being_down_loses_nothing(guest, stripe, clock):
    stripe.is_down = True
    guest.hold()
    assert "Nothing was charged" in guest.order(200, "card").text
    stripe.is_down = False
    guest.order(200, "card"), stripe.pay()
    stripe.is_down, clock.now = True, clock.now + timedelta(minutes=2)
    assert stripe.deliver(COMPLETED) == 503
    sweep()
    stripe.is_down, clock.now = False, clock.now + timedelta(minutes=2)
    sweep()
    assert (statuses(Booking.objects.get()), is_sweep_due()) == (["confirmed"], False)


def test_cancelling_online_sends_back_what_the_fee_leaves(guest, stripe, clock):
    booking = guest.book(way="card", arrival=3)
    stripe.pay(), stripe.deliver(COMPLETED)
    guest.post(f"{booking.get_absolute_url()}cancel/", {f"room{Stay.objects.get().pk}": "20"}), sweep()
    assert ([row["amount"] for row in stripe.refunds], accounts()) == (
        [4000],
        {"paid:online": 20, "revenue:cancellation": -20},
    )
    assert "Refunded: €40.00" in Mail.objects.latest("id").body


def refund_by_staff(client, amount):
    asked = {"key": uuid4(), "amount": amount, "method": "online", "reason": "Goodwill"}
    return client.post(
        f"/billing/payments/{Payment.objects.filter(amount__gt=0).last().pk}/refund/", asked, follow=True
    ).text


def test_a_refund_whose_answer_was_lost_is_paid_once_even_days_later(paid, stripe, as_role, clock):
    assert "needs a manager" in refund_by_staff(as_role("front_desk"), 25)
    assert "With Stripe" in refund_by_staff(as_role("bookkeeper"), 25)
    stripe.loses_answers = True
    sweep()
    stripe.loses_answers, stripe.answers, clock.now = False, {}, clock.now + timedelta(days=2)
    sweep()
    assert ([row["amount"] for row in stripe.refunds], Payment.objects.last().card_refund.state) == (
        [2500],
        "done",
    )


def test_a_refund_that_fails_goes_back_on_the_bill_and_can_be_given_again(paid, stripe, as_role):
    refund_by_staff(as_role("manager"), 60), sweep()
    stripe.refunds[0]["status"] = "failed"
    stripe.deliver("refund.failed", stripe.refunds[0]), stripe.deliver("refund.failed", stripe.refunds[0])
    assert (accounts()["paid:online"], Notice.objects.latest("id").kind) == (60, "problem")
    refund_by_staff(as_role("manager"), 60), sweep()
    assert (accounts(), stripe.refunds[1]["status"]) == ({}, "succeeded")


def test_a_payment_link_for_a_reservation_of_the_desk(stripe, as_role, guest):
    stay = sell(stay_request(20))
    address, asked = f"/reservations/{stay.reservation_id}/mail/payment/", {"language": "it", "amount": "75"}
    client = as_role("front_desk")
    assert "needs an e-mail address" in client.post(address, asked | {"key": uuid4()}).text
    type(stay.reservation.guest).objects.update(email="ada@example.com")
    assert "has €200.00 to pay" in client.post(address, asked | {"key": uuid4(), "amount": "201"}).text
    client.post(address, asked | {"key": uuid4()})
    link = Booking.objects.get().link()
    assert link in Mail.objects.get().body and "pagare ora 75,00" in guest.get(link).text
    assert "problem=amount" in guest.post(f"{link}pay/", {"amount": "1"}).url
    assert guest.post(f"{link}pay/", {"amount": "75"}).url == stripe.last["url"]
    page = guest.get(stripe.pay()["success_url"], follow=True)
    assert (page.context["payable"], accounts()["paid:online"], len(subjects())) == ([125], 75, 2)


@pytest.mark.parametrize(
    ("amount", "currency", "sent"),
    [
        ("12.34", "EUR", 1234),
        ("500", "JPY", 500),
        ("500", "ISK", 50000),
        ("500", "UGX", 50000),
        ("1.250", "KWD", 1250),
    ],
)
def test_amounts_in_stripes_units(amount, currency, sent):
    assert in_stripes_units(D(amount), currency) == sent


@pytest.mark.parametrize(
    ("is_gone", "status", "kept"),
    [(False, "confirmed", {"paid:online": 400, "deposits": -400}), (True, "expired", {})],
)
def test_paying_the_link_for_an_option_confirms_it_or_is_refunded(
    stripe, guest, staff, clock, is_gone, status, kept
):
    stay = sell(stay_request(20, kind="STE"), option_until=clock.now + timedelta(minutes=10))
    Guest.objects.update(email="ada@example.com")
    mail = send_letter(
        reservation=stay.reservation,
        kind="payment",
        language="en",
        origin="",
        user=staff["manager"],
        amount=D(400),
    )
    booking = Booking.objects.get()
    assert "not confirmed yet. We hold it for you until Tue 10 Jun 2025, 11:10" in mail.body
    guest.post(f"{booking.get_absolute_url()}pay/", {"amount": "400"}), stripe.pay()
    clock.now += timedelta(minutes=20)
    sell(*[stay_request(20, kind="STE")] * (1 + is_gone)), sweep()
    assert (statuses(booking), accounts()) == ([status], kept)


def test_a_form_sent_again_after_an_unreported_payment_finds_that_payment(guest, stripe, clock):
    booking = guest.book(way="card")
    stripe.pay()
    clock.now += timedelta(minutes=40)
    assert guest.order(200, "card").url == booking.get_absolute_url()
    assert (statuses(booking), len(stripe.sessions), free(10)) == (["confirmed"], 1, 9)


def test_staff_cannot_book_a_visitors_hold_and_cancelling_it_closes_its_session(guest, stripe, as_role):
    booking, client = guest.book(way="card"), as_role("front_desk")
    address = f"/reservations/stays/{Stay.objects.get().pk}"
    assert "Only they can book it" in client.post(f"{address}/confirm/").text
    client.post(f"{address}/cancel/", {"confirmed": ""}), sweep()
    assert (statuses(booking), stripe.last["status"]) == (["cancelled"], "expired")


def test_a_card_only_stay_shrinks_with_a_refund_and_does_not_grow_unpaid(guest, stripe):
    policy = DepositPolicy.objects.get()
    policy.percent, policy.needs_card = 100, True
    policy.save()
    address = f"{guest.book(way='card').get_absolute_url()}dates/"
    stripe.pay(), stripe.deliver(COMPLETED)
    assert (
        guest.post(address, {"arrival": day(10), "departure": day(30), "expected_total": "2000"}).status_code
        == 409
    )
    guest.post(address, {"arrival": day(10), "departure": day(11), "expected_total": "100"}), sweep()
    assert ([row["amount"] for row in stripe.refunds], Stay.objects.get().length) == ([10000], 1)
