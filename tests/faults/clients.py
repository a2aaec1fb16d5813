"""Clients that book, pay and cancel through the API, and remember what they were told."""

import threading
import time
import uuid
from datetime import date, timedelta
from random import Random

import requests

_PATIENCE = 240
_LETTERS = str.maketrans("0123456789", "ghijklmnop")


class Client(threading.Thread):
    """A request without a clear answer is sent again with the same key, as a real one would be."""

    def __init__(self, number, urls, token, stop, days):
        super().__init__(daemon=True)
        self.random, self.urls, self.stop, self.days = Random(number), urls, stop, days
        self.http = requests.Session()
        self.http.headers["Authorization"] = f"Bearer {token}"
        # Each by the name or note that makes it unique.
        self.bookings, self.payments, self.invoices, self.cancelled = {}, {}, {}, set()
        self.confirmed_at, self.sold_out, self.repeats = [], 0, 0
        # Answers with a status of 500 or more, and what should never happen.
        self.server_errors, self.faults = [], []

    def run(self):
        try:
            self.today = date.fromisoformat(self.ask("GET", "property")["business_date"])
            while not self.stop.is_set():
                # Without digits: a long run of them would be taken for a card number, and hidden.
                self.visit(uuid.uuid4().hex.translate(_LETTERS))
        except Exception as error:
            self.faults.append(repr(error))

    def visit(self, name):
        arrival = self.today + timedelta(2 + self.random.randrange(self.days))
        room = {"room_type": 1, "plan": 1, "adults": 2, "arrival": str(arrival)}
        room["departure"] = str(arrival + timedelta(self.random.randint(1, 3)))
        made = self.ask(
            "POST", "reservations", {"new_guest": {"name": name}, "rooms": [room]}, may_refuse=True
        )
        if not made:
            self.sold_out += 1
            return
        self.bookings[name], bill = made["id"], {"reservation": made["id"]}
        self.confirmed_at.append(time.monotonic())
        self.payments[name] = self.ask(
            "POST", "payments", bill | {"method": "card", "amount": "40", "note": name}
        )["id"]
        if self.random.random() < 0.4:
            self.ask("POST", "charges", bill | {"kind": "spa", "price": "40"})
            issued = self.ask("POST", "invoices", bill)
            self.ask("POST", f"invoices/{issued['id']}/mail", {"to": f"{name}@example.com"})
            self.invoices[name] = issued["number"]
        if self.random.random() < 0.5:
            self.ask("POST", f"stays/{made['stays'][0]['id']}/cancel", {})
            self.cancelled.add(name)

    def ask(self, method, path, body=None, may_refuse=False):
        key, deadline = {"Idempotency-Key": str(uuid.uuid4())}, time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            try:
                address = f"{self.random.choice(self.urls)}/api/v1/{path}/"
                response = self.http.request(method, address, json=body, headers=key, timeout=90)
                if response.ok:
                    return response.json()
                if may_refuse and "sold out" in response.text:
                    return None
                assert response.status_code >= 500, f"{path}: {response.text}"
                self.server_errors.append(response.status_code)
            except requests.RequestException:
                pass
            self.repeats += 1
            time.sleep(self.random.uniform(0.2, 1))
        raise TimeoutError(f"{path} got no answer for {_PATIENCE} s")
