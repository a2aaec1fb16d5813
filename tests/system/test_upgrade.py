"""What release 0.1.0 stored comes along: idempotency keys of all three kinds, and why a mail failed."""

import pytest

from tests.support.installation import Installation
from tests.support.services import new_database

pytestmark = pytest.mark.own_database

UPGRADE = """
import json
from hashlib import sha256
from types import SimpleNamespace
from uuid import uuid4, uuid5
import pytest
from django import forms
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.http import QueryDict
from django.utils import timezone
from resort.api import idempotency as api
from resort_core.idempotency import KeyField, KeyReused, SentBefore, do_once, once, record_id_for

old = MigrationExecutor(connection).migrate([
    ("core", "0007_undelivered_mail"),
    ("reservations", "0008_recent_rate_changes"),
    ("inquiries", "0003_unseen_mail"),
    ("api", "0001_initial"),
]).apps
def add(model, **fields):
    return old.get_model(model).objects.create(**fields)

desk_key, hold_key, block_key, inquiry_key = (uuid4() for _ in range(4))
add("core.SentForm", key=desk_key)
add("core.SentForm", key=uuid5(desk_key, json.dumps([["key", [str(desk_key)]], ["name", ["Ada"]]])))
add("reservations.Reservation", id=11, reference="A", form_key=desk_key)
add("reservations.Reservation", id=12, reference="B", form_key=hold_key)
plan = add("reservations.RatePlan", name="Standard")
add("reservations.Block", id=13, form_key=block_key, plan=plan, release_on="2025-01-01", made_on="2025-01-01")
add("inquiries.Inquiry", id=14, form_key=inquiry_key, received_at=timezone.now())
user = add("core.User", username="boss")
asked = json.dumps(["POST", "/api/v1/payments/", {"amount": "10"}], sort_keys=True)
add("api.Receipt", user=user, key="slip-1", fingerprint=sha256(asked.encode()).hexdigest(), record_id=15)
add("core.Mail", id=1, about_id=0, error="It waited for over three days.")
add("core.Mail", id=2, about_id=0)

call_command("migrate", verbosity=0)

from resort_core.models import Mail
assert [mail.error for mail in Mail.objects.order_by("id")] == ["It waited for over three days.", ""]

class Form(forms.Form):
    key = KeyField()
assert once(Form(QueryDict(f"key={desk_key}&name=Ada")), pytest.fail) is None
with pytest.raises(SentBefore):
    once(Form(QueryDict(f"key={desk_key}&name=Eva")), pytest.fail)
assert do_once(hold_key, pytest.fail) is None
assert do_once(inquiry_key, pytest.fail) is None

def request(amount):
    headers = {"Idempotency-Key": "slip-1"}
    return SimpleNamespace(method="POST", path="/api/v1/payments/", headers=headers, data={"amount": amount})
with pytest.raises(KeyReused):
    api.once(request("20"), user, pytest.fail)
keys = (desk_key, hold_key, block_key, inquiry_key)
print(*map(record_id_for, keys), api.once(request("10"), user, pytest.fail))
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_keys_and_mail_failures_survive_the_upgrade(tmp_path, request, database):
    url = new_database(request.getfixturevalue("postgres_port")) if database == "postgresql" else ""
    assert Installation(tmp_path, DATABASE_URL=url).python(UPGRADE) == "11 12 13 14 15"
