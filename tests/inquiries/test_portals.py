import base64
import email
import email.policy
import json
import logging
import re
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from lxml import etree

from inquiries.intake import ota, portals
from inquiries.models import Inquiry, Message, Portal
from inquiries.queue import to_answer
from tests.support.files import public_format

pytestmark = pytest.mark.usefixtures("house")
CARD = "4444333322221111"


def sample(ending):
    [path] = public_format("alpinebits").glob(f"*{ending}.xml")
    return path.read_bytes()


def valid(message):
    root = etree.fromstring(message)
    etree.XMLSchema(file=str(public_format("alpinebits/alpinebits-2024-10.xsd"))).assertValid(root)
    return root


def receipts(root):
    return [(unique.get("Type"), unique.get("ID")) for unique in root.iter("{*}UniqueID")]


def everything_stored():
    return str([list(model._base_manager.values_list()) for model in apps.get_models()])


@pytest.fixture
def far_end():
    """A portal on loopback. It keeps what it is sent, and answers with `answers`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
            body = self.rfile.read(int(self.headers["Content-Length"]))
            parts = email.message_from_bytes(head + body, policy=email.policy.HTTP).iter_parts()
            action, message = (part.get_payload(decode=True) for part in parts)
            server.asked.append((action.decode(), message, self.headers))
            answer = server.answers[action.decode()]
            self.send_response(401 if answer.startswith(b"ERROR:") else 200)
            self.end_headers()
            self.wfile.write(answer)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answers = (
            [],
            {
                ota.PING: sample("PingRS").replace(b"action_OTA_HotelRatePlan_BaseRates", b"action_OTA_Read"),
                ota.REPORT: b"<OTA_NotifReportRS><Success/></OTA_NotifReportRS>",
            },
        )
        url = f"http://127.0.0.1:{server.server_port}/"
        Portal.objects.create(name="Alps", hotel_code="123", url=url, username="inn", secret="pässword")

        def poll(answer):
            server.answers[ota.READ] = answer
            portals.poll_portal(Portal.objects.get())
            return Portal.objects.get().error

        server.poll = poll
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def push(as_role):
    form = {"name": "Alps", "hotel_code": "123", "username": "alps", "is_active": "on"}
    made = as_role("manager").post("/settings/sources/new/", form).context["password"]

    def send(message, action=ota.PUSH, password=made, version="2024-10"):
        headers = {
            "Authorization": f"Basic {base64.b64encode(f'alps:{password}'.encode()).decode()}",
            "X-AlpineBits-ClientProtocolVersion": version,
        }
        data = {"action": action, "request": message.decode() if isinstance(message, bytes) else message}
        return Client(enforce_csrf_checks=True).post("/alpinebits/", data, headers=headers)

    assert made not in everything_stored()
    return send


def test_polling_shakes_hands_reads_and_acknowledges(far_end):
    assert far_end.poll(sample("RS-quote-request")) == ""
    assert [action for action, *_ in far_end.asked] == [ota.PING, ota.READ, ota.REPORT]
    _, read, report = (valid(message) for _, message, _ in far_end.asked)
    assert read.find(".//{*}HotelReadRequest").get("HotelCode") == "123"
    assert receipts(report) == [("14", "6b34fe24ac2ff811")]
    headers = far_end.asked[-1][2]
    assert headers["X-AlpineBits-ClientProtocolVersion"] == "2018-10"
    assert base64.b64decode(headers["Authorization"][6:]).decode() == "inn:pässword"
    inquiry = Inquiry.objects.get()
    assert (inquiry.guest, inquiry.country, inquiry.language, inquiry.adults) == (
        "Otto Mustermann",
        "DE",
        "de",
        1,
    )
    assert (inquiry.arrival, inquiry.length, inquiry.is_unconfirmed) == (date(2022, 10, 3), 5, True)


@pytest.mark.parametrize(
    ("name", "kinds", "acknowledged", "error"),
    [
        ("RS-reservation", ["booking"], ["14"], ""),
        ("RS-quote-request", ["request"], ["14"], ""),
        ("RS-newsletter", ["other"], ["14"], ""),
        ("RS-cancellation", ["other"], ["15"], ""),
        ("RS-empty", [], [], ""),
        ("RS-error", [], [], "The portal says: Invalid hotel code"),
    ],
)
def test_each_answer_of_a_portal(far_end, house, name, kinds, acknowledged, error):
    assert far_end.poll(sample(name)) == error
    assert [inquiry.kind for inquiry in to_answer(house)] == kinds
    assert [kind for _, message, _ in far_end.asked for kind, _ in receipts(valid(message))] == acknowledged


def test_what_we_write_has_the_shape_of_the_samples():
    def shape(message):
        return {(element.tag, *sorted(element.keys())) for element in valid(message).iterdescendants("{*}*")}

    taken = [ota.Receipt("1"), ota.Receipt("2", is_cancellation=True)]
    refused = [*taken, ota.Receipt("3", refusal="Not ours")]
    assert shape(ota.report(taken)) == shape(sample("NotifReportRQ"))
    assert shape(ota.report(refused)) == shape(sample("NotifReportRQ-warning"))
    assert shape(ota.push_answer(refused)) == shape(sample("HotelResNotifRS"))
    assert shape(ota.ping()) == shape(sample("PingRQ"))
    assert shape(ota.read_request("1")) <= shape(sample("ReadRQ-selection-criteria")) | shape(
        re.sub(rb' HotelName="[^"]*"', b"", sample("ReadRQ"))
    )


def test_portal_redelivery(far_end, monkeypatch):
    def die(*arguments, **options):
        raise SystemExit

    for step in ("inquiries.intake.portals.add_message", "inquiries.intake.ota.report"):
        with monkeypatch.context() as patch, pytest.raises(SystemExit):
            patch.setattr(step, die)
            far_end.poll(sample("RS-quote-request"))
        assert ota.REPORT not in [action for action, *_ in far_end.asked]
    for _ in range(2):
        far_end.poll(sample("RS-quote-request"))
        assert far_end.asked[-1][0] == ota.REPORT
    assert Inquiry.objects.count() == Message.objects.count() == 1


def test_a_portals_refusal_is_shown(far_end, as_role):
    assert "status 401. ERROR:invalid password" in far_end.poll(b"ERROR:invalid password")
    assert "invalid password" in as_role("front_desk").get("/inquiries/").text
    far_end.answers[ota.PING] = sample("PingRS")
    assert "none of the versions" in far_end.poll(b"")


def test_a_push_is_stored_once_and_its_cancellation_follows(push):
    for message in (sample("HotelResNotifRQ"), SimpleUploadedFile("x.xml", sample("HotelResNotifRQ"))):
        assert receipts(valid(push(message).content)) == [("14", "6b34fe24ac2ff810")]
    inquiry = Inquiry.objects.get()
    assert (inquiry.email, inquiry.adults, inquiry.children_ages) == (
        "otto.mustermann@example.com",
        2,
        [9, 3],
    )
    assert (inquiry.length, inquiry.board, inquiry.source) == (11, "AI", "Alps")
    assert "Sind Hunde erlaubt?" in inquiry.message
    update = sample("StatusUpdate").replace(b"6b34fe24ac244444", b"6b34fe24ac2ff810")
    assert receipts(valid(push(update).content)) == [("14", "6b34fe24ac999999"), ("15", "6b34fe24ac2ff810")]
    assert Inquiry.objects.get(pk=inquiry.pk).lost_because == "withdrawn"


def test_a_pushing_portal_shakes_hands(push):
    agreed = valid(push(sample("PingRQ"), ota.PING, version="").content).findtext(".//{*}Warning")
    assert json.loads(agreed) == {
        "versions": [{"version": "2018-10", "actions": [{"action": "action_OTA_Ping"}]}]
    }


def test_pushes_that_are_refused(push):
    message = sample("HotelResNotifRQ")
    refused = [push(message, password="wrong"), push(message, version="2011-11"), push(message, "Other")]
    assert [(r.status_code, r.text[:6]) for r in refused] == [
        (401, "ERROR:"),
        (400, "ERROR:"),
        (400, "ERROR:"),
    ]
    answer = valid(push(message.replace(b'HotelCode="123"', b'HotelCode="9"')).content)
    assert (receipts(answer), ota.errors_in(answer)) == ([], "This is for another hotel")
    assert not Inquiry.objects.exists()


def test_card_number_not_stored(push, house, caplog):
    caplog.set_level(logging.DEBUG)
    message = sample("HotelResNotifRQ")
    assert CARD.encode() in message
    assert push(message.replace(b"Sind Hunde", b"Karte " + CARD.encode())).status_code == 200
    # One that is cut off cannot be parsed, and still lands in the queue.
    assert push(message[:-40]).status_code == 400
    assert to_answer(house).count() == 2
    assert "Musterstadt" in Message.objects.last().text
    assert CARD not in everything_stored() + caplog.text


def test_an_entity_is_not_expanded(push, tmp_path):
    (tmp_path / "private").write_text("private words")
    doctype = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]><OTA_HotelResNotifRQ '
    push(
        sample("HotelResNotifRQ")
        .replace(b"<OTA_HotelResNotifRQ ", doctype.encode())
        .replace(b"Hunde", b"&e;")
    )
    assert Inquiry.objects.get().guest == "Otto Mustermann"
    assert "private words" not in everything_stored()
