"""How long sales and pages wait during the longest writes, on SQLite, which has one writer.

python -m benchmarks.long_writes algarve_resort.csv
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from datetime import date, timedelta
from itertools import count
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import Any

import requests

from benchmarks.importing import RESORT, SETUP
from resort.services import service_commands
from resort.supervisor import listen

MAX_WAIT_SECONDS = 2
_CSRF = "b" * 32
_ROOMS = ["--rooms=Group=1-300", "--rooms=A=301-500"]
_OPENING = """
import json
from datetime import timedelta
from decimal import Decimal
from django.test import Client
from reservations.groups.blocks import save_block
from reservations.pricing.rate_calendar import edit_calendar
from resort.api.tokens import make_token

today, plan, user = Property.current().business_date, RatePlan.objects.get(), User.objects.get()
nights = {"first": today, "last": today + timedelta(420)}
edit_calendar(plan=plan, types=RoomType.objects.all(), values={"price": Decimal(100)}, user=None, **nights)
year = {"arrival": today + timedelta(20), "departure": today + timedelta(385)}
line = BlockLine(room_type=RoomType.objects.get(name="Group"), rooms=300, **year)
save_block(block=Block(name="Crew", plan=plan, release_on=today + timedelta(10)), lines=[line], user=user)
SiteSettings.objects.create(is_open=True)
client = Client()
client.force_login(user, "django.contrib.auth.backends.ModelBackend")
token = make_token(name="Benchmark", owner=user, user=None)
print(json.dumps({"today": str(today), "token": token, "session": client.session.session_key}))
"""


class Desk:
    """Sells and reads in turn, five times a second each, and keeps the longest wait of either."""

    def __init__(self, url: str, facts: dict[str, str]) -> None:
        self.url = url
        self._today = date.fromisoformat(facts["today"])
        self._sales = count()
        self.headers = {
            "Authorization": f"Bearer {facts['token']}",
            "Cookie": f"resort_session={facts['session']}; csrftoken={_CSRF}",
            "X-CSRFToken": _CSRF,
        }

    def sell(self) -> None:
        arrival = self._today + timedelta(next(self._sales) % 400)
        room = {"room_type": 2, "plan": 1, "adults": 2}
        dates = {"arrival": str(arrival), "departure": str(arrival + timedelta(1))}
        body = {"new_guest": {"name": "Benchmark"}, "rooms": [room | dates]}
        requests.post(f"{self.url}/api/v1/reservations/", json=body, headers=self.headers).raise_for_status()

    def read(self) -> None:
        for path in ("/availability/", "/api/v1/property/"):
            requests.get(self.url + path, headers=self.headers).raise_for_status()

    def longest_wait(self, name: str, long_write: Callable[[], Any]) -> float:
        waits: dict[str, list[float]] = {"sale": [], "read": []}
        is_over = threading.Event()

        def repeat(action: Callable[[], None], seconds: list[float]) -> None:
            while not is_over.wait(0.2):
                # A request that fails counts as one that is never answered.
                seconds.append(float("inf"))
                started = time.monotonic()
                action()
                seconds[-1] = time.monotonic() - started

        threads = [
            threading.Thread(target=repeat, args=(self.sell, waits["sale"])),
            threading.Thread(target=repeat, args=(self.read, waits["read"])),
        ]
        started = time.monotonic()
        for thread in threads:
            thread.start()
        try:
            long_write()
        finally:
            is_over.set()
            for thread in threads:
                thread.join()
        longest = ", ".join(f"{max(each):.2f} s of {len(each)} {kind}s" for kind, each in waits.items())
        print(f"{name}: {time.monotonic() - started:.0f} s. Longest waits: {longest}", flush=True)
        return max(*waits["sale"], *waits["read"])


def send_rooming_list(desk: Desk) -> None:
    random = Random(0)
    names = (" ".join("".join(random.choices(ascii_lowercase, k=9)) for _ in range(2)) for _ in range(300))
    files = {"file": ("list.csv", "\n".join(["name", *names]))}
    address = f"{desk.url}/groups/1/rooming-list/"
    answer = requests.post(address, files=files, headers=desk.headers, allow_redirects=False)
    if answer.status_code != 302:
        sys.exit("The rooming list was not imported.")


def dearer(row: dict[str, str]) -> dict[str, str]:
    return row | {"nightly_rate": f"{float(row['nightly_rate']) + 1:.2f}"}


def a_year_later(row: dict[str, str]) -> dict[str, str]:
    days = ("arrival", "departure")
    return row | {name: str(date.fromisoformat(row[name]) + timedelta(weeks=52)) for name in days}


def changed_copy(source: Path, folder: Path, change: Callable[[dict[str, str]], dict[str, str]]) -> Path:
    target = folder / f"{change.__name__}.csv"
    with source.open(encoding="utf-8") as old, target.open("w", encoding="utf-8", newline="") as new:
        rows = csv.DictReader(old)
        writer = csv.DictWriter(new, rows.fieldnames or [])
        writer.writeheader()
        writer.writerows(map(change, rows))
    return target


def measure(source: Path, home: Path) -> list[float]:
    env = os.environ | {"RESORT_HOME": str(home), "DATABASE_URL": "", "REDIS_URL": "", "API_RATE": "100000"}

    def resort(*arguments: object, typed: str = "") -> str:
        command = [*RESORT, *map(str, arguments)]
        return subprocess.run(
            command, env=env, input=typed, text=True, check=True, capture_output=True
        ).stdout

    resort(*SETUP, *_ROOMS, typed=os.urandom(12).hex())
    facts = json.loads(resort("shell", "-v0", "-c", _OPENING))
    prices = changed_copy(source, home, dearer)
    dates = changed_copy(source, home, a_year_later)
    with listen("127.0.0.1", 0) as listener:
        command = service_commands(f"fd://{listener.fileno()}")["web"]
        with subprocess.Popen(command, env=env, pass_fds=[listener.fileno()]) as web:
            try:
                desk = Desk(f"http://127.0.0.1:{listener.getsockname()[1]}", facts)
                desk.read()
                return [
                    desk.longest_wait("Rooming list", lambda: send_rooming_list(desk)),
                    desk.longest_wait("Import", lambda: resort("import_reservations", source)),
                    desk.longest_wait("Every price changed", lambda: resort("import_reservations", prices)),
                    desk.longest_wait("Every date changed", lambda: resort("import_reservations", dates)),
                    desk.longest_wait("That undone", lambda: resort("undo_import", 4)),
                ]
            finally:
                web.terminate()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        if max(measure(Path(sys.argv[1]), Path(scratch))) > MAX_WAIT_SECONDS:
            sys.exit(f"Somebody waited for over {MAX_WAIT_SECONDS} s.")
