from datetime import timedelta

import pytest

from resort.tasks import send_mail
from resort_core.audit_events import MailServerRefused
from resort_core.mail import delivery_and_retries, outbox
from resort_core.models import Mail
from resort_core.refusals import Refusal


def write(hotel, to="ada@example.com", **more):
    return outbox.queue(**{"to": to, "subject": "Hello", "body": "Text", "about": hotel, "user": None} | more)


def states():
    return [mail.state for mail in Mail.objects.order_by("id")]


def test_mail_goes_out_once_with_its_file_and_no_smuggled_header(hotel, smtp):
    write(hotel, subject="Счёт\r\nBcc: eve@example.com", file_name="a.pdf", file=b"%PDF")
    send_mail()
    send_mail()
    [message] = smtp.messages
    assert (message["Subject"], message["Bcc"], message["From"]) == (
        "Счёт Bcc: eve@example.com",
        None,
        "Test Resort <desk@example.com>",
    )
    assert [(part.get_filename(), part.get_content()) for part in message.iter_attachments()] == [
        ("a.pdf", b"%PDF")
    ]


def test_a_server_that_refuses_for_an_hour_gets_the_mail_later(hotel, smtp, clock):
    smtp.answer = "451 Try later"
    write(hotel)
    for _ in range(60):
        send_mail()
        clock.now += timedelta(minutes=1)
    assert (states(), "451" in Mail.objects.get().error) == (["waiting"], True)
    smtp.answer = ""
    clock.now += timedelta(minutes=10)
    send_mail()
    assert (states(), len(smtp.messages)) == (["sent"], 1)


def test_an_unknown_recipient_fails_alone(hotel, smtp):
    write(hotel, to="nobody@example.com"), write(hotel)
    send_mail()
    assert states() == ["failed", "sent"]


def test_without_a_server_mail_waits_and_old_mail_needs_a_word_to_go(hotel, smtp, settings, clock):
    settings.SENDS_MAIL = False
    mail = write(hotel)
    send_mail()
    assert states() == ["waiting"]
    settings.SENDS_MAIL, clock.now = True, clock.now + timedelta(days=30)
    send_mail()
    assert (states(), smtp.messages) == (["failed"], [])
    outbox.try_again(mail)
    send_mail()
    assert states() == ["sent"]


def test_the_handlers_get_a_mail_that_fails_and_one_that_recovers(hotel, smtp):
    failed = []
    recovered = []
    handlers = {"on_failure": failed.append, "on_recovery": recovered.append}
    smtp.answer = "550 5.2.2 Mailbox full"
    mail = write(hotel)
    delivery_and_retries.send_due(**handlers)
    assert (failed, recovered) == ([mail], [])
    assert failed[0].last_failure == MailServerRefused(550, "5.2.2 Mailbox full")
    assert Mail.objects.get().error == "The mail server answered: 550 5.2.2 Mailbox full"
    smtp.answer = ""
    outbox.try_again(mail)
    write(hotel)
    delivery_and_retries.send_due(**handlers)
    assert (failed, recovered, states()) == ([mail], [mail], ["sent", "sent"])
    assert not Mail.objects.filter(failure__isnull=False).exists()


def test_without_a_server_nothing_is_tried_again(hotel):
    with pytest.raises(Refusal, match="no mail server"):
        outbox.try_again(write(hotel))
