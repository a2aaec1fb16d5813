"""Strikes a deployment with each of its faults in turn while clients work, then holds the books against
what the clients were told.
"""

import json
import threading
import time
from collections import Counter
from random import Random

import requests

from tests.faults.clients import Client
from tests.faults.portals import portals
from tests.support.mail_server import mail_server
from tests.support.services import wait_for

_ASK_FOR_A_JOB = "from resort.workflows.nightly_schedule import request_run; request_run(reason='by_hand')"
_IS_DONE = (
    "from resort_core.workers import jobs; "
    "print(not jobs.unfinished() and not Mail.objects.filter(sent_at=None))"
)
# Longer than the longest back-off.
_PORTALS_TAKE = 360


def run(deployment, folder, *, rounds, clients=50, seed=0):
    """Returns the figures, and what went wrong."""
    random, stop = Random(seed), threading.Event()
    with mail_server() as inbox:
        variables = {
            "EMAIL_URL": f"smtp://127.0.0.1:{inbox.port}",
            "EMAIL_FROM": "desk@example.com",
            "API_RATE": "1000000",
            "CALENDAR_NETWORKS": "127.0.0.1",
        }
        with deployment(folder, variables, random) as site, portals(site) as beside:
            for url in site.urls:
                wait_for(lambda url=url: requests.get(f"{url}/health/web/").ok, "the web", ignore=OSError)
            # So few days that the hotel sells out.
            crowd = [Client(seed + n, site.urls, site.token, stop, days=3 * rounds) for n in range(clients)]
            for client in crowd:
                client.start()
            started = time.monotonic()
            for _ in range(rounds):
                site.resort.python(_ASK_FOR_A_JOB)
                beside.change_prices()
                for fault in random.sample(list(site.faults.values()), len(site.faults)):
                    _wait_for_progress(crowd)
                    beside.trade(random)
                    time.sleep(random.uniform(0, 1))
                    fault()
            stop.set()
            for client in crowd:
                client.join()
            seconds = time.monotonic() - started
            wait_for(lambda: site.resort.python(_IS_DONE) == "True", "every mail and job", seconds=300)
            unequal = _once_quiet(beside)
            stored = json.loads(site.resort.call("tests.faults.inspection", "report()"))
    log, received = (
        (folder / "services.log").read_text(),
        Counter(message["To"] for message in inbox.messages),
    )
    figures = _figures(crowd, site, received) | {
        "seconds": round(seconds),
        "faults": rounds * len(site.faults),
        "portal_bookings": len(beside.sold),
        "portal_calls": len(beside.channex.calls) + len(beside.alps.calls),
    }
    return figures | {"jobs": len(stored["jobs"])}, _wrongs(
        crowd, site, stored, received, log, figures
    ) + unequal


def _once_quiet(beside):
    """How the portals differ from Resort, if they still do after their time."""
    deadline = time.monotonic() + _PORTALS_TAKE
    woken = [] if beside.wake() else ["Channex's webhook is not answered"]
    while (differences := beside.differences()) and time.monotonic() < deadline:
        time.sleep(2)
    return woken + differences


def _wait_for_progress(crowd):
    """A fault that strikes a deployment which is down already would show nothing."""

    def answers():
        return sum(len(client.bookings) + client.sold_out for client in crowd)

    before = answers()
    wait_for(lambda: answers() > before + 5 or any(client.faults for client in crowd), "clients to be served")


def _figures(crowd, site, received):
    moments = [moment for client in crowd for moment in client.confirmed_at]
    counts = {
        name: sum(len(getattr(client, name)) for client in crowd)
        for name in ("bookings", "payments", "invoices", "cancelled", "server_errors")
    }
    return counts | {
        "sold_out": sum(client.sold_out for client in crowd),
        "repeats": sum(client.repeats for client in crowd),
        "booked_without_redis": sum(a < moment < b for moment in moments for a, b in site.redis_outages),
        "mails_sent_twice": received.total() - len(received),
    }


def _wrongs(crowd, site, stored, received, log, figures):
    def told(name):
        return sorted([key, value] for client in crowd for key, value in getattr(client, name).items())

    def differing(rows, name):
        """What is stored and was not confirmed, or the reverse."""
        kept, promised = (Counter(tuple(row[:2]) for row in each) for each in (rows, told(name)))
        return [*(kept - promised), *(promised - kept)]

    bookings, payments = differing(stored["stays"], "bookings"), differing(stored["payments"], "payments")
    invoices = differing(stored["invoices"], "invoices")
    cancelled = {name for name, _, status in stored["stays"] if status == "cancelled"}
    sequences = sorted(sequence for *_, sequence in stored["invoices"])
    statuses = {status for client in crowd for status in client.server_errors}
    holds = {
        f"Bookings are lost or doubled: {bookings}": not bookings,
        f"Payments are lost or doubled: {payments}": not payments,
        f"Invoices are lost or doubled: {invoices}": not invoices,
        "A cancellation is lost": cancelled == set().union(*(client.cancelled for client in crowd)),
        "A night is oversold": stored["fullest_night"] <= stored["rooms"],
        "The house never sold out, so the run shows too little": figures["sold_out"] > 0,
        "The invoice numbers have a gap": sequences == list(range(1, len(sequences) + 1)),
        "A mail is missing": set(received) == {f"{name}@example.com" for name, _ in told("invoices")},
        "A mail was queued twice": stored["mails"] == len(sequences),
        f"A job failed: {stored['jobs']}": all(state == "done" for state, _ in stored["jobs"]),
        "Nothing was booked while Redis was down": figures["booked_without_redis"] or not site.redis_outages,
        # Only a PostgreSQL that is down may be answered with 503.
        f"Clients saw the statuses {statuses}": statuses <= ({503} if site.redis_outages else set()),
        "The database was locked": "database is locked" not in log,
        "The log holds the token": site.token not in log,
    }
    return [text for text, is_so in holds.items() if not is_so] + [fault for c in crowd for fault in c.faults]
