"""A guest's page says what is so: whatever its address claims, after going back, and in a second tab."""

import re
from decimal import Decimal as D
from uuid import uuid4

import pytest

from inquiries.models import Inquiry, Message
from online.models import Booking
from reservations.models import Guest, Stay
from resort.workflows.card_payments import sweep
from resort_core.models import Mail
from tests.site.conftest import pick, query, send_offers
from tests.support.bills import folio_of, pay, set_tax, set_terms
from tests.support.files import day


def notes(page):
    return re.findall(r'<p class="note (?:good|bad)"[^>]*>([^<]+)', page.text)


def inputs(page, form=r'<form method="post"'):
    """What a browser would send from the page's first such form."""
    text = re.search(rf"{form}.*?</form>", page.text, re.DOTALL)[0]
    tags = (tag for tag in re.findall(r"<input[^>]+>", text) if "checkbox" not in tag or "checked" in tag)
    return {re.search(r'name="(.+?)"', tag)[1]: re.search(r'value="(.*?)"', tag)[1] for tag in tags}


def figures(page):
    section = page.text[page.text.index('id="payment"') :]
    return {label: D(amount) for label, amount in re.findall(r"<dt>([^<]+)</dt><dd>€([\d.]+)", section)}


@pytest.mark.parametrize(
    "claim",
    [
        *(f"done={word}" for word in ("paid", "booked", "changed", "cancelled", "registered", "waiting")),
        "problem=amount",
        "problem=cards",
    ],
)
def test_paid_only_when_paid(guest, claim):
    page = guest.get(f"{guest.book().get_absolute_url()}?{claim}")
    assert (page.status_code, notes(page)) == (200, [])


def test_paid_only_when_paid_and_only_while_it_stands(guest, stripe):
    address = guest.book().get_absolute_url()
    guest.post(f"{address}pay/", {"amount": "200"})
    thanks = guest.get(stripe.pay()["success_url"]).url
    assert notes(guest.get(thanks)) == ["Thank you. We have received your payment."]
    other = guest.book().get_absolute_url()
    assert notes(guest.get(thanks.replace(address, other))) == []
    stripe.deliver("refund.created", stripe.refund(20000))
    assert notes(guest.get(thanks)) == []


def test_a_payment_that_was_given_up_is_not_awaited(guest, stripe):
    guest.post(f"{guest.book().get_absolute_url()}pay/", {"amount": "200"})
    stripe.last["status"] = "expired"
    page = guest.get(stripe.last["success_url"], follow=True)
    assert notes(page) == ["That payment was not completed. Nothing was charged."]


def test_a_request_is_thanked_for_only_when_it_was_sent_and_a_corrected_one_is_kept(guest):
    assert "Thank you" not in guest.get("/book/en/request/?sent").text
    asked = {"name": "Ada Example", "email": "ada@example.com", "key": uuid4()}
    for message in ("In June", "In June", "Sorry, in July"):
        assert "Thank you" in guest.post("/book/en/request/", asked | {"message": message}, follow=True).text
    kept = [
        *Inquiry.objects.values_list("message", flat=True),
        *Message.objects.values_list("text", flat=True),
    ]
    assert (kept.count("In June"), kept.count("Sorry, in July")) == (1, 1)


def test_dates_changed_as_shown(guest):
    address = f"{guest.book().get_absolute_url()}dates/"
    preview = guest.get(f"{address}?{query(20)}")
    # The form that confirms is the one whose fields the guest can edit.
    assert 'type="date"' in re.search(r'<form method="post".*?</form>', preview.text, re.DOTALL)[0]
    edited = guest.post(address, inputs(preview) | {"arrival": day(30), "departure": day(32)})
    assert "Nothing is changed yet" in notes(edited)[0]
    assert Stay.objects.get().arrival == day(10)
    assert "Thu 10 Jul – Sat 12 Jul 2025" in edited.text
    assert notes(guest.post(address, inputs(edited), follow=True)) == ["Your dates are changed."]
    assert (Stay.objects.get().arrival, Stay.objects.get().departure) == (day(30), day(32))


def test_a_change_that_is_sent_twice_is_confirmed_although_no_further_one_is_allowed(guest):
    set_terms(free_days=7, fee_percent=50)
    address = f"{guest.book().get_absolute_url()}dates/"
    sent = inputs(guest.get(f"{address}?{query(3)}"))
    for _ in range(2):
        assert notes(guest.post(address, sent, follow=True)) == ["Your dates are changed."]


