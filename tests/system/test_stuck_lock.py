"""While one transaction keeps the lock, readers are served and writers hear that Resort is busy."""

import sqlite3
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager

import psycopg
import pytest
import requests

from resort_core.busy_database import WEB_THREADS
from tests.support.installation import Installation
from tests.support.services import new_database

pytestmark = pytest.mark.own_database

# More than both web processes have threads for.
WRITERS = 3 * WEB_THREADS


@contextmanager
def lock_kept(resort):
    address = resort.env["DATABASE_URL"]
    database = psycopg.connect(address) if address else sqlite3.connect(resort.home / "resort.sqlite3")
    with closing(database):
        database.execute("UPDATE core_property SET desk_stamp = desk_stamp + 1")
        yield


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_long_write_stalls_nobody_and_nobody_waits_forever(tmp_path, request, database):
    address = new_database(request.getfixturevalue("postgres_port")) if database == "postgresql" else ""
    # At this rate, every request is counted in the database.
    resort = Installation(tmp_path, DATABASE_URL=address, API_RATE="39")
    resort.set_up()
    reader = resort.open_for_business()
    writer = resort.python(
        "SiteSettings.objects.create(is_open=True); from resort.api.tokens import make_token; "
        "print(make_token(name='Writer', owner=User.objects.get(), user=None))"
    )
    with resort.web() as url, ThreadPoolExecutor(WRITERS) as pool:

        def get(path):
            return requests.get(url + path, headers={"Authorization": f"Bearer {reader}"}, timeout=30)

        def book():
            room = {"room_type": 1, "plan": 1, "arrival": today, "departure": today, "adults": 1}
            body = {"new_guest": {"name": "Ada Example"}, "rooms": [room]}
            headers = {"Authorization": f"Bearer {writer}"}
            return requests.post(f"{url}/api/v1/reservations/", json=body, headers=headers, timeout=50)

        today = resort.python("print(Property.current().business_date)")
        with lock_kept(resort):
            sales = [pool.submit(book) for _ in range(WRITERS)]
            wait(sales, return_when=FIRST_COMPLETED)
            reads = [get(path).status_code for path in ("/api/v1/stays/", "/book/en/", "/sign-in/") * 4]
            assert set(reads) == {200}
            assert not all(sale.done() for sale in sales)
            answers = [sale.result() for sale in sales]
        assert {answer.status_code for answer in answers} == {503}
        assert all("busy" in answer.json()["error"]["message"] for answer in answers)
        assert book().status_code == 201
        assert len(get("/api/v1/stays/").json()["results"]) == 1
