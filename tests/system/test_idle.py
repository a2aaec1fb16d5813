"""An installation with nothing to do leaves the machine alone, and still reacts at once."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tests.support.files import write_csv
from tests.support.histories import requests
from tests.support.installation import Installation
from tests.support.mail_server import mail_server
from tests.support.processes import descendants
from tests.support.services import wait_for

pytestmark = pytest.mark.own_database

TICKS = "from resort.celery import app; [app.send_task('tick', queue='general') for _ in range(5)]"
NEW_REQUEST = (
    "from inquiries.inquiry_edits import record_inquiry; record_inquiry(guest='Ada', source='phone')"
)
# Written behind the outbox's back, so that only a tick can find it.
DUE_MAIL = """
from django.utils import timezone
Mail.objects.create(to="ada@example.com", subject="Hello", about_id=0, next_attempt_at=timezone.now())
"""


def general_worker(server):
    return {pid for pid, command in descendants(server.process.pid).items() if "--queues=general" in command}


def has_loaded(server, library):
    with suppress(OSError):
        return any(library in Path(f"/proc/{pid}/maps").read_text() for pid in general_worker(server))
    # A child has just ended.
    return True


def test_scoring_loads_no_torch(installation):
    assert installation.python("import sys, inquiries.scorer_runs; print('torch' in sys.modules)") == "False"


def test_idle_worker_stays_up_and_passes_over_a_broken_broker_message(tmp_path):
    with mail_server() as inbox:
        resort = Installation(
            tmp_path, EMAIL_URL=f"smtp://127.0.0.1:{inbox.port}", EMAIL_FROM="a@example.com"
        )
        resort.set_up()
        resort.run("import_inquiries", write_csv(tmp_path / "requests.csv", requests(300)))
        resort.run("nightly")
        broker = resort.home / "broker"
        with (
            resort.serving() as server,
            closing(sqlite3.connect(resort.home / "resort.sqlite3")) as database,
        ):

            def chance():
                return database.execute(
                    "SELECT chance FROM inquiries_inquiry WHERE guest = 'Ada'"
                ).fetchone()[0]

            resort.python(NEW_REQUEST)
            assert wait_for(chance, "a score") > 0.3
            wait_for(lambda: not has_loaded(server, "sklearn"), "the scorer's memory to be handed back")
            # The parent and its four children.
            started = wait_for(lambda: len(found := general_worker(server)) == 5 and found, "the worker")

            (broker / "0_empty.general.msg").touch()
            (broker / "1_half.general.msg").write_text('{"body": "W1tdLCB7')
            resort.python(f"{DUE_MAIL}\n{TICKS}")
            wait_for(lambda: inbox.messages, "the mail")
            wait_for(lambda: not list(broker.glob("*.general.msg")), "the ticks")

            assert general_worker(server) == started
            assert not has_loaded(server, "numpy")
            assert {path.name for path in broker.glob("*.broken")} == {
                "0_empty.general.broken",
                "1_half.general.broken",
            }
