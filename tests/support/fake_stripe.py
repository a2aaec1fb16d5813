"""As much of Stripe as Checkout needs, on loopback. The real SDK talks to it, and it signs its events."""

import hashlib
import hmac
import json
import re
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit
from urllib.request import Request, urlopen

KEY, SECRET = "sk_test_fake", "whsec_fake"


# From docs.stripe.com/currencies, in the units of the API.
LEAST = {"eur": 50, "usd": 50, "chf": 50, "gbp": 30, "czk": 1500, "huf": 17500, "jpy": 50}
MOST_DIGITS = {"idr": 12, "huf": 12, "jpy": 10, "inr": 9}
MULTIPLE_OF = {"isk": 100, "ugx": 100, "bhd": 10, "jod": 10, "kwd": 10, "omr": 10, "tnd": 10}
PAGE = 3


class Refused(Exception):
    def __init__(self, message, code=None):
        super().__init__(message)
        self.code = code


def check_amount(amount, currency):
    if amount < 1 or amount % MULTIPLE_OF.get(currency, 1):
        raise Refused(f"{amount} is no valid amount in {currency}.", "parameter_invalid_integer")


class FakeStripe:
    def __init__(self, now):
        self.now, self.sessions, self.intents, self.refunds, self.answers = now, {}, {}, [], {}
        self.is_down, self.loses_answers, self.refund_status, self.webhook_url = False, False, "succeeded", ""
        self.disputes = []
        # Raise one for an account that is paid out in another currency.
        self.least = dict(LEAST)

    @property
    def last(self):
        return list(self.sessions.values())[-1]

    def pay(self, session=None, *, intent="succeeded", **changes):
        session = session or self.last
        assert session["status"] == "open" or session["payment_status"] == "unpaid" != intent
        assert session["status"] != "expired"
        pk = session["payment_intent"] = session["id"].replace("cs_", "pi_")
        self.intents[pk] = {
            "id": pk,
            "object": "payment_intent",
            "status": intent,
            "amount": session["amount_total"],
            "currency": session["currency"],
        }
        session.update(
            status="complete", payment_status="paid" if intent == "succeeded" else "unpaid", **changes
        )
        return session

    def refund(self, amount, intent_id=None, metadata=None):
        """Without metadata, it is one that somebody made in Stripe's dashboard."""
        intent = self.intents[intent_id or self.last["payment_intent"]]
        check_amount(amount, intent["currency"])
        if any(
            row["balance_transactions"] and row["status"] != "won" for row in self._of(self.disputes, intent)
        ):
            raise Refused("The charge has been charged back.", "charge_disputed")
        if self.charge(intent)["amount_refunded"] + amount > intent["amount"]:
            raise Refused("The refund is greater than what is left of the charge.")
        refund = {
            "id": f"re_{len(self.refunds)}",
            "object": "refund",
            "status": self.refund_status,
            "metadata": metadata or {},
            "payment_intent": intent["id"],
            "amount": amount,
            "created": int(self.now()),
        }
        self.refunds.append(refund)
        return refund

    def dispute(self, status="needs_response"):
        intent = self.intents[self.last["payment_intent"]]
        dispute = {
            "id": f"du_{len(self.disputes)}",
            "object": "dispute",
            "payment_intent": intent["id"],
            "amount": intent["amount"],
            "created": int(self.now()),
            "balance_transactions": [],
        }
        self.disputes.append(dispute)
        return self.decide(dispute, status)

    def decide(self, dispute, status):
        """An inquiry moves no money. A chargeback takes it at once, and winning brings it back."""
        moves = dispute["balance_transactions"]
        if status in ("needs_response", "under_review", "lost") and not moves:
            moves.append({"object": "balance_transaction", "amount": -dispute["amount"]})
        elif status == "won" and moves:
            moves.append({"object": "balance_transaction", "amount": dispute["amount"]})
        dispute["status"] = status
        return dispute

    def charge(self, intent=None):
        intent = intent or self.intents[self.last["payment_intent"]]
        refunds = [row for row in self._of(self.refunds, intent) if row["status"] != "failed"]
        return {
            "id": intent["id"].replace("pi_", "ch_"),
            "object": "charge",
            "payment_intent": intent["id"],
            "amount_refunded": sum(row["amount"] for row in refunds),
            "disputed": bool(self._of(self.disputes, intent)),
        }

    def event(self, kind, subject, secret=SECRET):
        """Its body and its signature."""
        body, at = (
            json.dumps({"id": "evt_1", "object": "event", "type": kind, "data": {"object": subject}}),
            int(time.time()),
        )
        return (
            body,
            f"t={at},v1={hmac.new(secret.encode(), f'{at}.{body}'.encode(), hashlib.sha256).hexdigest()}",
        )

    def call(self, method, path, form, key):
        if key in self.answers:
            if self.answers[key][0] != form:
                raise Refused("The idempotency key was used with other parameters.")
            return self.answers[key][1]
        answer = self._route(method, path, form)
        if key:
            self.answers[key] = form, answer
        return answer

    def _route(self, method, path, form):
        if path == "/v1/checkout/sessions":
            return self._open(form)
        if found := re.fullmatch(r"/v1/checkout/sessions/(\w+)(/expire)?", path):
            session = self.sessions[found[1]]
            if found[2] and session["status"] != "open":
                raise Refused("Only an open session can be expired.")
            if found[2] or (session["status"] == "open" and session["expires_at"] < self.now()):
                session["status"] = "expired"
            return self._expanded(session, form.get("expand[0]", ""))
        if method == "GET":
            return self._list(path, form)
        return self.refund(int(form["amount"]), form["payment_intent"], {"key": form["metadata[key]"]})

    def _expanded(self, session, path):
        intent = self.intents.get(session["payment_intent"])
        if not (intent and path):
            return dict(session)
        charge = self.charge(intent)
        latest = charge if path == "payment_intent.latest_charge" else charge["id"]
        return session | {"payment_intent": intent | {"latest_charge": latest}}

    def _list(self, path, form):
        """The newest first, in short pages."""
        rows = [
            row
            for row in reversed({"/v1/refunds": self.refunds, "/v1/disputes": self.disputes}[path])
            if form.get("payment_intent") in (None, row["payment_intent"])
            and row["created"] >= int(form.get("created[gte]", 0))
        ]
        if after := form.get("starting_after"):
            rows = rows[[row["id"] for row in rows].index(after) + 1 :]
        return {"object": "list", "url": path, "has_more": len(rows) > PAGE, "data": rows[:PAGE]}

    @staticmethod
    def _of(rows, intent):
        return [row for row in rows if row["payment_intent"] == intent["id"]]

    def _open(self, form):
        if not 1800 <= int(form["expires_at"]) - self.now() <= 24 * 3600:
            raise Refused("A session lasts from 30 minutes to 24 hours.")
        amount = int(form["line_items[0][price_data][unit_amount]"])
        currency = form["line_items[0][price_data][currency]"]
        check_amount(amount, currency)
        if amount < self.least.get(currency, 1):
            raise Refused("The total amount due is below the minimum.", "amount_too_small")
        if len(str(amount)) > MOST_DIGITS.get(currency, 8):
            raise Refused("The total amount due is above the maximum.", "amount_too_large")
        pk = f"cs_{len(self.sessions)}"
        self.sessions[pk] = {name: form[name] for name in ("success_url", "cancel_url", "locale")} | {
            "id": pk,
            "object": "checkout.session",
            "url": f"{self.url}/pay/{pk}",
            "status": "open",
            "payment_status": "unpaid",
            "payment_intent": None,
            "expires_at": int(form["expires_at"]),
            "amount_total": amount,
            "currency": currency,
        }
        return self.sessions[pk]


