"""Two stand-in portals beside the deployment. One also sells, and the other loses answers."""

import json
import threading
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import requests

from tests.support.fake_alpinebits import fake_alpinebits
from tests.support.fake_channex import fake_channex

_TYPE = "Double"
_PLAN = "Standard"
_DAYS_AHEAD = 60
# Later than any client books, so that a night that is oversold is still a fault.
_FIRST_SOLD = 40


class Portals:
    def __init__(self, site, channex, alps):
        self.site, self.channex, self.alps = site, channex, alps
        self.room = channex.add_room(_TYPE)
        self.plan = channex.add_plan(self.room, _PLAN, occupancies=(1, 2, 3, 4))
        # By the portal's number: the revision that stands.
        self.sold = {}
        self.hook = json.loads(self._inside(f"connect({channex.url!r}, {alps.url!r}, {_DAYS_AHEAD})"))
        self._inside("go_live_everywhere()")

    def _inside(self, call):
        return self.site.resort.call("tests.support.installed_channels", call)

    def change_prices(self):
        self._inside(f"raise_prices(10, {_DAYS_AHEAD})")

    def trade(self, random):
        """Before each strike."""
        arrival = datetime.now(UTC).date() + timedelta(_FIRST_SOLD + len(self.sold) % 15)
        revision = self.channex.book(self.room, self.plan, arrival, nights=2)
        if random.random() < 0.3:
            revision = self.channex.revise(revision, "cancelled")
        self.sold[revision["ota_reservation_code"]] = revision
        self.alps.answers_to_lose = int(random.random() < 0.2)
        threading.Thread(target=self.wake, daemon=True).start()

    def wake(self):
        """As Channex's webhook would. It may well find nobody there."""
        address = f"{self.site.urls[0]}/channels/{self.hook['channel']}/channex/"
        try:
            return requests.post(
                address, json={}, headers={"X-Resort-Secret": self.hook["secret"]}, timeout=30
            ).ok
        except requests.RequestException:
            return False

    def differences(self):
        """Between what Resort has and what the portals hold."""
        truth = json.loads(self.site.resort.call("tests.faults.inspection", f"on_sale({_DAYS_AHEAD - 2})"))
        found = []
        for text, free, price in truth["nights"]:
            night = date.fromisoformat(text)
            held = {
                "Channex": (
                    self.channex.availability[self.room].get(night),
                    self.channex.held(self.plan, night)["rates"].get(2),
                ),
                "AlpineBits": (self.alps.free(_TYPE, night), self.alps.price(_PLAN, _TYPE, night)),
            }
            found += [
                f"{name} has {cell} on {night}"
                for name, cell in held.items()
                if cell != (free, Decimal(price))
            ]
        standing = [[code, row["status"] == "cancelled"] for code, row in sorted(self.sold.items())]
        if truth["bookings"] != standing:
            found.append(f"Channex has sold {standing}, and Resort has {truth['bookings']}")
        return found + [f"Not acknowledged: {row['id']}" for row in self.channex.unacknowledged()]


@contextmanager
def portals(site):
    with fake_channex() as channex, fake_alpinebits() as alps:
        yield Portals(site, channex, alps)
