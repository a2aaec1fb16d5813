from datetime import UTC, datetime
from urllib.parse import quote

import pytest

from inquiries.intake import mailbox_poll
from inquiries.intake.mail_to_inquiry import receive_mail
from inquiries.intake.schedule import failing_sources
from inquiries.models import Inquiry, Mailbox, Message
from inquiries.queue import to_answer
from inquiries.staff_replies import reply
from resort.tasks import send_mail
from resort_core.models import Mail
from tests.support import imap_server
from tests.support.files import day
from tests.support.letters import ASKING, letter, receive

pytestmark = pytest.mark.usefixtures("hotel")


def poll():
    mailbox_poll.poll_mailbox(mailbox_poll.mailbox_state())
    return Mailbox.objects.get().error


@pytest.fixture
def imap(settings):
    if not imap_server.PROGRAM:
        pytest.skip("Dovecot is not installed")
    with imap_server.imap_server() as (port, server):
        login = f"{quote(imap_server.USER)}:{quote(imap_server.PASSWORD, safe='')}"
        settings.IMAP_URL = f"imap://{login}@127.0.0.1:{port}"
        server.deliver = lambda mail, flags=None, at=None: server.append("INBOX", flags, at, bytes(mail))
        yield server


def test_new_mail_becomes_requests_once_and_the_mailbox_is_left_alone(imap):
    imap.deliver(letter("Dealt with"), r"\Seen")
    imap.deliver(letter("From long ago"), at=datetime(2024, 1, 1, tzinfo=UTC))
    imap.deliver(letter(charset="iso-8859-1"))
    assert poll() == poll() == ""
    inquiry = Inquiry.objects.get()
    assert (inquiry.guest, inquiry.email, inquiry.language) == ("Zoë Müller", "zoe@example.com", "de")
    assert (inquiry.arrival, inquiry.length, inquiry.adults, inquiry.children_ages) == (day(32), 7, 2, [4, 9])
    assert (inquiry.message, inquiry.is_unconfirmed) == (ASKING, True)
    # A colleague's mail program may be quicker than the poll.
    imap.deliver(letter("Opened already", From="bo@example.com"), r"\Seen")
    poll()
    assert Inquiry.objects.count() == 2
    imap.select("INBOX", readonly=True)
    assert imap.search(None, "UNSEEN")[1] == [b"2 3"]


def test_a_crash_or_new_numbers_double_nothing(imap):
    poll()
    imap.deliver(letter())
    for forgotten in ({}, {"last_uid": 0}, {"uid_validity": 1}):
        Mailbox.objects.update(**forgotten)
        assert (poll(), Message.objects.count()) == ("", 1)


def test_a_mail_that_cannot_be_read_lands_whole_and_holds_up_no_other(imap, monkeypatch):
    def fussy(mail, **options):
        return 1 / 0 if "odd" in mail.text else receive_mail(mail, **options)

    monkeypatch.setattr(mailbox_poll, "receive_mail", fussy)
    for mail in (letter("An odd one"), b"\xff\xfe no headers \x01 at all", letter()):
        imap.deliver(mail)
    assert poll() == ""
    odd, broken, fine = Inquiry.objects.order_by("id")
    assert "An odd one" in odd.message
    assert "no headers" in broken.message
    assert fine.adults == 2


def test_a_wrong_password_is_shown_to_staff_but_not_spelt_out(imap, settings, as_role):
    settings.IMAP_URL = settings.IMAP_URL.replace("word", "secret")
    assert "Authentication failed" in poll()
    assert len(failing_sources()) == 1
    for page in (as_role("manager").get(address).text for address in ("/inquiries/", "/settings/sources/")):
        assert "Authentication failed" in page
        assert "secret" not in page


def test_a_reply_joins_its_thread(hotel, staff, smtp):
    inquiry = receive(first := letter())
    reply(inquiry=inquiry, subject="Re: Anfrage", text="Gern.", user=staff["front_desk"])
    send_mail()
    [ours] = smtp.messages
    assert (ours["In-Reply-To"], to_answer(hotel).count()) == (first["Message-ID"], 0)
    assert receive(ours) is None
    assert receive(letter("Mit Hund?", From="work@example.com", In_Reply_To=ours["Message-ID"])) == inquiry
    assert receive(letter("Und Garage?", Subject="AW: Anfrage")) == inquiry
    assert [message.way for message in inquiry.messages.all()] == ["in", "out", "in", "in"]
    assert list(to_answer(hotel)) == [inquiry]


