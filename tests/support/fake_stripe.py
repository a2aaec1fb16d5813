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


class Refused(Exception):
    pass


class FakeStripe:
    def __init__(self, now):
        self.now, self.sessions, self.intents, self.refunds, self.answers = now, {}, {}, [], {}
        self.is_down, self.loses_answers, self.refund_status, self.webhook_url = False, False, "succeeded", ""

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
        }
        session.update(
            status="complete", payment_status="paid" if intent == "succeeded" else "unpaid", **changes
        )
        return session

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
            is_expanded = form.get("expand[0]") == "payment_intent"
            return session | (
                {"payment_intent": self.intents.get(session["payment_intent"])} if is_expanded else {}
            )
        earlier = [row for row in self.refunds if row["payment_intent"] == form["payment_intent"]]
        if method == "GET":
            return {"object": "list", "url": path, "has_more": False, "data": earlier}
        given = sum(row["amount"] for row in earlier if row["status"] != "failed")
        if given + int(form["amount"]) > self.intents[form["payment_intent"]]["amount"]:
            raise Refused("The refund is greater than what is left of the charge.")
        refund = {
            "id": f"re_{len(self.refunds)}",
            "object": "refund",
            "status": self.refund_status,
            "metadata": {"key": form["metadata[key]"]},
        }
        self.refunds.append(
            refund | {"payment_intent": form["payment_intent"], "amount": int(form["amount"])}
        )
        return self.refunds[-1]

    def _open(self, form):
        if not 1800 <= int(form["expires_at"]) - self.now() <= 24 * 3600:
            raise Refused("A session lasts from 30 minutes to 24 hours.")
        pk = f"cs_{len(self.sessions)}"
        self.sessions[pk] = {name: form[name] for name in ("success_url", "cancel_url", "locale")} | {
            "id": pk,
            "object": "checkout.session",
            "url": f"{self.url}/pay/{pk}",
            "status": "open",
            "payment_status": "unpaid",
            "payment_intent": None,
            "expires_at": int(form["expires_at"]),
            "amount_total": int(form["line_items[0][price_data][unit_amount]"]),
            "currency": form["line_items[0][price_data][currency]"],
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
                return self.answer(
                    400, json.dumps({"error": {"type": "invalid_request_error", "message": str(refusal)}})
                )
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
