"""The failures, reasons and notes that release 0.1.0 stored as sentences read the same after the upgrade."""

import pytest

from tests.support.installation import Installation
from tests.support.services import new_database

pytestmark = pytest.mark.own_database

UPGRADE = """
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from billing.invoices.recipient import Buyer
from resort_core.stored_facts import fact_classes, in_words

# Every kind that a row can hold is known without any page or importer having been loaded.
known = {each.kind() for each in fact_classes()}
assert {"StoredPhrase", "StatusCount", "InquiryCount", "AsksAhead"} <= known

old = MigrationExecutor(connection).migrate([
    ("core", "0015_mail_failures_as_events"),
    ("reservations", "0016_online_holds"),
    ("billing", "0006_company_accounts"),
    ("forecasting", "0004_waiting_series_uploads"),
    ("inquiries", "0006_phone_keys"),
]).apps
def add(model, **fields):
    return old.get_model(model).objects.create(**fields)
def rows(model):
    return list(apps.get_model(model).objects.order_by("id"))

now = timezone.now()
today = now.date()
SAID = "It {failed}."
step = {"seconds": 1.5, "note": SAID, "failed": True}
steps = [step | {"name": name} for name in ("Occupancy forecast", "[erased]")]
job = add("core.Job", key="a", error=SAID, steps=steps)
add("core.Job", key="b")
double = add("reservations.RoomType", code="DBL")
for error in (SAID, ""):
    add("reservations.Feed", room_type_id=double.pk, error=error)
    add("inquiries.Portal", name=error, error=error)
    add("inquiries.Mailbox", name=error, error=error, read_on=today)
add("inquiries.ScoringModel", basis=SAID, data=b"")
add("forecasting.ForecastRun", basis=SAID, business_date=today, rooms=1)
question = {"changes": [{"words": SAID}]}
add("forecasting.Study", job_id=job.pk, question=question, findings={"failures": [["ets", SAID]]})
inquiry = add("inquiries.Inquiry", received_at=now, reasons=[[True, "came by phone"], [False, SAID]])
add("inquiries.Message", inquiry_id=inquiry.pk, way="event", text=SAID, at=now)
folio = add("billing.Folio", number=1, reservation_id=add("reservations.Reservation", reference="A").pk)
for method in ("online", "cash"):
    posted = {"posted_on": today, "posted_at": now}
    add("billing.Payment", folio_id=folio.pk, method=method, amount=5, note="Dispute won", **posted)
CONTENTS = [
    {"language": "de", "buyer": ["Firma", "Weg 1", "Wien", "Österreich", "Steuernummer ATU1"]},
    {"language": "it", "buyer": ["Ditta", "P. IVA / C.F. 7"]},
    {"language": "en", "buyer": ["Ada", "Germany"]},
]
for number, content in enumerate(CONTENTS):
    dates = {"year": 2025, "issued_on": today, "due_on": today, "issued_at": now}
    numbers = {"sequence": number, "number": number}
    add("billing.Invoice", folio_id=folio.pk, total=5, content=content, **numbers, **dates)

call_command("migrate", verbosity=0)

for model in ("core.Job", "reservations.Feed", "resort_channels.Channel", "inquiries.Mailbox"):
    assert [(row.error, row.failure is None) for row in rows(model)] == [(SAID, False), ("", True)], model
assert [(step.name.label, str(step.note)) for step in rows("core.Job")[0].finished_steps] == [
    ("Occupancy forecast", SAID), ("Inquiry model", SAID)
]
assert rows("inquiries.ScoringModel")[0].basis == rows("forecasting.ForecastRun")[0].basis == SAID
[study] = rows("forecasting.Study")
assert in_words(study.question["changes"][0]["words"]) == in_words(study.findings["failures"][0][1]) == SAID
assert rows("inquiries.Inquiry")[0].reasons_in_words == [(True, "came by phone"), (False, SAID)]
assert rows("inquiries.Message")[0].body == SAID
assert [(row.cause, row.note_or_cause) for row in rows("billing.Payment")] == [
    ("dispute_won", "Dispute won"), ("", "Dispute won")
]
assert [invoice.content for invoice in rows("billing.Invoice")] == CONTENTS
assert [Buyer.on_invoice(invoice) for invoice in rows("billing.Invoice")] == [
    Buyer("Firma", "Weg 1\\nWien", "AT", "ATU1", "de"),
    Buyer("Ditta", "", "", "7", "it"),
    Buyer("Ada", "", "DE")
]
print("whole")
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_stored_sentences_come_along(tmp_path, request, database):
    url = new_database(request.getfixturevalue("postgres_port")) if database == "postgresql" else ""
    assert Installation(tmp_path, DATABASE_URL=url).python(UPGRADE) == "whole"
