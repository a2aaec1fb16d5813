import json
import threading
import zipfile

import pytest

from resort_core.backups.zip_contents import MANIFEST
from tests.faults.clients import Client
from tests.support.files import ROOT
from tests.support.installation import Installation
from tests.support.services import new_database, wait_for

pytestmark = pytest.mark.own_database

PHOTO_AND_CHANNEL = f"""
import sys; sys.path.insert(0, "{ROOT}")
from reservations.models import Photo
from tests.support.installed_channels import fill_every_table
Photo.objects.create(room_type_id=1, jpeg=bytes(range(256)))
fill_every_table()
"""
# So that the portals are compared and asked again, and no webhook calls.
SET_BY_RESTORE = {
    "resort_channels.topicstate": {"compare_at", "stamp"},
    "resort_channels.channexfeed": {"read_through", "polled_at"},
    "api.webhook": {"paused_because"},
    "api.delivery": {"state", "failure"},
    "api.bookmark": {"last_id", "gaps"},
}
# Whether the books reconcile, and that they carry on.
CARRY_ON = f"""
import sys; sys.path.insert(0, "{ROOT}")
from billing.charges_by_hand import post_charge
from billing.invoices.issue import issue_invoice
from billing.models import Folio, Invoice
from reservations.models import Photo, Stay
from tests.support.bills import reconcile
reconcile()
assert bytes(Photo.objects.get().jpeg) == bytes(range(256))
assert all(stay.nights.count() == stay.length for stay in Stay.objects.all())
folio, count = Folio.objects.first(), Invoice.objects.count()
post_charge(folio=folio, kind="spa", price=__import__("decimal").Decimal(1), user=None)
print(issue_invoice(folio=folio, user=None).sequence - count)
"""
EARLIER_RELEASE = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
old = MigrationExecutor(connection).migrate([("core", "0004_series")]).apps
old.get_model("core.Property").objects.create(pk=1, name="Test Resort", business_date="2025-06-10")
old.get_model("core.User").objects.create(username="boss")
"""
LATER_RELEASE = """
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
MigrationRecorder(connection).record_applied("core", "0999_next")
"""


def installed(folder, **variables):
    folder.mkdir()
    return Installation(folder, **variables)


def rows_in(path):
    with zipfile.ZipFile(path) as archive:
        tables = (name for name in archive.namelist() if name.endswith(".jsonl"))
        return {name: [json.loads(line) for line in archive.open(name)] for name in tables}


def records_in(path):
    """By table, with the columns' names."""
    with zipfile.ZipFile(path) as archive:
        tables = json.loads(archive.read(MANIFEST))["tables"]
    rows = rows_in(path)
    return {
        label: [dict(zip(table["columns"], row, strict=True)) for row in rows[f"{label}.jsonl"]]
        for label, table in tables.items()
    }


def kept_by_restore(path):
    tables = records_in(path)
    for label, columns in SET_BY_RESTORE.items():
        tables[label] = [record | dict.fromkeys(columns) for record in tables[label]]
    trail = [entry for entry in tables["core.auditentry"] if entry["data"]["kind"] != "WebhookPaused"]
    return tables | {"core.auditentry": trail}


def assert_channels_carry_on(before, after):
    assert all(rows for label, rows in before.items() if label.startswith("resort_channels."))
    [feed_before], [feed] = (tables["resort_channels.channexfeed"] for tables in (before, after))
    assert feed["read_through"] < feed_before["read_through"]
    assert {topic["stamp"] for topic in after["resort_channels.topicstate"] if topic["compare_at"]} == {""}
    assert [webhook["paused_because"] for webhook in after["api.webhook"]] == ["restored"]


def back_up_during_bookings(resort, token, path):
    with resort.web() as url:
        stop = threading.Event()
        clients = [Client(number, [url], token, stop, days=900) for number in range(3)]
        for client in clients:
            client.start()
        wait_for(lambda: sum(len(client.invoices) for client in clients) > 2, "invoices")
        before = [name for client in clients for name in list(client.bookings)]
        resort.run("backup", path)
        assert "Stop Resort first" in resort.run("restore", path, "--overwrite", check=False).stderr
        stop.set()
        for client in clients:
            client.join()
    assert not any(client.faults for client in clients)
    saved = str(rows_in(path)["reservations.guest.jsonl"])
    is_saved = {name: name in saved for client in clients for name in client.bookings}
    assert all(is_saved[name] for name in before) and not all(is_saved.values())


def test_restore_is_whole(tmp_path, postgres_port):
    source = installed(tmp_path / "source", API_RATE="1000000")
    source.set_up()
    token = source.open_for_business()
    source.python(PHOTO_AND_CHANNEL)
    back_up_during_bookings(source, token, first := tmp_path / "first.zip")

    moved = installed(tmp_path / "moved", API_RATE="1000000", DATABASE_URL=new_database(postgres_port))
    assert "Channex was set up under another SECRET_KEY" in moved.run("restore", first).stdout
    moved.run("backup", copy := tmp_path / "copy.zip")
    assert kept_by_restore(copy) == kept_by_restore(first)
    assert_channels_carry_on(records_in(first), records_in(copy))
    assert moved.python(CARRY_ON) == "1"
    back_up_during_bookings(moved, token, second := tmp_path / "second.zip")

    back = installed(tmp_path / "back")
    back.run("restore", second)
    assert back.python(CARRY_ON) == "1"
    assert first.stat().st_mode & 0o077 == 0

    content = first.read_bytes()
    (damaged := tmp_path / "damaged.zip").write_bytes(content[:9000] + bytes(50) + content[9050:])
    for resort in (moved, back):
        assert "add --overwrite" in resort.run("restore", first, check=False).stderr
        assert "is damaged" in resort.run("restore", damaged, "--overwrite", check=False).stderr
        resort.run("backup", kept := resort.folder / "kept.zip")
        assert len(rows_in(kept)["billing.invoice.jsonl"]) > len(rows_in(second)["billing.invoice.jsonl"])
    assert "/backups/replaced-" in back.run("restore", first, "--overwrite").stdout
    moved.python(LATER_RELEASE)
    assert "schema replaced_" in moved.run("restore", first, "--overwrite").stdout
    assert moved.python(CARRY_ON) == "1"
    back.run("backup", last := tmp_path / "last.zip")
    assert kept_by_restore(last) == kept_by_restore(first)


def test_a_backup_of_an_earlier_release_is_migrated(tmp_path):
    old, new = installed(tmp_path / "old"), installed(tmp_path / "new")
    old.python(EARLIER_RELEASE)
    old.run("backup", path := tmp_path / "old.zip")
    new.run("restore", path)
    assert new.python("print(User.objects.get().username, repr(User.objects.get().email))") == "boss ''"


def test_the_embedded_mode_backs_up_nightly_and_keeps_fourteen(installation):
    installation.set_up()
    (folder := installation.home / "backups").mkdir()
    for name in (*(f"nightly-2020{n:04}.zip" for n in range(14)), "manual-2020.zip"):
        (folder / name).touch()
    with installation.serving():
        wait_for(lambda: not (folder / "nightly-20200000.zip").exists(), "the nightly backup")
    assert len(list(folder.iterdir())) == 15
    assert len(rows_in(max(folder.iterdir()))["reservations.room.jsonl"]) == 20
