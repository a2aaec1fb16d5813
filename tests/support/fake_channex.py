"""As much of Channex as Resort uses, on loopback, with its documented limits, warnings and errors.

It shares no code with the product. Where the documentation is silent, it takes the less helpful reading.
"""

import json
import threading
import time
import uuid
from collections import defaultdict
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit
from zoneinfo import ZoneInfo

from tests.support.fake_channex_values import DEFAULTS, faults_of, nights_of, price_of, values_of

KEY = "stand-in/key+0123456789"
PROPERTY = "5b0c7e52-0000-4000-8000-000000000001"
OTHER_PROPERTY = "5b0c7e52-0000-4000-8000-000000000002"
# The call takes effect, and its answer never comes.
LOSE = "lose"
# The call has no effect, and no answer until `release` is set.
HANG = "hang"

_ERRORS = {
    400: ("bad_request", "Bad Request"),
    401: ("unauthorized", "Unauthorized"),
    404: ("resource_not_found", "Resource Not Found"),
    422: ("validation_error", "Validation Error"),
    429: ("http_too_many_requests", "Too Many Requests"),
}


def id_of(*names):
    return str(uuid.uuid5(uuid.NAMESPACE_OID, "/".join(map(str, names))))


def error(status, details=None):
    code, title = _ERRORS.get(status, ("error", "Error"))
    return status, {"errors": {"code": code, "title": title} | ({"details": details} if details else {})}


class Call(NamedTuple):
    at: datetime
    # By `time.monotonic`, for a benchmark.
    seconds: float
    method: str
    path: str
    query: dict
    body: Any
    status: int


