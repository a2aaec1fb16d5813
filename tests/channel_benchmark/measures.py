"""Times real processes against the two stand-in portals. Everything is as seen from outside."""

import time
from datetime import date, timedelta
from itertools import count
from random import Random
from statistics import mean, median

import requests

from resort.beat import TICK_SECONDS
from tests.channel_benchmark.sizes import DAYS, PLANS, TYPES
from tests.support.fake_channex import id_of
from tests.support.services import wait_for

_SALES = 12
_PHASES = 6
_PHASE_SECONDS = 20


class Measures:
    def __init__(self, site, channex, alps):
        self.site, self.channex, self.alps = site, channex, alps
        self.random = Random(0)
        self.http = requests.Session()
        self.http.headers["Authorization"] = f"Bearer {site.token}"
        wait_for(lambda: requests.get(f"{site.urls[0]}/health/web/").ok, "the web", ignore=OSError)
        self.today = date.fromisoformat(self._api("GET", "property")["business_date"])
        self.numbers = count()
        for name in TYPES:
            for plan in PLANS:
                channex.add_plan(channex.add_room(name), plan, occupancies=(1, 2, 3, 4))
        site.resort.call("tests.channel_benchmark.hotel", "furnish()")
        self._inside(f"connect({channex.url!r}, {alps.url!r}, {DAYS})")

    def going_live(self):
        self._inside("go_live_everywhere()")
        return self._push(time.monotonic())

    def year_of_prices(self):
        """The channels are paused while the five plans are edited, so that all of it is one push."""
        self._set_state("paused")
        self._inside(f"raise_prices(4, {DAYS})")
        self._forget_calls()
        self._set_state("live")
        began = time.monotonic()
        return {"a sale meanwhile, s": self._delays_of_a_sale()} | self._push(began)

    def sale_to_portal(self):
        delays = []
        self._delays_of_a_sale()
        for number in range(_SALES):
            # The last one has just left with a tick, so these are spread over the time between two.
            time.sleep(TICK_SECONDS * number / _SALES)
            delays.append(self._delays_of_a_sale())
        by_portal = list(zip(*delays, strict=True))
        return {"median, s": [median(each) for each in by_portal], "longest, s": list(map(max, by_portal))}

    def cost_for_a_sale(self):
        """Ten sales a second, in turns with the channels live and not. The mean counts every wait."""
        times = {"not_live": [], "live": []}
        for state in list(times) * (_PHASES // 2):
            self._set_state(state)
            # What the switch itself sets off is no cost of a sale.
            time.sleep(TICK_SECONDS + 3 if state == "live" else 1)
            end = time.monotonic() + _PHASE_SECONDS
            while time.monotonic() < end:
                began = time.perf_counter()
                self._sell(self.random.randrange(2, len(TYPES) + 1), self.random.randrange(2, DAYS - 1))
                times[state].append(1000 * (time.perf_counter() - began))
                time.sleep(0.1)
        return {
            f"{measure.__name__} without and with, ms": [measure(each) for each in times.values()]
            for measure in (median, mean)
        }

    def _push(self, began):
        """Until the last call has arrived. In each pair, Channex comes first."""
        wait_for(
            lambda: self.channex.sent("restrictions") and len(self.alps.sent("RatePlans")) >= len(PLANS),
            "the prices",
            seconds=120,
        )
        time.sleep(2)
        to_channex = [call for call in self.channex.calls if call.path in ("/availability", "/restrictions")]
        to_alps = [call for call in self.alps.calls if call.action not in ("Handshaking", "GuestRequests")]
        prices = [call.seconds for call in to_channex if call.path == "/restrictions"]
        plans = [call.at for call in to_alps if call.action == "RatePlans"]
        assert {call.status for call in to_channex} == {200} and not self.alps.refused
        return {"seconds": [prices[-1] - began, plans[-1] - began], "calls": [len(to_channex), len(to_alps)]}

    def _delays_of_a_sale(self):
        ahead = 2 + 7 * next(self.numbers)
        night = self.today + timedelta(ahead)
        counts = [
            lambda: self.channex.availability[id_of(TYPES[0])][night],
            lambda: self.alps.free(TYPES[0], night),
        ]
        before = counts[0]()
        self._sell(1, ahead)
        sold = time.monotonic()
        delays = [None, None]
        while None in delays:
            assert time.monotonic() < sold + 120, "The sale does not arrive."
            time.sleep(0.02)
            for index, held in enumerate(counts):
                if delays[index] is None and held() == before - 1:
                    delays[index] = time.monotonic() - sold
        return delays

    def _sell(self, type_id, ahead):
        arrival = self.today + timedelta(ahead)
        dates = {"arrival": str(arrival), "departure": str(arrival + timedelta(1))}
        room = {"room_type": type_id, "plan": 1, "adults": 2} | dates
        self._api("POST", "reservations", {"new_guest": {"name": "Simulated Guest"}, "rooms": [room]})

    def _api(self, method, path, body=None):
        response = self.http.request(method, f"{self.site.urls[0]}/api/v1/{path}/", json=body)
        assert response.ok, response.text
        return response.json()

    def _forget_calls(self):
        self.channex.calls.clear()
        self.alps.calls.clear()

    def _set_state(self, state):
        self.site.resort.call("tests.channel_benchmark.hotel", f"set_state({state!r})")

    def _inside(self, call):
        self.site.resort.call("tests.support.installed_channels", call)
