"""A search neither waits for SQLite's one writer nor is lost to it."""

import pytest

pytestmark = pytest.mark.own_database

SEARCHES = """
import sqlite3, time
from datetime import timedelta
from django.db import connection
from django.test import Client
from online.models import SiteSearch, SiteSettings
from online.searches import record
from resort_core.models import Property

SiteSettings.objects.create(is_open=True)
record.RETRY_SECONDS = 0.1
record._AT_ONCE = 2
today = Property.current().business_date

writer = sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)
writer.execute("BEGIN IMMEDIATE")
for nights in range(1, 6):
    dates = {"arrival": today + timedelta(3), "departure": today + timedelta(3 + nights)}
    assert Client(HTTP_HOST="localhost").get("/book/en/rooms/", dates).status_code == 200
time.sleep(0.5)
print(SiteSearch.objects.count(), end=" ")
writer.execute("ROLLBACK")

deadline = time.monotonic() + 30
while SiteSearch.objects.count() < 5 and time.monotonic() < deadline:
    time.sleep(0.1)
print(sorted((row.departure - row.arrival).days for row in SiteSearch.objects.all()))
"""


def test_searches_made_under_another_writers_lock_are_written_once_it_is_free(installation):
    installation.set_up()
    assert installation.python(SEARCHES) == "0 [1, 2, 3, 4, 5]"
