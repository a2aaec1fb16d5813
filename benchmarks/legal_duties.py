"""Times the pages and files of the legal duties in the simulated resort, on gunicorn and PostgreSQL."""

import json
import subprocess
import sys
import time
from datetime import date, timedelta
from http.client import HTTPConnection
from statistics import median

import django

from benchmarks.pages import headers_for, server

ROUNDS = 30
WARM_UP = 3


def load(country: str) -> dict[str, object]:
    from django.core.management import call_command

    from benchmarks.loading import sign_in_when_ready
    from billing.models import Invoice
    from reservations.models import Stay
    from resort.demo.install import install
    from resort.demo.simulation import simulate
    from resort_core.business_date import due_business_date
    from resort_core.models import Property
    from resort_core.workers.progress import no_progress

    hotel = Property(time_zone="UTC", currency="EUR", country=country)
    hotel.business_date = due_business_date(hotel)
    call_command("migrate", verbosity=0)
    install(simulate(hotel), no_progress)
    last_month = hotel.business_date.replace(day=1) - timedelta(1)
    return {
        "session": sign_in_when_ready(),
        "today": hotel.business_date.isoformat(),
        "stay": Stay.objects.filter(status=Stay.Status.IN_HOUSE, children__gt=0).latest("id").pk,
        "invoice": Invoice.objects.filter(is_advance=False).latest("id").pk,
        "invoices": Invoice.objects.filter(issued_on__range=(last_month.replace(day=1), last_month)).count(),
        "month": f"{last_month:%Y-%m}",
    }


def pages(country: str, facts: dict[str, object]) -> dict[str, str]:
    today = date.fromisoformat(str(facts["today"]))
    period = f"?first={today - timedelta(30)}&last={today - timedelta(1)}"
    registration = "police" if country == "IT" else "registration-forms"
    return {
        "Floor": "/floor/",
        "Dashboard": "/",
        "Occupants": f"/reservations/occupants/{facts['stay']}/",
        "Who is to register": f"/authorities/{registration}/",
        "Statistics": f"/authorities/statistics/{period}",
        "City tax return": f"/authorities/city-tax/{period}",
        "E-invoices": f"/billing/e-invoices/{period}",
        "An invoice's PDF": f"/billing/invoices/{facts['invoice']}.pdf",
        "Bank": "/billing/bank/",
        "Month end": f"/accountant/months/{facts['month']}/",
    }


def measure(connection: HTTPConnection, facts: dict[str, object], address: str) -> tuple[float, str]:
    """The median in milliseconds, and the number of queries."""
    times = []
    for _ in range(WARM_UP + ROUNDS):
        started = time.perf_counter()
        connection.request("GET", address, headers=headers_for(facts))
        response = connection.getresponse()
        response.read()
        times.append(1000 * (time.perf_counter() - started))
        if response.status != 200:
            sys.exit(f"{address} answered {response.status}")
    return median(times[WARM_UP:]), response.headers["X-Queries"]


def main() -> None:
    for country in ("IT", "DE"):
        with server(f"duties_{country.lower()}", ["benchmarks.legal_duties", country]) as (connection, facts):
            timings = {name: measure(connection, facts, path) for name, path in pages(country, facts).items()}
            floor, _ = timings["Floor"]
            print(f"{country:22}{'ms':>7}{'× floor':>9}{'queries':>9}")
            for name, (milliseconds, queries) in timings.items():
                print(f"{name:22}{milliseconds:7.1f}{milliseconds / floor:9.1f}{queries:>9}")
            bundle = [sys.executable, "-m", "resort", "month_end"]
            started = time.perf_counter()
            subprocess.run(bundle, env=facts["env"], cwd=facts["env"]["RESORT_HOME"], check=True)
            print(f"The bundle of {facts['invoices']} invoices: {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        django.setup()
        print(json.dumps(load(sys.argv[1])))
    else:
        main()