def _handler(stripe):
    class Handler(BaseHTTPRequestHandler):
        def answer(self, status, body, **headers):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(body.encode())

        def hosted_page(self, session):
            if self.command == "GET":
                page = (
                    f"<link rel=icon href='data:,'><form method=post><button>Pay "
                    f"{session['amount_total']}</button></form>"
                )
                return self.answer(200, page, Content_Type="text/html")
            body, signature = stripe.event("checkout.session.completed", stripe.pay(session))
            urlopen(Request(stripe.webhook_url, body.encode(), {"Stripe-Signature": signature}))
            self.answer(303, "", Location=session["success_url"])

        def do_GET(self):
            address, sent = (
                urlsplit(self.path),
                self.rfile.read(int(self.headers["Content-Length"] or 0)).decode(),
            )
            if address.path.startswith("/pay/"):
                return self.hosted_page(stripe.sessions[address.path[5:]])
            try:
                if self.headers["Authorization"] != f"Bearer {KEY}" or not self.headers["Stripe-Version"]:
                    raise Refused("The key or the version is missing.")
                if not stripe.is_down:
                    form = dict(parse_qsl(sent or address.query))
                    answer = stripe.call(self.command, address.path, form, self.headers["Idempotency-Key"])
            except Refused as refusal:
                error = {"type": "invalid_request_error", "message": str(refusal), "code": refusal.code}
                return self.answer(400, json.dumps({"error": error}))
            if stripe.is_down or (stripe.loses_answers and self.command == "POST"):
                return self.answer(
                    500,
                    json.dumps({"error": {"type": "api_error", "message": "Down"}}),
                    Stripe_Should_Retry="false",
                )
            self.answer(200, json.dumps(answer))

        do_POST = do_GET

        def log_message(self, *arguments):
            pass

    return Handler


@contextmanager
def fake_stripe(now=time.time):
    stripe = FakeStripe(now)
    with ThreadingHTTPServer(("127.0.0.1", 0), _handler(stripe)) as server:
        stripe.url = f"http://127.0.0.1:{server.server_port}"
        stripe.settings = {
            "STRIPE_SECRET_KEY": KEY,
            "STRIPE_WEBHOOK_SECRET": SECRET,
            "STRIPE_API_URL": stripe.url,
        }
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield stripe
        finally:
            server.shutdown()