class FakeChannex:
    def __init__(self, now, currency="EUR", time_zone="Europe/Lisbon"):
        self.now = now
        self.currency = currency
        self.time_zone = time_zone
        self.settings = {"state_length": 500, "min_stay_type": "both"}
        self.rooms = {}
        self.plans = {}
        # By room type and night: a count.
        self.availability = defaultdict(dict)
        # By plan and night: the restrictions that were sent, and "rates", a price by number of adults.
        self.restrictions = defaultdict(dict)
        self.revisions = []
        self.webhooks = {}
        self.calls = []
        # A row that touches one of these is rejected.
        self.rejected_dates = set()
        self.is_down = False
        # Whether a plan's further occupancies have ids, under which their prices are read back.
        self.reports_occupancies = False
        self.release = threading.Event()
        self.lock = threading.RLock()
        self._spoilt = []

    def add_room(self, title):
        self.rooms[id_of(title)] = {"title": title}
        return id_of(title)

    def add_plan(self, room, title, occupancies=(1, 2), **attributes):
        """Sold per person unless `sell_mode` says otherwise. The last occupancy is the primary one."""
        code = id_of(room, title)
        usual = {"title": title, "sell_mode": "per_person", "rate_mode": "manual", "currency": self.currency}
        self.plans[code] = usual | {"room": room, "occupancies": list(occupancies)} | attributes
        return code

    def spoil(self, how, path="", times=1):
        """The next calls whose path ends so go wrong: `how` is LOSE, HANG or a status."""
        self._spoilt += [(how, path)] * times

    def sent(self, what):
        """The rows of each call that sent "availability" or "restrictions"."""
        posts = [call for call in self.calls if (call.method, call.path) == ("POST", f"/{what}")]
        return [call.body["values"] for call in posts]

    def held(self, plan, night):
        return DEFAULTS | {"rates": {}} | self.restrictions[plan].get(night, {})

    def book(self, room, plan, arrival, nights=2, price="100.00", **attributes):
        """Returns the revision. Channex takes the room off its own count."""
        number = str(4_000_000_001 + len(self.revisions))
        booking = {
            "property_id": PROPERTY,
            "booking_id": id_of("booking", number),
            "ota_reservation_code": number,
            "ota_name": "BookingCom",
            "customer": {"name": "Ada", "surname": "Example", "mail": "ada@example.com", "country": "DE"},
            "guarantee": {"card_number": "411111******1111", "cardholder_name": "Card Holder", "cvv": "***"},
            "currency": self.currency,
            "services": [],
        }
        with self.lock:
            for night in (arrival + timedelta(offset) for offset in range(nights)):
                if night in self.availability.get(room, ()):
                    self.availability[room][night] = max(self.availability[room][night] - 1, 0)
            return self.revise(booking | stay(room, plan, arrival, nights, price), "new", **attributes)

    def revise(self, revision, status="modified", **attributes):
        """Adds a booking's next revision. `**stay(...)` gives it other nights."""
        with self.lock:
            # No two have the same time, even if the clock stands still.
            at = self.now().astimezone(UTC).replace(tzinfo=None) + timedelta(microseconds=len(self.revisions))
            revision = revision | {
                "id": id_of("revision", len(self.revisions)),
                "status": status,
                "inserted_at": at.isoformat(timespec="microseconds"),
                "acknowledge_status": "pending",
            }
            self.revisions.append(revision | attributes)
            return self.revisions[-1]

    def unacknowledged(self):
        return [revision for revision in self.revisions if revision["acknowledge_status"] == "pending"]

    def respond(self, method, address, key, raw):
        """The status and the answer, or None for a line that goes dead."""
        url = urlsplit(address)
        path = url.path.removeprefix("/api/v1")
        query = dict(parse_qsl(url.query))
        body = json.loads(raw or "null")
        with self.lock:
            spoilt = next((each for each in self._spoilt if path.endswith(each[1])), None)
            how = self._spoilt.pop(self._spoilt.index(spoilt))[0] if spoilt else None
            if self.is_down or how not in (None, LOSE):
                status, answer = error(how if isinstance(how, int) else 503)
            elif path == url.path:
                status, answer = error(404)
            elif key != KEY:
                status, answer = error(401)
            elif len(raw) > 10_000_000:
                status, answer = error(413)
            else:
                status, answer = self._route(method, path, query, body)
            self.calls.append(Call(self.now(), time.monotonic(), method, path, query, body, status))
            text = json.dumps(answer)
        if how == HANG:
            self.release.wait(60)
        return None if how in (LOSE, HANG) else (status, text.encode())

    def _route(self, method, path, query, body):
        match method, *path.split("/")[1:]:
            case "GET", "properties", code if code == PROPERTY:
                attributes = {"title": "Test Property", "currency": self.currency, "settings": self.settings}
                return 200, {"data": {"id": code, "attributes": attributes}}
            case "GET", "room_types":
                return _page([{"id": code, "attributes": room} for code, room in self.rooms.items()], query)
            case "GET", "rate_plans":
                return _page([self._listed_plan(code) for code in self.plans], query)
            case "GET", "availability" | "restrictions":
                return self._read_back(path, query)
            case "POST", "availability" | "restrictions":
                return self._take(path, body)
            case "GET", "booking_revisions":
                return _revisions(self.revisions, query)
            case "GET", "booking_revisions", "feed":
                since = (self.now().astimezone(UTC) - timedelta(minutes=30)).isoformat()
                return _revisions([row for row in self.unacknowledged() if row["inserted_at"] > since], query)
            case "POST", "booking_revisions", code, "ack":
                for revision in self.revisions:
                    if revision["id"] == code:
                        revision["acknowledge_status"] = "acknowledged"
                        return 200, {"meta": {"message": "Success"}}
            case "GET", "webhooks":
                return _page(
                    [{"id": code, "attributes": hook} for code, hook in self.webhooks.items()], query
                )
            case "POST", "webhooks":
                return self._keep_webhook(id_of("webhook", len(self.calls)), body["webhook"], 201)
            case "PUT", "webhooks", code if code in self.webhooks:
                return self._keep_webhook(code, body["webhook"], 200)
        return error(404)

    def _keep_webhook(self, code, webhook, status):
        blank = [name for name in ("property_id", "callback_url", "event_mask") if not webhook.get(name)]
        if blank:
            return error(422, {name: ["can't be blank"] for name in blank})
        self.webhooks[code] = {"is_active": False, "send_data": False} | webhook
        return status, {"data": {"id": code, "attributes": self.webhooks[code]}}

    def _listed_plan(self, code):
        attributes = dict(self.plans[code])
        occupancies = attributes.pop("occupancies")
        attributes["options"] = [
            {"occupancy": adults, "is_primary": adults == occupancies[-1]}
            | ({"id": id_of(code, adults)} if self.reports_occupancies else {})
            for adults in occupancies
        ]
        room = {"room_type": {"data": {"id": attributes.pop("room")}}}
        return {"id": code, "attributes": attributes, "relationships": room}

    def _take(self, path, body):
        minute_ago = self.now() - timedelta(minutes=1)
        recent = [call for call in self.calls if call.at > minute_ago and call.method == "POST"]
        if sum(call.path == path and call.status == 200 for call in recent) >= 10:
            return error(429)
        if not (body or {}).get("values"):
            return error(400, ["values is required"])
        warnings = []
        for row in body["values"]:
            nights = nights_of(row)
            faults = self._faults(path, row, nights)
            if faults:
                warnings.append(row | {"warning": {name: [fault] for name, fault in faults.items()}})
            elif path == "/availability":
                self.availability[row["room_type_id"]] |= dict.fromkeys(nights, row["availability"])
            else:
                self._restrict(row, nights)
        task = {"id": id_of("task", len(self.calls)), "type": "task"}
        meta = {"message": "Success"} | ({"warnings": warnings} if warnings else {})
        return 200, {"data": [task] if len(warnings) < len(body["values"]) else [], "meta": meta}

    def _faults(self, path, row, nights):
        name, known = (
            ("room_type_id", self.rooms) if path == "/availability" else ("rate_plan_id", self.plans)
        )
        today = self.now().astimezone(ZoneInfo(self.time_zone)).date()
        if row.get("property_id") != PROPERTY:
            return {"property_id": "is not found"}
        if row.get(name) not in known:
            return {name: "is not found"}
        if not nights or self.rejected_dates.intersection(nights):
            return {"date": "is invalid"}
        if nights[0] < today and path == "/restrictions":
            return {"date": "is in the past"}
        if (nights[-1] - today).days >= self.settings["state_length"]:
            return {"date": "is beyond the state length"}
        return faults_of(row, known[row[name]].get("occupancies"), self.settings["min_stay_type"])

    def _restrict(self, row, nights):
        plan = row["rate_plan_id"]
        values = values_of(row)
        prices = {part["occupancy"]: price_of(part["rate"]) for part in values.pop("rates", ())}
        if "rate" in values:
            prices[self.plans[plan]["occupancies"][-1]] = price_of(values.pop("rate"))
        if "min_stay" in values:
            values[f"min_stay_{self.settings['min_stay_type']}"] = values.pop("min_stay")
        for night in nights:
            held = self.restrictions[plan].setdefault(night, {"rates": {}})
            held |= values
            held["rates"] |= prices

    def _read_back(self, path, query):
        nights = nights_of(
            {"date_from": query.get("filter[date][gte]"), "date_to": query.get("filter[date][lte]")}
        )
        if not nights or query.get("filter[property_id]") != PROPERTY:
            return error(400, ["date and property_id are required"])
        if path == "/availability":
            counts = self.availability
            data = {room: {str(night): counts[room].get(night, 0) for night in nights} for room in self.rooms}
            return 200, {"data": data}
        if "filter[restrictions]" not in query:
            return error(400, ["restrictions is required"])
        names = query["filter[restrictions]"].split(",")
        data = {}
        for plan, attributes in self.plans.items():
            *others, primary = attributes["occupancies"]
            reported = {id_of(plan, adults): adults for adults in others if self.reports_occupancies}
            for code, adults in (reported | {plan: primary}).items():
                data[code] = {
                    str(night): _reported(self.held(plan, night), adults, names) for night in nights
                }
        return 200, {"data": data}