def test_the_dates_that_are_booked_are_no_change(guest):
    page = guest.get(f"{guest.book().get_absolute_url()}dates/?{query(10)}")
    assert "Confirm the change" not in page.text
    assert "These are the dates that you have booked" in page.text


@pytest.mark.parametrize("is_included", [True, False])
def test_refund_figures_add_up(guest, stripe, is_included):
    set_tax("lodging", 10, included=is_included)
    set_terms(deposit=50, fee_percent=10)
    total = D(200 if is_included else 220)
    paid, fee = total / 2, total / 10
    address = guest.book(total, "card").get_absolute_url()
    guest.get(stripe.pay()["success_url"])

    before = guest.get(f"{address}cancel/")
    after = guest.post(f"{address}cancel/", inputs(before), follow=True)
    assert figures(after) == {"Fees": fee, "Paid so far": paid, "Refunded": paid - fee, "Left to pay": 0}
    assert figures(before) == {"Fees": fee, "Paid so far": paid, "Still to refund": paid - fee}
    assert "on its way to your card" in after.text
    assert f"Paid so far: €{paid:.2f}\nRefunded: €{paid - fee:.2f}" in Mail.objects.latest("id").body

    sweep()
    assert "on its way to your card" not in guest.get(address).text
    stripe.refunds[0]["status"] = "failed"
    stripe.deliver("refund.failed", stripe.refunds[0])
    assert figures(guest.get(address)) == figures(before)


def test_refund_figures_add_up_for_the_rooms_that_are_ticked(guest):
    set_terms(fee_percent=50)
    address = f"{guest.book(400, rooms=2, pick=pick()).get_absolute_url()}cancel/"
    first, second = Stay.objects.order_by("id")
    pay(folio_of(first), 350, "transfer")
    sent = inputs(guest.get(address))
    del sent[f"room{second.pk}"]
    again = guest.post(address, sent)
    assert not Stay.objects.filter(status="cancelled").exists()
    expected = {"Stay and extras": 200, "Fees": 100, "Paid so far": 350, "Still to refund": 50}
    assert figures(again) == expected
    for _ in range(2):
        after = guest.post(address, inputs(again), follow=True)
        assert (figures(after), notes(after)) == (expected, ["Your cancellation is recorded."])
    assert list(Stay.objects.filter(status="cancelled")) == [first]


def test_a_disputed_payment_is_not_called_refunded(guest, stripe):
    address = guest.book(way="card").get_absolute_url()
    guest.get(stripe.pay()["success_url"])
    stripe.deliver("charge.dispute.created", stripe.dispute())
    assert figures(guest.get(address)) == {
        "Stay and extras": 200,
        "Paid so far": 200,
        "Taken back by your bank": 200,
        "Left to pay": 200,
    }


def test_details_changed_after_booking_are_said_not_to_be_saved(guest):
    guest.book()
    assert "Thank you!" in notes(guest.get(guest.order(200).url))[0]
    page = guest.get(guest.order(200, email="right@example.com").url)
    assert "nothing was changed" in notes(page)[0]
    assert Booking.objects.get().email == "ada@example.com"


def test_a_corrected_registration_corrects_what_it_put_in_the_profile(guest):
    address = f"{guest.book().get_absolute_url()}registration/"
    guest.post(address, {"new0-surname": "Example", "new0-street": "1 Tpyo Lane"})
    ada = f"guest{Stay.objects.get().occupants.get().pk}"
    guest.post(address, {f"{ada}-surname": "Example", f"{ada}-street": "1 Typo Lane"})
    assert Guest.objects.get().address == "1 Typo Lane"
    Guest.objects.update(address="As the passport says")
    guest.post(address, {f"{ada}-surname": "Example", f"{ada}-street": "2 Other Lane"})
    assert Guest.objects.get().address == "As the passport says"


@pytest.mark.parametrize("first", ["accept", "decline"])
def test_an_offer_that_was_answered_in_another_tab_says_that_nothing_more_was_booked(guest, first):
    quotation = send_offers()
    address = f"/book/en/offer/{quotation.token}/"
    one, other, *_ = quotation.offers.all()
    answers = {"accept": {"name": "Ada", "offer": one.pk}, "decline": {"decline": "", "because": "price"}}
    guest.post(address, answers[first])
    page = guest.post(address, {"name": "Ada", "offer": other.pk}, follow=True)
    assert "Nothing more was booked or cancelled just now" in page.text
    assert Stay.objects.count() == (first == "accept")
