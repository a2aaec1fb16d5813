"""A portal that is polled, and one that pushes."""

import base64
import email
import email.policy
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_network

import pytest
from django.test import Client

from resort.workflows.alpinebits.poll_and_push import poll_portal
from resort_channels.alpinebits import protocol
from resort_channels.models import Channel
from resort_core.encrypted_secrets import encrypt
from tests.support.alpinebits_requests import everything_stored, sample


@pytest.fixture
def far_end(settings):
    """A portal on loopback. It keeps what it is sent, and answers with `answers`."""
    settings.CALENDAR_NETWORKS = [ip_network("127.0.0.1")]

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
            body = self.rfile.read(int(self.headers["Content-Length"]))
            parts = email.message_from_bytes(head + body, policy=email.policy.HTTP).iter_parts()
            action, message = (part.get_payload(decode=True) for part in parts)
            server.asked.append((action.decode(), message, self.headers))
            answer = server.answers[action.decode()]
            status = 401 if answer.startswith(b"ERROR:") else 200
            if self.headers["X-AlpineBits-ClientProtocolVersion"] not in server.versions:
                status = 400
                answer = b"ERROR:your current alpinebits version does not match one of the server's"
            self.send_response(status)
            self.end_headers()
            self.wfile.write(answer)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answers = (
            [],
            {
                protocol.PING: sample("PingRS").replace(
                    b"action_OTA_HotelRatePlan_BaseRates", b"action_OTA_Read"
                ),
                protocol.REPORT: b"<OTA_NotifReportRS><Success/></OTA_NotifReportRS>",
            },
        )
        server.versions = protocol.VERSIONS
        url = f"http://127.0.0.1:{server.server_port}/"
        login = {"url": url, "username": "inn", "secret": encrypt("pässword")}
        Channel.objects.create(name="Alps", protocol="alpinebits", hotel_code="123", **login)

        def poll(answer):
            server.answers[protocol.READ] = answer
            poll_portal(Channel.objects.get())
            return Channel.objects.get().error

        server.poll = poll
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def push(as_role):
    form = {"name": "Alps", "hotel_code": "123", "accepts_pushes": "on", "is_active": "on"}
    made = as_role("manager").post("/channels/new/alpinebits/", form).context["login"].password

    def send(message, action=protocol.PUSH, password=made, version="2024-10"):
        headers = {
            "Authorization": f"Basic {base64.b64encode(f'alps:{password}'.encode()).decode()}",
            "X-AlpineBits-ClientProtocolVersion": version,
        }
        data = {"action": action, "request": message.decode() if isinstance(message, bytes) else message}
        return Client(enforce_csrf_checks=True).post("/alpinebits/", data, headers=headers)

    assert made not in everything_stored()
    return send
