"""Requests from portals, whether they are fetched or pushed. Each is committed before it is acknowledged."""

import secrets
from hashlib import sha256

import urllib3
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from inquiries.intake.portal_requests import keep_unread, store_request
from inquiries.models import Portal
from resort_channels import alpinebits
from resort_core import url_fetch
from resort_core.refusals import Refusal
from resort_core.text import one_line


class _Declined(Refusal):
    """The portal has answered with an error, and not about the login."""


def new_push_password(portal: Portal) -> str:
    """Random enough that a fast hash protects it."""
    password = secrets.token_urlsafe(24)
    portal.secret = sha256(password.encode()).hexdigest()
    return password


def pushing_portal(username: str, password: str) -> Portal | None:
    digest = sha256(password.encode()).hexdigest()
    named = Portal.objects.filter(url="", is_active=True, username=username)
    return next((portal for portal in named if constant_time_compare(portal.secret, digest)), None)


def note_contact(portal: Portal, error: str = "") -> None:
    """An error is shown above the queue."""
    portal.contacted_at = timezone.now()
    portal.error = one_line(error)[:300]
    portal.save(update_fields=["contacted_at", "error", "version"])


def answer_push(portal: Portal, action: str, message: bytes, version: str) -> bytes:
    if action == alpinebits.PING:
        note_contact(portal, portal.error)
        return alpinebits.ping_answer(alpinebits.parse(message, "OTA_PingRQ"))
    if action != alpinebits.PUSH:
        raise Refusal("unknown or missing action")
    try:
        root = alpinebits.parse(message, "OTA_HotelResNotifRQ")
    except Refusal:
        keep_unread(portal, message)
        raise
    portal.version = version
    receipts, trouble = _store_all(portal, root)
    note_contact(portal, trouble)
    return alpinebits.push_answer(receipts, version)


def poll_portal(portal: Portal) -> None:
    try:
        portal.version = portal.version or _shake_hands(portal)
        root = _ask(
            portal,
            portal.version,
            alpinebits.READ,
            alpinebits.read_request(portal.hotel_code),
            "OTA_ResRetrieveRS",
        )
        receipts, trouble = _store_all(portal, root)
        # What is not refused comes again, and is taken once the hotel code is put right.
        if taken := [receipt for receipt in receipts if not receipt.refusal]:
            _ask(portal, portal.version, alpinebits.REPORT, alpinebits.report(taken), "OTA_NotifReportRS")
    except Refusal as refusal:
        trouble = str(refusal)
        portal.version = ""
    note_contact(portal, trouble)


def _shake_hands(portal: Portal) -> str:
    """A portal may turn the handshake down for the version in its header alone, so each is tried."""
    said = ""
    for version in alpinebits.VERSIONS:
        try:
            if agreed := alpinebits.agreed_version(
                _ask(portal, version, alpinebits.PING, alpinebits.ping(), "OTA_PingRS")
            ):
                return agreed
        except _Declined as declined:
            said = said or str(declined)
    raise Refusal(
        f"The portal offers GuestRequests in none of the versions {', '.join(alpinebits.VERSIONS)}. {said}"
    )


def _ask(portal: Portal, version: str, action: str, message: bytes, expected: str) -> alpinebits.Element:
    body, content_type = urllib3.encode_multipart_formdata({"action": action, "request": message})
    login = f"{portal.username}:{portal.secret}"
    headers = urllib3.make_headers(basic_auth=login, basic_auth_encoding="utf-8") | {
        "Content-Type": content_type,
        "X-AlpineBits-ClientProtocolVersion": version,
        "X-AlpineBits-ClientID": "Resort",
    }
    status, answer = url_fetch.post(portal.url, body, headers, max_bytes=alpinebits.MAX_BYTES)
    if status != 200 or answer.startswith(b"ERROR:"):
        said = alpinebits.readable(answer[:2000])[:200] if answer.startswith(b"ERROR:") else ""
        # Trying a wrong login again and again would get it locked.
        refusal = Refusal if status in (401, 403) else _Declined
        raise refusal(f"The portal answered with status {status}. {said}")
    try:
        root = alpinebits.parse(answer, expected)
    except Refusal:
        if b"HotelReservation" in answer:
            keep_unread(portal, answer)
        raise
    if errors := alpinebits.errors_in(root):
        raise _Declined(f"The portal says: {errors}")
    return root


def _store_all(portal: Portal, root: alpinebits.Element) -> tuple[list[alpinebits.Receipt], str]:
    """The receipts, and what to tell staff if an item was not taken."""
    receipts = []
    trouble = ""
    for item in alpinebits.guest_requests(root):
        refusal = ""
        if item.hotel_code in ("", portal.hotel_code):
            store_request(portal, item)
        else:
            refusal = "This is for another hotel"
            trouble = (
                f"It sends requests for the hotel code {item.hotel_code}, and yours is {portal.hotel_code}."
            )
        if item.id:
            receipts.append(alpinebits.Receipt(item.id, item.status == "Cancelled", refusal))
    return receipts, trouble
