"""Requests from portals, whether they are fetched or pushed. Each is committed before it is acknowledged."""

import secrets
import uuid
from datetime import date
from hashlib import sha256
from typing import Any

import requests
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from requests.auth import HTTPBasicAuth

from inquiries.handling import add_message, close, record_inquiry, reopen, update_request
from inquiries.intake import ota
from inquiries.layout import MAX_MESSAGE
from inquiries.models import Inquiry, Message, Portal
from reservations import locking
from resort.core.errors import Refusal
from resort.core.models import Property
from resort.core.text import one_line

_SUBJECTS = {
    "Requested": "Request",
    "Reserved": "Booked on the portal",
    "Modify": "Changed on the portal",
    "Cancelled": "Cancelled on the portal",
}


def new_push_password(portal: Portal) -> str:
    """Random enough that a fast hash protects it."""
    password = secrets.token_urlsafe(24)
    portal.secret = sha256(password.encode()).hexdigest()
    return password


def pushing_portal(username: str, password: str) -> Portal | None:
    digest, named = (
        sha256(password.encode()).hexdigest(),
        Portal.objects.filter(url="", is_active=True, username=username),
    )
    return next((portal for portal in named if constant_time_compare(portal.secret, digest)), None)


def answer_push(portal: Portal, action: str, message: bytes) -> bytes:
    Portal.objects.filter(pk=portal.pk).update(contacted_at=timezone.now())
    if action == ota.PING:
        return ota.ping_answer(ota.parse(message, "OTA_PingRQ"))
    if action != ota.PUSH:
        raise Refusal("unknown or missing action")
    try:
        root = ota.parse(message, "OTA_HotelResNotifRQ")
    except Refusal:
        _keep_unread(portal, message)
        raise
    return ota.push_answer(_store_all(portal, root))


def poll_portal(portal: Portal) -> None:
    portal.contacted_at, portal.error = timezone.now(), ""
    try:
        portal.version = portal.version or ota.agreed_version(
            _ask(portal, ota.PING, ota.ping(), "OTA_PingRS")
        )
        root = _ask(portal, ota.READ, ota.read_request(portal.hotel_code), "OTA_ResRetrieveRS")
        if receipts := _store_all(portal, root):
            _ask(portal, ota.REPORT, ota.report(receipts), "OTA_NotifReportRS")
    except (Refusal, requests.RequestException) as error:
        portal.error, portal.version = one_line(str(error))[:300], ""
    Portal.objects.filter(pk=portal.pk).update(
        contacted_at=portal.contacted_at, error=portal.error, version=portal.version
    )


def _ask(portal: Portal, action: str, message: bytes, expected: str) -> ota.Element:
    with requests.post(
        portal.url,
        files={"action": (None, action.encode()), "request": (None, message)},
        auth=HTTPBasicAuth(portal.username.encode(), portal.secret.encode()),
        headers={
            "X-AlpineBits-ClientProtocolVersion": portal.version or ota.VERSIONS[0],
            "X-AlpineBits-ClientID": "Resort",
        },
        timeout=20,
        allow_redirects=False,
        stream=True,
    ) as response:
        answer = b""
        for chunk in response.iter_content(1_000_000):
            if len(answer := answer + chunk) > ota.MAX_BYTES:
                raise Refusal(f"The portal's answer is over the limit of {ota.MAX_BYTES // 10**6} MB.")
    if response.status_code != 200 or answer.startswith(b"ERROR:"):
        said = ota.readable(answer[:200]) if answer.startswith(b"ERROR:") else ""
        raise Refusal(f"The portal answered with status {response.status_code}. {said}")
    try:
        root = ota.parse(answer, expected)
    except Refusal:
        if b"HotelReservation" in answer:
            _keep_unread(portal, answer)
        raise
    if errors := ota.errors_in(root):
        raise Refusal(f"The portal says: {errors}")
    return root


def _store_all(portal: Portal, root: ota.Element) -> list[ota.Receipt]:
    receipts = []
    for item in ota.guest_requests(root):
        is_ours = item.hotel_code in ("", portal.hotel_code)
        if is_ours:
            with locking.locked_house() as house:
                _store(portal, item, house)
        if item.id:
            receipts.append(
                ota.Receipt(
                    item.id, item.status == "Cancelled", "" if is_ours else "This is for another hotel"
                )
            )
    return receipts


def _store(portal: Portal, item: ota.GuestRequest, house: Property) -> None:
    key, thread = (
        uuid.uuid5(uuid.NAMESPACE_URL, f"{portal.pk}:{item.text}"),
        f"{portal.pk}:{item.id}"[:300] if item.id else "",
    )
    if Message.objects.filter(key=key).exists():
        return
    details = item.details | {"message": item.details.get("message", "")[:MAX_MESSAGE]}
    earlier = Message.objects.filter(thread_id=thread).exclude(thread_id="").select_related("inquiry").last()
    if earlier:
        inquiry = earlier.inquiry
        _follow(inquiry, item, details)
    else:
        is_request = item.status == "Requested" and item.has_stay
        kind = (
            Inquiry.Kind.REQUEST
            if is_request
            else Inquiry.Kind.BOOKING
            if item.status in ("Reserved", "Modify")
            else Inquiry.Kind.OTHER
        )
        is_clear = (
            details.get("arrival", date.min) >= house.business_date
            and "departure" in details
            and not item.is_flexible
        )
        inquiry = record_inquiry(
            guest=details.pop("guest", ""),
            **details,
            source=portal.name,
            kind=kind,
            is_unconfirmed=not is_clear,
        )
    subject = _SUBJECTS.get(item.status, "Message") if item.has_stay else "Contact, without a stay"
    add_message(
        inquiry, Message.Way.IN, item.text, key=key, thread_id=thread, sender=portal.name, subject=subject
    )


def _follow(inquiry: Inquiry, item: ota.GuestRequest, details: dict[str, Any]) -> None:
    """No room is booked or released here: whatever touches a reservation goes to staff."""
    if item.status == "Cancelled" and not inquiry.booked_at:
        close(inquiry, Inquiry.Loss.WITHDRAWN)
        return
    if item.status != "Cancelled" and item.has_stay and not inquiry.booked_at:
        update_request(inquiry, {name: value for name, value in details.items() if name != "message"})
        if item.status == "Reserved":
            Inquiry.objects.filter(pk=inquiry.pk).update(kind=Inquiry.Kind.BOOKING, scored_at=None)
    reopen(inquiry)


def _keep_unread(portal: Portal, message: bytes) -> None:
    text = ota.readable(message)
    key = uuid.uuid5(uuid.NAMESPACE_URL, f"{portal.pk}:{text}")
    with locking.locked_house():
        if text and not Message.objects.filter(key=key).exists():
            inquiry = record_inquiry(
                guest="", source=portal.name, kind=Inquiry.Kind.OTHER, is_unconfirmed=True
            )
            add_message(
                inquiry,
                Message.Way.IN,
                text,
                key=key,
                sender=portal.name,
                subject="A message that could not be read",
            )
