"""Nothing that a person wrote leaves the queue, or misses it, unless somebody answers or closes it."""

import re
from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import transaction
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from inquiries.booking_matches import match_reservations
from inquiries.desk_results import results_by_source
from inquiries.inquiry_edits import record_inquiry
from inquiries.models import Inquiry, Quotation
from inquiries.models.inquiry import Mark
from inquiries.offers.reminder_and_expiry import decline, follow_up
from inquiries.queue import open_inquiries, to_answer
from inquiries.staff_replies import reply
from inquiries.status_and_assignment import mark_inquiry
from reservations.models import Guest, Reservation
from reservations.sales import new_reservation
from resort.desk.form_defaults import as_posted
from resort.workflows.offer_acceptance import accept
from resort_core.models import Mail, Property
from resort_core.refusals import Refusal
from tests.support.desk import pass_time, stay_request
from tests.support.files import day
from tests.support.letters import letter, receive
from tests.support.offers import send

pytestmark = pytest.mark.usefixtures("books")
ZOE = {"guest": "Zoë Müller", "email": "zoe@example.com"}
STAY = {"arrival": day(50), "departure": day(52), "adults": 2}


def waiting():
    return list(to_answer(Property.current()).order_by("id"))


def zoe_books():
    guest = Guest(name=ZOE["guest"], email=ZOE["email"])
    reservation = new_reservation.book(
        reservation=Reservation(), guest=guest, stay_requests=[stay_request(50)], user=None
    )
    match_reservations(Property.current())
    return reservation


def hidden_fields(page):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))


def test_no_mail_goes_unseen_when_its_dates_pass_or_it_grows_old(clock, staff):
    misread = receive(letter("We were with you from 1 to 8 May 2024. Is there a room for us again?"))
    soon = record_inquiry(guest="Bo", arrival=day(1), departure=day(2), message="Tomorrow?")
    pass_time(clock, days=3)
    clock.now += timedelta(400)
    assert waiting() == [misread, soon]
    mark_inquiry(misread, Mark.ANSWERED, user=staff["front_desk"])
    mark_inquiry(soon, Mark.LOST, user=staff["front_desk"])
    assert waiting() == []


def test_no_mail_goes_unseen_when_its_writer_books(staff):
    question = record_inquiry(**ZOE, **STAY, message="Is the room fit for a wheelchair?")
    reservation = zoe_books()
    [won] = waiting()
    assert (won, won.state, won.reservation) == (question, "booked", reservation)
    reply(inquiry=won, subject="Yes", text="It is.", user=staff["front_desk"])
    assert waiting() == []


def test_booking_from_the_requests_page_answers_it(as_role):
    inquiry = record_inquiry(**ZOE, **STAY, message="A quiet room, please.")
    desk = as_role("front_desk")
    address = desk.get(inquiry.get_absolute_url()).context["book"]
    page = desk.get(address).context
    forms = [page["page"].form, page["sale"], page["rooms"].management_form, *page["rooms"]]
    desk.post(address, as_posted(*forms) | {"expected_total": "200"})
    assert (Inquiry.objects.get().reservation, waiting()) == (Reservation.objects.get(), [])


def test_a_request_without_a_question_is_settled_by_its_booking():
    record_inquiry(**ZOE, **STAY)
    zoe_books()
    assert waiting() == []


def test_no_mail_goes_unseen_that_joins_an_imported_request(load, clock):
    row = {"reference": "1", "received_at": day(-40), "email": ZOE["email"]}
    load([row], "inquiries")
    assert waiting() == []
    assert [receive(letter("Any news?", Subject="Re: July"))] == waiting()


def test_no_mail_goes_unseen_that_comes_while_the_page_is_open(as_role):
    desk = as_role("front_desk")
    inquiry = receive(first := letter())
    address = inquiry.get_absolute_url()
    for page, target, form in [
        (address, "mark/", {"mark": "answered"}),
        (f"{address}reply/", "reply/", {"to": "zoe@example.com", "subject": "Re", "text": "Gern."}),
        (address, "mark/", {"mark": "lost", "because": "plans"}),
    ]:
        shown = hidden_fields(desk.get(page))
        receive(letter("Und mit Hund?", In_Reply_To=first["Message-ID"]))
        assert "came in meanwhile" in desk.post(address + target, shown | form, follow=True).text
        assert waiting() == [inquiry]
    desk.post(f"{address}mark/", hidden_fields(desk.get(address)) | {"mark": "answered"})
    assert waiting() == []


def test_a_form_that_calls_itself_an_automatic_reply_is_still_a_request():
    form = letter(From="web@hotel.example", Reply_To="bo@example.com", Auto_Submitted="auto-replied")
    assert [receive(form), receive(letter("A room?", X_Autoreply="no"))] == waiting()


def test_the_same_words_from_two_guests_of_one_form_are_two_requests():
    for address in ("ada@example.com", "bo@example.com"):
        receive(letter("Call me", From="web@hotel.example", Message_ID="<form@x>", Reply_To=address))
    assert len(waiting()) == 2


