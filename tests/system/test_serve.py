"""`resort serve` and `resort demo` as real processes."""

import os
import re
import signal
import socket
from pathlib import Path
from urllib.request import urlopen

import psycopg
import pytest
import redis

from resort.supervisor import listen
from resort_core.stored_facts import in_words
from tests.support.files import write_csv
from tests.support.histories import requests, weekly_stays
from tests.support.installation import Installation
from tests.support.processes import descendants, processes
from tests.support.services import free_port, new_database, wait_for

pytestmark = pytest.mark.own_database


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_one_signal_stops_everything(installation, stop):
    with installation.serving(until="?token=") as server:
        assert (
            "Set up your property"
            in urlopen(re.search(r"http\S+token=\w+", server.log.read_text())[0]).read().decode()
        )
        started = descendants(server.process.pid)
        for part in ("gunicorn", "--queues=general", "--queues=training", "beat"):
            assert any(part in command for command in started.values())
        server.process.send_signal(stop)
        assert server.process.wait(30) == (-stop if stop == signal.SIGKILL else 0)
        wait_for(lambda: not started.keys() & processes().keys(), "every process to end")


def test_a_dead_service_is_started_again_and_a_second_server_refused(installation):
    def beat():
        return {pid for pid, command in descendants(server.process.pid).items() if " beat " in command}

    def training():
        """The worker, then its child."""
        return [
            pid for pid, command in descendants(server.process.pid).items() if "--queues=training" in command
        ]

    with installation.serving() as server:
        [first] = wait_for(beat, "beat")
        os.kill(first, signal.SIGKILL)
        assert wait_for(lambda: beat() - {first}, "a new beat")
        worker, child = wait_for(lambda: (found := training())[1:] and found, "the training worker's child")
        os.kill(child, signal.SIGKILL)
        wait_for(lambda: training()[1:] and worker not in training(), "a new training worker", seconds=60)
        assert "already being served" in installation.run("serve", "--port=0", check=False).stderr
        port = server.url.rsplit(":", 1)[1]
        assert "Choose another with --port" in installation.run("demo", "--port", port, check=False).stderr
    assert (installation.home / "secret_key").stat().st_mode & 0o077 == 0
    assert (installation.home / "resort.sqlite3").stat().st_mode & 0o077 == 0


@pytest.mark.trains
def test_beat_a_worker_and_redis_run_the_night_on_postgresql(tmp_path, postgres_port, redis_port):
    url = new_database(postgres_port)
    resort = Installation(tmp_path, DATABASE_URL=url, REDIS_URL=f"redis://127.0.0.1:{redis_port}")
    resort.set_up()
    resort.run("import_reservations", write_csv(tmp_path / "stays.csv", weekly_stays(100)))
    resort.run("import_inquiries", write_csv(tmp_path / "requests.csv", requests(600)))
    with resort.serving(), psycopg.connect(url, autocommit=True) as database:

        def one(query):
            return (database.execute(query).fetchone() or [None])[0]

        wait_for(lambda: one("SELECT bool_and(state = 'done') FROM core_job"), "the run after the import")
        today, runs = (
            one("SELECT business_date FROM core_property"),
            one("SELECT count(*) FROM forecasting_forecastrun"),
        )
        # It is yesterday again, and tonight's run has not happened. Only beat's tick can notice.
        jobs = "core_job WHERE id NOT IN (SELECT job_id FROM forecasting_backtest)"
        database.execute(f"UPDATE core_property SET business_date = business_date - 1; DELETE FROM {jobs}")
        wait_for(lambda: one(f"SELECT finished_at FROM {jobs}"), "the nightly run")
        assert database.execute(f"SELECT key, state, attempts FROM {jobs}").fetchall() == [
            (f"nightly:{today}", "done", 1)
        ]
        assert one("SELECT business_date FROM core_property") == today
        assert one("SELECT count(*) FROM forecasting_forecastnight") == 365 * (runs + 1)
        assert in_words(one("SELECT rests_on FROM inquiries_scoringmodel")).startswith("Learnt from 600")

        resort.python("from inquiries.inquiry_edits import *; record_inquiry(guest='Ada', source='phone')")
        assert (
            wait_for(lambda: one("SELECT chance FROM inquiries_inquiry WHERE guest = 'Ada'"), "a score") > 0.3
        )
        assert (
            redis.Redis("127.0.0.1", redis_port).exists("_kombu.binding.general", "_kombu.binding.training")
            == 2
        )
    assert not list((resort.home / "broker").iterdir())
    assert not (resort.home / "resort.sqlite3").exists()


def test_commands_work_while_the_broker_is_down(tmp_path):
    resort = Installation(tmp_path, REDIS_URL=f"redis://127.0.0.1:{free_port()}")
    resort.set_up()
    resort.run("import_reservations", write_csv(tmp_path / "stays.csv", weekly_stays(10)))
    assert "Occupancy forecast" in resort.run("nightly").stdout


@pytest.mark.trains
def test_the_demo_never_touches_a_real_property(tmp_path):
    closed = free_port()
    real = {"DATABASE_URL": f"postgres://127.0.0.1:{closed}/real", "REDIS_URL": f"redis://127.0.0.1:{closed}"}
    resort = Installation(tmp_path, **real)
    with resort.serving("demo", "--history", write_csv(tmp_path / "stays.csv", weekly_stays(300))) as demo:
        folder = Path(re.search(r"which is in (.+)", demo.log.read_text())[1])
        assert "A real history as it stood" in urlopen(demo.url).read().decode()
        inside = Installation(tmp_path, **real, RESORT_HOME=str(folder))
        assert "dummy" in inside.python("from django.conf import settings; print(settings.EMAIL_BACKEND)")
    assert not resort.home.exists()
    assert not folder.exists()


def test_pages_load_no_numerical_library(installation):
    heavy = {"numpy", "pandas", "sklearn", "torch"}
    code = f"import sys, resort.wsgi, resort.urls; print({heavy} & set(sys.modules))"
    assert installation.python(code) == "set()"


def test_connections_send_without_waiting_for_acknowledgements():
    with (
        listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
