"""Mail that does not reach the guest."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from inquiries.inquiry_edits import record_inquiry
from inquiries.models import Inquiry
from inquiries.offers.reminder_and_expiry import follow_up
from inquiries.queue import to_answer
from inquiries.staff_replies import reply
from online.letters.dispatch import send_letter
from online.letters.reminders import send_reminders
from reservations.models import Guest, Reservation
from reservations.sales import new_reservation
from resort.tasks import send_mail
from resort.workflows.health import problems
from resort_core.mail import outbox
from resort_core.models import Mail, Property
from tests.support.desk import pass_time, stay_request
from tests.support.files import day
from tests.support.letters import letter, receive
from tests.support.offers import send

pytestmark = pytest.mark.usefixtures("books")


def ask(email="ada@example.com"):
    return record_inquiry(guest="Ada Example", email=email, arrival=day(20), departure=day(22), adults=2)


def waiting():
    return list(to_answer(Property.current()))


def states():
    return [mail.state for mail in Mail.objects.order_by("id")]


def write(hotel, to):
    return outbox.queue(to=to, subject="Hello", body="Text", about=hotel, user=None)


def confirm(reservation, staff):
    user = staff["front_desk"]
    return send_letter(reservation=reservation, kind="confirmation", language="en", origin="", user=user)


@pytest.fixture
def reservation():
    guest = Guest(name="Ada Example", email="ada@example.com")
    return new_reservation.book(
        reservation=Reservation(), guest=guest, stay_requests=[stay_request(13)], user=None
    )


@pytest.mark.parametrize("answer", ["550 5.1.1 No such user", "550 Rejected"])
def test_refused_offer_is_unanswered(smtp, as_role, clock, answer):
    smtp.answer = answer
    send(inquiry := ask())
    send_mail()
    [queued] = waiting()
    assert (queued, queued.state, queued.answered_at) == (inquiry, "unanswered", None)
    desk = as_role("front_desk")
    assert "Not delivered" in desk.get("/inquiries/").text
    assert answer in desk.get(inquiry.get_absolute_url()).text
    for _ in range(7):
        pass_time(clock, days=1)
        follow_up()
    assert (waiting(), Inquiry.objects.get().lost_at, Mail.objects.count()) == ([inquiry], None, 1)


def test_an_offer_that_never_left_is_not_lost_for_want_of_an_answer(smtp, clock):
    send(inquiry := ask())
    for days in (4, 6):
        pass_time(clock, days=days)
        follow_up()
    send_mail()
    assert (waiting(), Inquiry.objects.get().lost_at, Mail.objects.count()) == ([inquiry], None, 1)


def test_an_answer_that_gets_through_after_all_settles_the_request(smtp, clock, staff):
    smtp.answer = "554 5.7.1 Relay access denied"
    quiet, talkative = ask(), ask("zoe@example.com")
    for inquiry in (quiet, talkative):
        reply(inquiry=inquiry, subject="Hello", text="Yes.", user=staff["front_desk"])
    send_mail()
    receive(letter("Hello?", Subject="Re: my request"))
    smtp.answer = ""
    clock.now += timedelta(minutes=10)
    send_mail()
    assert waiting() == [talkative]


@pytest.mark.parametrize(
    ("step", "answer"),
    [
        ("sender_answer", "530 5.7.0 Authentication required"),
        ("answer", "554 5.7.1 <ada@example.com>: Relay access denied"),
        ("answer", "553 5.7.1 Sender address rejected: not owned by user"),
        ("answer", "550 5.1.0 Sender address rejected: User unknown"),
        ("answer", "550 Relay not permitted"),
        ("data_answer", "554 Message rejected: Email address is not verified"),
    ],
)
def test_mail_server_refuses_everything(hotel, smtp, clock, step, answer):
    setattr(smtp, step, answer)
    for name in ("ada", "bo", "cy"):
        write(hotel, f"{name}@example.com")
    for _ in range(4):
        send_mail()
        assert answer in str(problems(hotel)["mail"])
        clock.now += timedelta(hours=12)
    assert states() == ["waiting"] * 3
    setattr(smtp, step, "")
    send_mail()
    assert (states(), len(smtp.messages)) == (["sent"] * 3, 3)
    assert "mail" not in problems(hotel)


def test_health_keeps_failing_after_the_refused_mail_is_given_up(hotel, smtp, clock):
    smtp.answer = "550 Relay not permitted"
    write(hotel, "ada@example.com")
    for _ in range(2):
        send_mail()
        clock.now += timedelta(4)
    assert (states(), "mail" in problems(hotel)) == (["failed"], True)


def test_a_mail_that_is_refused_while_others_go_fails_alone(hotel, smtp):
    write(hotel, "blocked@example.com"), write(hotel, "ada@example.com")
    send_mail()
    assert (states(), "mail" in problems(hotel)) == (["failed", "sent"], False)


def test_failed_mail_is_seen(smtp, clock, staff, as_role, reservation):
    mail = confirm(reservation, staff)
    pass_time(clock, days=10)
    # After the downtime, either may run first.
    send_reminders()
    send_mail()
    pass_time(clock, days=1)
    send_reminders()
    assert (states(), smtp.messages) == (["failed"], [])
    desk = as_role("front_desk")
    assert f"/outbox/{mail.pk}/" in desk.get("/").text
    desk.post("/outbox/failed/", {"again": mail.pk})
    send_mail()
    assert f"/outbox/{mail.pk}/" not in desk.get("/").text
    pass_time(clock, days=1)
    send_reminders()
    assert states() == ["sent", "waiting"]


def test_failed_mail_leaves_the_dashboard_when_dealt_with_or_sent_anew(smtp, staff, as_role, reservation):
    smtp.answer = "550 5.1.1 No such user"
    first, second = confirm(reservation, staff), confirm(reservation, staff)
    send_mail()
    as_role("front_desk").post("/outbox/failed/", {"dismiss": first.pk})
    assert list(outbox.failed()) == [second]
    smtp.answer = ""
    confirm(reservation, staff)
    send_mail()
    assert not outbox.failed().exists()


@pytest.mark.parametrize(("action", "state"), [("failed", "failed"), ("delayed", "sent")])
def test_a_confirmation_that_comes_back_has_failed(smtp, staff, reservation, action, state):
    mail = confirm(reservation, staff)
    send_mail()
    report = f"Final-Recipient: rfc822; {mail.to}\nAction: {action}\n\nMessage-ID: {mail.message_id}"
    receive(letter(report, From="MAILER-DAEMON@example.com"))
    assert states() == [state]


def test_a_sent_mail_is_not_said_to_be_tried_again(hotel, smtp, as_role):
    mail = write(hotel, "ada@example.com")
    send_mail()
    assert "tried again" not in as_role("front_desk").post(f"/outbox/{mail.pk}/", follow=True).text


def test_confirmations_stored_without_a_kind_are_recognised(hotel, staff, reservation):
    confirm(reservation, staff), write(hotel, "ada@example.com")
    Mail.objects.update(kind="")
    migration = import_module("resort_core.migrations.0007_undelivered_mail")
    migration.mark_confirmations(apps, SimpleNamespace(connection=connection))
    assert [mail.kind for mail in Mail.objects.order_by("id")] == ["confirmation", ""]


def test_a_password_link_that_comes_back_is_not_shown(staff):
    mail = outbox.queue(to="boss@example.com", subject="", body="", about=staff["manager"], user=None)
    bounce = receive(
        letter(f"Message-ID: {mail.message_id}\n\n/secret-link/", From="MAILER-DAEMON@x.example")
    )
    assert "secret-link" not in bounce.message + bounce.messages.get().text