def test_automatic_replies_start_no_loop(hotel, staff):
    inquiry = receive(letter())
    ours = reply(inquiry=inquiry, subject="Re: Anfrage", text="Gern.", user=staff["front_desk"])
    receive(letter("Away", Auto_Submitted="auto-replied", In_Reply_To=ours.message_id))
    receive(letter("Away", From="stranger@example.com", X_Autoreply="yes"))
    away = {"Subject": "Automatische Antwort: Anfrage", "Auto_Submitted": "auto-generated"}
    receive(letter("Away", In_Reply_To=ours.message_id, **away))
    assert (Mail.objects.count(), to_answer(hotel).count(), Message.objects.count()) == (1, 0, 5)
    receive(letter(f"Undeliverable: {ours.message_id}", From="MAILER-DAEMON@example.com"))
    assert (Mail.objects.count(), list(to_answer(hotel))) == (1, [inquiry])


def test_a_web_forms_mail_is_a_request_of_the_guest_it_names(as_role):
    page = "<style>p{}</style><p>Arrival: 12/07/2025</p><p>Card 4111 1111 1111 1111 &lt;script&gt;</p>"
    inquiry = receive(letter(page, "html", Reply_To="Bo <bo@example.com>", Auto_Submitted="auto-generated"))
    assert (inquiry.kind, inquiry.email, inquiry.arrival) == ("request", "bo@example.com", day(32))
    shown = as_role("front_desk").get(inquiry.get_absolute_url()).text
    assert "&lt;script&gt;" in shown
    assert "4111 1111" not in shown


@pytest.mark.parametrize("gap", ["", "\xa0", "\n", " - ", "  ", "."])
@pytest.mark.parametrize("before", ["Card", "0171 123456", "2025"])
def test_a_card_number_is_masked_however_it_is_spaced(gap, before):
    text = receive(letter(f"{before} {gap.join(['4242'] * 4)}, IBAN DE89 4242 4242 4242 4242 00")).message
    assert text.endswith("•••• 4242, IBAN DE89 4242 4242 4242 4242 00")
    assert text.count("4242") <= 6


def test_a_reply_goes_to_whoever_wrote_last_and_may_bring_the_dates(as_role):
    inquiry = receive(first := letter("A room in July?"))
    receive(letter("12-19 July, 2 adults", From="Bob <bob@example.com>", References=first["Message-ID"]))
    inquiry.refresh_from_db()
    assert (inquiry.arrival, inquiry.adults, inquiry.is_unconfirmed) == (day(32), 2, True)
    desk, address = as_role("front_desk"), f"/inquiries/{inquiry.pk}/reply/"
    desk.post(address, {field.name: field.value() or "Hello" for field in desk.get(address).context["form"]})
    assert Mail.objects.get().to == "bob@example.com"


def test_a_no_reply_senders_guest_is_read_from_the_part_that_says_more():
    mail = letter("Needs HTML.", From="noreply@portal.example")
    mail.add_alternative("<p>Name: Bo Example</p><p>E-mail: bo@example.com</p>2 adults", subtype="html")
    inquiry = receive(mail)
    assert (inquiry.guest, inquiry.email, inquiry.adults) == ("Bo Example", "bo@example.com", 2)


def test_the_text_of_a_large_mail_is_read(imap, monkeypatch):
    monkeypatch.setattr(mailbox_poll, "MAX_BYTES", 5_000)
    mail = letter()
    mail.add_attachment(bytes(20_000), maintype="image", subtype="jpeg", filename="us.jpg")
    imap.deliver(mail)
    assert poll() == ""
    text = Message.objects.get().text
    assert all(words in text for words in (ASKING, "us.jpg", "The rest is in the mailbox"))
    imap.select("INBOX", readonly=True)
    assert imap.search(None, "UNSEEN")[1] == [b"1"]


@pytest.mark.parametrize(("choice", "count"), [("take", 1), ("leave", 0)])
def test_no_mail_goes_unseen_that_was_unread_before_the_first_week(imap, as_role, choice, count):
    imap.deliver(letter("From long ago"), at=datetime(2024, 1, 1, tzinfo=UTC))
    poll()
    desk = as_role("front_desk")
    assert "1 older unread mail" in desk.get("/inquiries/").text
    desk.post("/inquiries/older-mail/", {choice: ""})
    assert (poll(), poll(), Inquiry.objects.count()) == ("", "", count)
    assert "1 older unread mail" not in desk.get("/inquiries/").text


def test_a_message_id_that_looks_like_a_card_number_keeps_its_thread(staff):
    first_id = "<1749.77.4111111111111111@example.com>"
    inquiry = receive(letter(Message_ID=first_id))
    ours = reply(inquiry=inquiry, subject="Re: Anfrage", text="Gern.", user=staff["front_desk"])
    assert ours.answers == first_id
    assert receive(letter("Und Garage?", Subject="Garage", In_Reply_To=first_id)) == inquiry
