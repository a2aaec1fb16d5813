import re
from datetime import timedelta

import pytest
from icalendar import Calendar

from online.letters.kinds import LetterKind
from online.letters.wording import edited_letters, standard_wording
from reservations.models import Guest, Stay, Translation
from resort.tasks import send_mail, tick
from resort.workflows.cancellation import cancel
from resort_core.models import Mail
from tests.site.conftest import Visitor
from tests.support import translations
from tests.support.bills import folio_of, pay, set_terms
from tests.support.desk import change, room, sell, stay_request
from tests.support.files import day


def subjects():
    return [mail.subject for mail in Mail.objects.order_by("id")]


def event_in(mail):
    return Calendar.from_ical(bytes(mail.file)).walk("VEVENT")[0]


def test_mail_server_down(guest, smtp, clock):
    smtp.answer = "421 Not now"
    booking = guest.book()
    for _ in range(12):
        send_mail()
        clock.now += timedelta(minutes=5)
    assert (Stay.objects.get().status, smtp.messages) == ("confirmed", [])
    smtp.answer, clock.now = "", clock.now + timedelta(minutes=10)
    send_mail()
    [message] = smtp.messages
    assert booking.link() in message.get_body().get_content()
    assert [part.get_content_type() for part in message.iter_attachments()] == ["text/calendar"]


def test_the_confirmation_is_in_the_guests_language_with_a_calendar_file():
    set_terms(deposit=30, free_days=7)
    Visitor(language="de").book(way="transfer", details={"name": "Zoë {link}\r\nBcc: x"})
    mail = Mail.objects.get()
    expected = (
        "Guten Tag Zoë {link} Bcc: x,",
        "Fr., 20. Juni – So., 22. Juni 2025",
        "Anzahlung von 60,00\xa0€",
        "IBAN PT00",
        "Kostenlos stornierbar bis",
    )
    assert [text for text in expected if text not in mail.body] == []
    assert (event_in(mail).start, event_in(mail).end) == (day(10), day(13))


def test_guests_are_told_of_changes_and_cancellations_by_staff_but_not_of_room_numbers(guest):
    guest.book()
    stay, silent = Stay.objects.get(), sell(stay_request())
    Guest.objects.update(email="ada@example.com")
    change(stay, room_id=room("105")), change(silent, departure=day(9)), change(stay, departure=day(14))
    cancel(stay=stay, user=None), cancel(stay=silent, user=None)
    assert subjects() == [
        f"Your booking {stay.reservation} {end}" for end in ("at Test Resort", "has changed", "is cancelled")
    ]
    first, second = map(event_in, Mail.objects.order_by("id")[:2])
    assert (second["UID"], second["SEQUENCE"], second.end) == (first["UID"], first["SEQUENCE"] + 1, day(15))


def test_reminders_go_out_once_by_day_and_only_where_due(clock):
    set_terms(deposit=30)
    late, paid, gone = (Visitor().book(way="transfer", arrival=6).reservation.stays.get() for _ in range(3))
    pay(folio_of(paid), 60), cancel(stay=gone, user=None), sell(stay_request(6))
    Mail.objects.all().delete()
    for _ in range(40):
        clock.now += timedelta(hours=4)
        tick()
    assert subjects() == [
        f"The deposit for your booking {late.reservation}",
        "See you soon at Test Resort",
        "See you soon at Test Resort",
    ]
    assert all(8 <= mail.queued_at.hour < 20 for mail in Mail.objects.all())


def test_staff_edit_the_wording_per_language_and_see_what_was_sent(as_role):
    client, address = as_role("manager"), "/settings/mail/confirmation/it/"
    assert "{nome} is no placeholder" in client.post(address, {"subject": "Ciao {nome}", "body": "x"}).text
    client.post(address, {"subject": "Ciao {name}", "body": "Ecco: {link}"})
    booking, _ = Visitor(language="it").book(), Visitor().book()
    assert subjects()[0] == "Ciao Ada Example" != subjects()[1]
    assert "Ciao Ada Example" in client.get(f"/reservations/{booking.reservation_id}/").text
    assert edited_letters() == {("confirmation", "it")}
    client.post(address, {"reset": ""})
    assert not Translation.objects.exists()


@pytest.mark.parametrize("language", translations.LANGUAGES)
def test_a_translated_letter_has_the_same_placeholders(language):
    for kind in LetterKind:
        own, english = (
            set(re.findall(r"\{\w+\}", standard_wording(kind, code).body)) for code in (language, "en")
        )
        assert own == english