def stay(room, plan, arrival, nights=2, price="100.00", **occupancy):
    """The parts of a revision that say what is booked."""
    dates = {"checkin_date": str(arrival), "checkout_date": str(arrival + timedelta(nights))}
    amount = str(Decimal(price) * nights)
    booked = {
        "room_type_id": room,
        "rate_plan_id": plan,
        "ota_unique_id": "1",
        "amount": amount,
        "days": {str(arrival + timedelta(offset)): price for offset in range(nights)},
        "occupancy": {"adults": 2, "children": 0, "infants": 0} | occupancy,
    }
    whole = {
        "arrival_date": dates["checkin_date"],
        "departure_date": dates["checkout_date"],
        "amount": amount,
    }
    return whole | {"rooms": [booked | dates]}


def _reported(held, adults, names):
    held["rate"] = f"{held['rates'].get(adults, 0):.2f}"
    return {name: held[name] for name in names}


def _revisions(revisions, query):
    """Of all properties, whatever the filter says. The newest first, unless told otherwise."""
    chosen = [row for row in revisions if row["inserted_at"] >= query.get("filter[inserted_at][gte]", "")]
    chosen.sort(key=lambda row: row["inserted_at"], reverse=query.get("order[inserted_at]") != "asc")
    return _page([{"type": "booking_revision", "id": row["id"], "attributes": row} for row in chosen], query)


def _page(rows, query):
    """Always of ten, so that every client must turn pages."""
    number = int(query.get("pagination[page]", 1))
    if int(query.get("pagination[limit]", 10)) > 100:
        return error(400, ["limit is at most 100"])
    meta = {"page": number, "limit": 10, "total": len(rows)}
    return 200, {"data": rows[10 * (number - 1) : 10 * number], "meta": meta}


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.channex.respond(self.command, self.path, self.headers.get("user-api-key"), raw)
        if reply:
            # The caller may have been killed meanwhile.
            with suppress(ConnectionError):
                self.send_response(reply[0])
                self.send_header("Content-Length", str(len(reply[1])))
                self.end_headers()
                self.wfile.write(reply[1])

    do_GET = do_POST = do_PUT = answer

    def log_message(self, *_):
        pass


@contextmanager
def fake_channex(now=lambda: datetime.now(UTC), **options):
    channex = FakeChannex(now, **options)
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.channex = channex
        channex.url = f"http://127.0.0.1:{server.server_port}/api/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield channex
        finally:
            channex.release.set()
            server.shutdown()
