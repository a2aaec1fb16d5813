"""Guests who have booked, and write again."""

import pytest

from billing.models import Folio
from inquiries.booking_matches import match_reservations
from inquiries.desk_results import results_by_source
from inquiries.inquiry_edits import record_inquiry
from inquiries.models import Inquiry
from inquiries.models.inquiry import Mark
from inquiries.queue import open_inquiries, to_answer
from inquiries.staff_replies import reply
from inquiries.status_and_assignment import mark_inquiry
from online.letters.dispatch import send_letter
from reservations.models import Guest, Reservation
from reservations.sales import new_reservation
from resort.tasks import score_new_inquiries
from resort_core.mail import outbox
from tests.support.desk import stay_request
from tests.support.files import day
from tests.support.letters import letter, receive
from tests.support.offers import send, take

pytestmark = pytest.mark.usefixtures("books")
ZOE = {"guest": "Zoë Müller", "email": "zoe@example.com"}


def book(arrival=20):
    guest = Guest(name="Zoë Müller", email="Zoe@example.com")
    return new_reservation.book(
        reservation=Reservation(), guest=guest, stay_requests=[stay_request(arrival)], user=None
    )


def dates(arrival):
    return f"from {day(arrival):%d.%m.%Y} to {day(arrival + 2):%d.%m.%Y}"


@pytest.mark.parametrize("text", ["Can we have a cot?", f"We are with you {dates(20)}. Can we have a cot?"])
def test_mail_about_a_booking(hotel, staff, as_role, text):
    reservation = book()
    inquiry = receive(letter(text, Subject="Our stay"))
    score_new_inquiries()
    match_reservations(hotel)
    [queued] = to_answer(hotel)
    assert (queued, queued.reservation, queued.chance) == (inquiry, reservation, None)
    assert results_by_source(hotel, 30)[1].requests == 0
    desk = as_role("front_desk")
    assert "Can we have a cot?" in desk.get(f"/reservations/{reservation.pk}/").text
    for page in ("/inquiries/", inquiry.get_absolute_url()):
        assert f"/reservations/{reservation.pk}/" in desk.get(page).text
        assert "Scoring…" not in desk.get(page).text
    reply(inquiry=inquiry, subject="Re: Our stay", text="Of course.", user=staff["front_desk"])
    assert not open_inquiries(hotel).exists()
    assert [receive(letter("And a high chair?"))] == list(to_answer(hotel)) == [inquiry]


def test_mail_about_a_booking_is_known_by_the_mail_that_it_answers_or_by_its_number(staff):
    _, later = book(20), book(60)
    letter_of = {"kind": "confirmation", "language": "en", "origin": "", "user": staff["front_desk"]}
    ours = send_letter(reservation=later, **letter_of)
    answer = letter(f"Could it be {dates(90)}?", From="husband@example.com", In_Reply_To=ours.message_id)
    numbered = letter(f"Could it be {dates(90)}?", Subject=f"Booking {later.reference}")
    assert receive(answer).reservation == receive(numbered).reservation == later


def test_a_booked_guest_who_asks_for_other_dates_makes_a_request():
    book()
    inquiry = receive(letter(f"Have you a room for 2 adults {dates(90)}?"))
    assert (inquiry.kind, inquiry.reservation, inquiry.arrival) == ("request", None, day(90))


def test_staff_correct_a_wrong_guess_either_way(hotel, as_role):
    reservation, desk = book(), as_role("front_desk")
    inquiry = receive(letter(f"My parents want to come too: 2 adults {dates(20)}."))
    desk.post(f"/inquiries/{inquiry.pk}/new-request/")
    [request] = to_answer(hotel)
    assert (request.kind, request.reservation, request.arrival) == ("request", None, day(20))
    desk.post(f"/inquiries/{request.pk}/about-booking/", {"reservation": reservation.pk})
    assert [(queued.kind, queued.reservation) for queued in to_answer(hotel)] == [("stay", reservation)]


def won_request():
    inquiry = record_inquiry(**ZOE, arrival=day(20), departure=day(22), adults=2)
    take(send(inquiry))
    inquiry.refresh_from_db()
    return inquiry, inquiry.reservation


def test_second_stay_keeps_the_win(hotel, as_role):
    inquiry, first = won_request()
    ours = inquiry.messages.last().mail
    receive(letter(f"And again {dates(90)}, 2 adults?", In_Reply_To=ours.message_id))
    desk = as_role("front_desk")
    # The second press is a double click.
    form = {"key": desk.get(inquiry.get_absolute_url()).context["key"]}
    for _ in range(2):
        desk.post(f"/inquiries/{inquiry.pk}/new-request/", form)
    [second] = to_answer(hotel)
    assert (second.email, second.arrival, second.repeats) == (ZOE["email"], day(90), None)
    take(send(second))
    match_reservations(hotel)
    wins = dict(Inquiry.objects.exclude(booked_at=None).values_list("pk", "reservation"))
    assert wins == {inquiry.pk: first.pk, second.pk: Reservation.objects.latest("id").pk}
    assert results_by_source(hotel, 30)[1].booked == 2


@pytest.mark.parametrize("route", ["offer", "desk"])
def test_second_stay_keeps_the_win_of_a_reopened_request(hotel, staff, route):
    inquiry, first = won_request()
    mark_inquiry(inquiry, Mark.OPEN, user=staff["front_desk"])
    if route == "offer":
        take(send(inquiry))
    else:
        book(22)
    match_reservations(hotel)
    inquiry.refresh_from_db()
    assert (inquiry.state, inquiry.reservation) == ("booked", first)


def test_second_stay_keeps_the_win_from_a_request_without_dates(hotel, staff):
    won_request()
    again = record_inquiry(**ZOE, message="We would like to come in autumn too.")
    assert again.repeats is None


def test_a_wrong_match_is_undone(hotel, as_role):
    inquiry = record_inquiry(**ZOE, arrival=day(20), departure=day(22), adults=2)
    book(22)
    match_reservations(hotel)
    as_role("front_desk").post(f"/inquiries/{inquiry.pk}/mark/", {"mark": "open"})
    match_reservations(hotel)
    assert list(to_answer(hotel)) == [inquiry]
    right = book(20)
    match_reservations(hotel)
    assert Inquiry.objects.get().reservation == right


def test_an_answer_to_a_mailed_bill_is_about_its_booking():
    reservation = book()
    folio = Folio.objects.get_or_create(reservation=reservation, number=1)[0]
    ours = outbox.queue(to="accounts@example.com", subject="Bill", body="", about=folio, user=None)
    answer = letter("Our address is wrong.", From="accounts@example.com", In_Reply_To=ours.message_id)
    assert receive(answer).reservation == reservation
