from datetime import timedelta

from resort_core import outbox
from resort_core.models import Mail


def write(hotel, to="ada@example.com", **more):
    return outbox.queue(**{"to": to, "subject": "Hello", "body": "Text", "about": hotel, "user": None} | more)


def states():
    return [mail.state for mail in Mail.objects.order_by("id")]


def test_mail_goes_out_once_with_its_file_and_no_smuggled_header(hotel, smtp):
    write(hotel, subject="Счёт\r\nBcc: eve@example.com", file_name="a.pdf", file=b"%PDF")
    outbox.send_due(), outbox.send_due()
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
        outbox.send_due()
        clock.now += timedelta(minutes=1)
    assert (states(), "451" in Mail.objects.get().error) == (["waiting"], True)
    smtp.answer = ""
    clock.now += timedelta(minutes=10)
    outbox.send_due()
    assert (states(), len(smtp.messages)) == (["sent"], 1)


def test_an_unknown_recipient_fails_alone(hotel, smtp):
    write(hotel, to="nobody@example.com"), write(hotel)
    outbox.send_due()
    assert states() == ["failed", "sent"]


def test_without_a_server_mail_waits_and_old_mail_needs_a_word_to_go(hotel, smtp, settings, clock):
    settings.SENDS_MAIL = False
    mail = write(hotel)
    outbox.send_due()
    assert states() == ["waiting"]
    settings.SENDS_MAIL, clock.now = True, clock.now + timedelta(days=30)
    outbox.send_due()
    assert (states(), smtp.messages) == (["failed"], [])
    outbox.try_again(mail), outbox.send_due()
    assert states() == ["sent"]
