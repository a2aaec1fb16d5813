"""The notices, thread notes and letters that release 0.1.0 stored read the same after the upgrade."""

import pytest

pytestmark = pytest.mark.own_database

UPGRADE = """
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from inquiries.models import Message
from online.letters.wording import edited_letters, standard_wording, wording_of
from online.models import Notice

old = MigrationExecutor(connection).migrate([
    ("core", "0007_undelivered_mail"),
    ("reservations", "0008_recent_rate_changes"),
    ("online", "0002_stripe_disputes_and_returning_guests"),
    ("inquiries", "0003_unseen_mail"),
]).apps
def add(model, **fields):
    return old.get_model(model).objects.create(**fields)

now = timezone.now()
reservation = add("reservations.Reservation", reference="A")
add("online.Notice", reservation=reservation, kind="paid", text='{"€60.00"} by card.', at=now)
add("online.LetterWording", kind="offer", language="de", subject="Grüße von {house}", body="Hier:\\n{link}")
inquiry = add("inquiries.Inquiry", received_at=now)
GONE = "The guest accepted an offer whose room is gone"
for way, subject in [("in", "Anfrage"), ("event", "Not delivered to a@example.com"), ("event", GONE)]:
    add("inquiries.Message", inquiry=inquiry, way=way, subject=subject, text="Text", at=now)

call_command("migrate", verbosity=0)

assert Notice.objects.get().text == '{"€60.00"} by card.'
assert wording_of("offer", "de") == ("Grüße von {house}", "Hier:\\n{link}")
assert wording_of("offer", "it") == standard_wording("offer", "it")
assert edited_letters() == {("offer", "de")}
assert [(message.subject, message.note, message.text) for message in Message.objects.all()] == [
    ("Anfrage", "", "Text"), ("", "Not delivered to a@example.com", "Text"), ("", GONE, "Text")
]
print(*(message.event["kind"] for message in Message.objects.filter(way="event")))
"""


def test_stored_sentences_and_a_hotels_own_letters_come_along(installation):
    assert installation.python(UPGRADE) == "Written GoneOfferAccepted"
