"""An AlpineBits portal on loopback. It uses none of Resort's code."""

import base64
import gzip
import json
import re
import threading
import time
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from xml.sax.saxutils import escape

from lxml import etree

from tests.support.alpinebits_holdings import Holdings, Refused, require

HOTEL_CODE = "123"
USERNAME = "resort"
PASSWORD = "alpine-secret"
VERSIONS = ("2018-10", "2020-10", "2022-10", "2024-10")
# By the word after the colon of an action: its name in the handshake.
ACTIONS = {
    "Inventory": "action_OTA_HotelDescriptiveContentNotif_Inventory",
    "FreeRooms": "action_OTA_HotelInvCountNotif",
    "RatePlans": "action_OTA_HotelRatePlanNotif_RatePlans",
    "GuestRequests": "action_OTA_Read",
}
_CAPABILITY = re.compile(r"_((?:accept|use|occupancy)_\w+)")


class Call(NamedTuple):
    at: object
    # Handshaking, or one of `ACTIONS`.
    action: str
    version: str
    message: bytes
    is_compressed: bool


@cache
def schema(folder, version):
    return etree.XMLSchema(file=f"{folder}/alpinebits-{version}.xsd")


class FakeAlpineBits(Holdings):
    """`lacks` has words of `ACTIONS`, and capabilities such as "accept_deltas". `schemas` is a folder."""

    def __init__(self, now=time.time, *, versions=VERSIONS, lacks=(), schemas=None, takes_gzip=False):
        super().__init__()
        self.now = now
        self.versions = versions
        self.lacks = set(lacks)
        self.schemas = schemas
        self.takes_gzip = takes_gzip
        self.url = ""
        self.calls = []
        # Why it refused messages.
        self.refused = []
        self.is_down = False
        # So many of the next messages are applied, and then the connection is cut.
        self.answers_to_lose = 0
        # By action: the content of its next answer. A message that gets no <Success/> is not applied.
        self.next_answer = {}
        # HotelReservation elements as text, by id. Each is handed out until it is acknowledged.
        self.guest_requests = {}
        self._agreed = {}
        self._lock = threading.Lock()

    def sent(self, action):
        return [call.message for call in self.calls if call.action == action]

    def respond(self, headers, body):
        """The status and the body, or nothing if the answer is lost."""
        login = base64.b64encode(f"{USERNAME}:{PASSWORD}".encode()).decode()
        version = headers["X-AlpineBits-ClientProtocolVersion"]
        is_compressed = headers["Content-Encoding"] == "gzip"
        if self.is_down:
            return 503, "Down"
        if headers["Authorization"] != f"Basic {login}":
            return 401, "ERROR:invalid or missing username/password"
        if version not in self.versions:
            return 400, "ERROR:your current alpinebits version does not match one of the server's"
        if is_compressed and not self.takes_gzip:
            return 501, "ERROR:unsupported GZIP compression"
        fields = _form(gzip.decompress(body) if is_compressed else body, headers.get_boundary())
        name, action = fields["action"].decode().split(":")
        with self._lock:
            self.calls.append(Call(self.now(), action, version, fields["request"], is_compressed))
            answer = self._answer(name, action, version, etree.fromstring(fields["request"]))
            if self.answers_to_lose and action != "Handshaking":
                self.answers_to_lose -= 1
                return None
        tag = "OTA_ResRetrieveRS" if name == "OTA_Read" else f"{name}RS"
        return 200, f'<{tag} xmlns="http://www.opentravel.org/OTA/2003/05" Version="1.000">{answer}</{tag}>'

    def _answer(self, name, action, version, root):
        told = self.next_answer.pop(action, None)
        if told is not None and "<Success/>" not in told:
            return told
        try:
            require(etree.QName(root).localname == f"{name}RQ", "The message is not the action's")
            if self.schemas and not (checker := schema(self.schemas, version)).validate(root):
                raise Refused(str(checker.error_log))
            answer = (
                self._shake_hands(root)
                if action == "Handshaking"
                else self._take(name, action, version, root)
            )
        except Refused as cause:
            self.refused.append(str(cause))
            return f'<Errors><Error Type="13" Code="450">{escape(str(cause))}</Error></Errors>'
        return told or answer

    def _shake_hands(self, root):
        echo = root.findtext("{*}EchoData")
        lacking = {ACTIONS.get(word) for word in self.lacks}
        common = []
        self._agreed = {}
        for entry in json.loads(echo)["versions"]:
            if entry["version"] not in self.versions:
                continue
            actions = []
            for offered in entry["actions"]:
                name = offered["action"].replace("Avail", "InvCount")
                supports = {_CAPABILITY.search(each)[1]: each for each in offered.get("supports", [])}
                supports = {short: each for short, each in supports.items() if short not in self.lacks}
                if name not in lacking:
                    actions.append({"action": offered["action"], "supports": list(supports.values())})
                    self._agreed[entry["version"], name] = set(supports)
            common.append({"version": entry["version"], "actions": actions})
        agreed = (
            f'<Warning Type="11" Status="ALPINEBITS_HANDSHAKE">{json.dumps({"versions": common})}</Warning>'
        )
        return f"<Success/><Warnings>{agreed}</Warnings><EchoData>{echo}</EchoData>"

    def _take(self, name, action, version, root):
        require((version, ACTIONS[action]) in self._agreed, f"{action} was not agreed")
        require(set(root.xpath("//@HotelCode")) <= {HOTEL_CODE}, "Invalid hotel code")
        supports = self._agreed[version, ACTIONS[action]]
        if name == "OTA_Read":
            return f"<Success/><ReservationsList>{''.join(self.guest_requests.values())}</ReservationsList>"
        if name == "OTA_NotifReport":
            for unique in root.iter("{*}UniqueID"):
                self.guest_requests.pop(unique.get("ID"), None)
        elif action == "Inventory":
            self.take_inventory(root, supports)
        elif action == "FreeRooms":
            require((name == "OTA_HotelAvailNotif") == (version == "2018-10"), "Not this version's message")
            self.take_free_rooms(root, supports | ({"accept_complete_set"} if version < "2022-10" else set()))
        elif warning := self.take_rate_plans(root, supports):
            return f'<Success/><Warnings><Warning Type="3">{warning}</Warning></Warnings>'
        return "<Success/>"


def _form(body, boundary):
    fields = {}
    for part in body.split(f"--{boundary}".encode())[1:-1]:
        head, _, content = part.partition(b"\r\n\r\n")
        fields[re.search(rb'name="(\w+)"', head)[1].decode()] = content.removesuffix(b"\r\n")
    return fields


@contextmanager
def fake_alpinebits(now=time.time, **options):
    portal = FakeAlpineBits(now, **options)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            reply = portal.respond(self.headers, self.rfile.read(int(self.headers["Content-Length"])))
            if reply is None:
                return
            body = reply[1].encode()
            self.send_response(reply[0])
            self.send_header("Content-Length", str(len(body)))
            if portal.takes_gzip:
                self.send_header("X-AlpineBits-Server-Accept-Encoding", "gzip")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        portal.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield portal
        finally:
            server.shutdown()