def test_another_request_after_going_back_is_not_swallowed(as_role):
    desk = as_role("front_desk")
    form = hidden_fields(desk.get("/inquiries/new/")) | {"source": "phone"}
    desk.post("/inquiries/new/", form | {"guest": "Ada"})
    asked = desk.post("/inquiries/new/", form | {"guest": "Bo"})
    assert "Nothing new was saved" in asked.text
    desk.post("/inquiries/new/", form | hidden_fields(asked) | {"guest": "Bo"})
    assert [inquiry.guest for inquiry in waiting()] == ["Ada", "Bo"]


def test_reopening_an_old_request_brings_it_back(clock, staff):
    inquiry = record_inquiry(**ZOE)
    for mark in (Mark.ANSWERED, Mark.LOST):
        mark_inquiry(inquiry, mark, user=staff["front_desk"])
    clock.now += timedelta(60)
    mark_inquiry(inquiry, Mark.OPEN, user=staff["front_desk"])
    assert list(open_inquiries(Property.current())) == [inquiry]


def test_in_time_counts_the_late(hotel, clock, staff):
    prompt, *_ = (record_inquiry(guest=name, source="phone") for name in ("Ada", "Bo", "Cy", "Di"))
    mark_inquiry(prompt, Mark.ANSWERED, user=staff["front_desk"])
    assert results_by_source(hotel, 30)[1].share_in_time == 1
    clock.now += timedelta(hours=25)
    record_inquiry(guest="Not due yet", source="phone")
    assert results_by_source(hotel, 30)[1].share_in_time == 0.25


def test_a_file_without_reply_times_makes_nobody_late(hotel, load):
    load([{"reference": "1", "received_at": day(-5)}], "inquiries")
    assert results_by_source(hotel, 30)[1].share_in_time is None


class Desk:
    """One guest and one clerk. `owed` holds the inquiries on which the guest had the last word."""

    def __init__(self, clock, clerk):
        self.clock = clock
        self.clerk = clerk
        self.owed = set()

    def closed_and_won(self):
        won = Inquiry.objects.filter(answered_at=None).exclude(booked_at=None)
        return set(won.values_list("pk", flat=True))

    def writes(self, text="Is there a lift?", **headers):
        self.owed.add(receive(letter(text, **headers)).pk)

    def asks_for_dates(self):
        self.writes(f"2 adults from {day(50):%d.%m.%Y} to {day(52):%d.%m.%Y}")

    def asks_for_past_dates(self):
        self.writes("2 adults from 01.05.2024 to 08.05.2024")

    def writes_back(self):
        ours = Mail.objects.order_by("id").last()
        self.writes(Subject="Re: Anfrage", **{"In_Reply_To": ours.message_id} if ours else {})

    def sends_the_form(self):
        self.owed.add(record_inquiry(**ZOE, **STAY, message="With a cot?").pk)

    def is_away(self):
        receive(letter("Away", Subject="Re: Anfrage", Auto_Submitted="auto-replied"))

    def books(self):
        with suppress(Refusal):
            zoe_books()

    def declines(self):
        if quotation := Quotation.objects.last():
            decline(quotation=quotation, because=Inquiry.Loss.PRICE, comment="")

    def accepts(self):
        if quotation := Quotation.objects.last():
            with suppress(Refusal):
                accept(offer=quotation.offers.first(), name=ZOE["guest"])

    def a_week_passes(self, days=7):
        self.clock.now += timedelta(days)
        Property.objects.update(business_date=self.clock.now.date())
        follow_up()
        match_reservations(Property.current())

    def two_months_pass(self):
        self.a_week_passes(60)

    def clerk_replies(self):
        self._settle(lambda inquiry: reply(inquiry=inquiry, subject="Re", text="Yes", user=self.clerk))

    def clerk_offers(self):
        self._settle(lambda inquiry: send(inquiry, self.clerk))

    def clerk_closes(self):
        self._settle(lambda inquiry: mark_inquiry(inquiry, Mark.LOST, user=self.clerk))

    def _settle(self, action):
        if self.owed:
            with suppress(Refusal):
                action(Inquiry.objects.get(pk=max(self.owed)))
                self.owed.remove(max(self.owed))


STEPS = [name for name in vars(Desk) if not name.startswith("_") and name != "closed_and_won"]


@settings(max_examples=60, phases=[Phase.explicit, Phase.generate])
@given(steps=st.lists(st.sampled_from(STEPS), min_size=4, max_size=14))
@example(steps=["sends_the_form", "clerk_offers", "writes_back", "declines", "two_months_pass"])
@example(steps=["asks_for_dates", "clerk_offers", "writes_back", "accepts", "writes_back", "a_week_passes"])
def test_no_mail_goes_unseen_whatever_happens(clock, staff, steps):
    start = clock.now
    desk = Desk(clock, staff["front_desk"])
    try:
        with transaction.atomic():
            for step in steps:
                getattr(desk, step)()
                queued = {inquiry.pk for inquiry in waiting()}
                # What was closed without an answer is shown again if its writer books after all.
                assert desk.owed <= queued <= desk.owed | desk.closed_and_won(), " ".join(steps)
            transaction.set_rollback(True)
    finally:
        clock.now = start


def test_no_mail_goes_unseen_from_a_form_that_gives_only_a_phone_number():
    form = letter("Name: Bo\nTel: 0664 1234567", From="noreply@portal.example", Auto_Submitted="auto-replied")
    assert [receive(form)] == waiting()
