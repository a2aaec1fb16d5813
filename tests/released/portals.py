"""Portals as 33102a8 stored them, of which its backup has none, and what must become of them."""

import json
import zipfile
from hashlib import sha256

POLLING_PASSWORD = "plain-polling-password"
_POLLED = {
    "id": 3,
    "name": "Polled",
    "hotel_code": "123",
    "url": "https://portal.example/",
    "username": "inn",
    "secret": POLLING_PASSWORD,
    "version": "2022-10",
    "is_active": False,
    "contacted_at": "2026-01-02T03:04:05+00:00",
    "error": "It failed.",
}
_PUSHING = _POLLED | {
    "id": 7,
    "name": "Pushing",
    "url": "",
    "username": "alps",
    "secret": sha256(b"made-here").hexdigest(),
    "is_active": True,
    "error": "",
}
CHECK_PORTALS = f"""
from base64 import b64encode
from django.test import Client
from inquiries.models import Message
from resort_channels.adapters import connection_of
from resort_channels.models import Channel
from resort_core import audit

polled, pushing = Channel.objects.order_by("id")
assert (polled.pk, polled.name, polled.hotel_code) == (3, "Polled", "123")
assert polled.url == "https://portal.example/"
assert (polled.username, connection_of(polled).secret) == ("inn", "{POLLING_PASSWORD}")
assert (polled.is_active, polled.accepts_pushes, polled.error) == (False, False, "It failed.")
assert polled.failing_since == polled.contacted_at and polled.contacted_at.year == 2026
assert (pushing.pk, pushing.is_active, pushing.secret, pushing.failure) == (7, True, "", None)
assert {{(each.state, each.protocol) for each in (polled, pushing)}} == {{("not_live", "alpinebits")}}
assert [entry.text for entry in audit.trail(pushing)] == ["Saved"]
assert Channel.objects.create(name="New").pk == 8

login = "Basic " + b64encode(b"alps:made-here").decode()
headers = {{"Authorization": login, "X-AlpineBits-ClientProtocolVersion": "2022-10"}}
message = '''<OTA_HotelResNotifRQ><HotelReservations><HotelReservation ResStatus="Requested">
<UniqueID Type="14" ID="a1"/></HotelReservation></HotelReservations></OTA_HotelResNotifRQ>'''
form = {{"action": "OTA_HotelResNotif:GuestRequests", "request": message}}
assert Client(HTTP_HOST="localhost").post("/alpinebits/", form, headers=headers).status_code == 200
print(Message.objects.last().thread_id)
"""


def with_portals(backup, path):
    with zipfile.ZipFile(backup) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(files["manifest.json"])

    def add(label, row):
        table = manifest["tables"][label]
        table["rows"] += 1
        files[f"{label}.jsonl"] += json.dumps([row[name] for name in table["columns"]]).encode() + b"\n"

    for portal in (_POLLED, _PUSHING):
        add("inquiries.portal", portal)
    columns = manifest["tables"]["core.auditentry"]["columns"]
    entry = dict(zip(columns, json.loads(files["core.auditentry.jsonl"].splitlines()[0]), strict=True))
    about = {"id": 10**6, "subject_type": "inquiries.portal", "subject_id": 7, "text": "Saved"}
    add("core.auditentry", entry | about)
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in (files | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, data)
    return path
