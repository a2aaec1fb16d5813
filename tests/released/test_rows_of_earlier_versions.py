"""Kinds of rows that the released backup lacks come along too."""

import json
import zipfile

import pytest

from tests.released.test_released_backup import BACKUP
from tests.support.installation import Installation
from tests.support.services import new_database

pytestmark = pytest.mark.own_database

MAIL_ERROR = "The mail server answered: 550 No such user"
NOTE = "Sent by post"
LETTER = ["Welcome to {house}", "Dear {name}, 100% booked."]
READ_RELEASED_ROWS = """
import json
from inquiries.models import Message
from online.letters.wording import wording_of
from resort_core.audit_event_base import event_in
from resort_core.models import Mail
note = event_in(Message.objects.earliest("id").event)
print(json.dumps([Mail.objects.earliest("id").error, str(note), wording_of("confirmation", "de")]))
"""
UPGRADE_A_RATE_CHANGE = """
from datetime import date
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from reservations.pricing.repeated_rate_changes import effects_of, recent_changes

old = MigrationExecutor(connection).migrate([("reservations", "0008_recent_rate_changes")]).apps
old.get_model("reservations", "RateChange").objects.create(
    user=old.get_model("core", "User").objects.create(username="boss"),
    first=date(2027, 7, 1), last=date(2027, 7, 9), weekdays=[5, 6], types=[1], plans=[2], percent=10,
)
call_command("migrate", verbosity=0)
[change] = recent_changes()
print(change.user.username, change.first, change.last, change.weekdays, change.types, change.plans)
print(*effects_of(change), change.business_date, change.lines.count())
"""


@pytest.fixture(params=["sqlite", "postgresql"])
def resort(tmp_path, request):
    is_postgres = request.param == "postgresql"
    address = new_database(request.getfixturevalue("postgres_port")) if is_postgres else ""
    return Installation(tmp_path, DATABASE_URL=address)


def released_backup_with(path, first_rows):
    """Each table's first row gets these values. An empty table gets them as its only row."""
    with zipfile.ZipFile(BACKUP) as released:
        members = {name: released.read(name) for name in released.namelist()}
    manifest = json.loads(members["manifest.json"])
    for label, values in first_rows.items():
        table = manifest["tables"][label]
        first, *others = members[f"{label}.jsonl"].splitlines() or [b"[]"]
        row = dict(zip(table["columns"], json.loads(first), strict=False)) | values
        line = json.dumps([row[name] for name in table["columns"]]).encode()
        members[f"{label}.jsonl"] = b"\n".join([line, *others])
        table["rows"] = 1 + len(others)
    members["manifest.json"] = json.dumps(manifest)
    with zipfile.ZipFile(path, "w") as changed:
        for name, content in members.items():
            changed.writestr(name, content)
    return path


def test_a_failed_mail_a_note_and_a_reworded_letter_are_restored(resort, tmp_path):
    subject, body = LETTER
    letter = {"id": 1, "kind": "confirmation", "language": "de", "subject": subject, "body": body}
    first_rows = {
        "core.mail": {"error": MAIL_ERROR},
        "inquiries.message": {"way": "event", "subject": NOTE},
        "online.letterwording": letter,
    }
    resort.run("restore", released_backup_with(tmp_path / "backup.zip", first_rows))
    assert json.loads(resort.python(READ_RELEASED_ROWS)) == [MAIL_ERROR, NOTE, LETTER]


def test_a_rate_change_from_before_the_history_is_still_a_recent_one(resort):
    assert resort.python(UPGRADE_A_RATE_CHANGE).splitlines() == [
        "boss 2027-07-01 2027-07-09 [5, 6] [1] [2]",
        "rates by +10% None 0",
    ]
