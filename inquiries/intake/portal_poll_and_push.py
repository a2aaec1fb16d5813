"""Requests from portals, whether they are fetched or pushed. Each is committed before it is acknowledged."""

import secrets
from hashlib import sha256
from urllib.parse import urlsplit

from django.utils import timezone
from django.utils.crypto import constant_time_compare

from inquiries.intake.portal_requests_and_bookings import keep_unread, store_request
from inquiries.models import Portal
from resort_channels.alpinebits import messages, protocol
from resort_channels.alpinebits.client import Client, UnreadableAnswer
from resort_channels.alpinebits.guest_requests import GuestRequest, Status, guest_requests_in
from resort_channels.alpinebits.push import Login, Push
from resort_core import audit
from resort_core.audit_events import Saved
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.stored_phrases import stored_phrase


def why_not_poll(url: str, *, stored_url: str, password: str) -> list[Refusal]:
    """Every reason not to take this address, so that a form can show them at once."""
    address = urlsplit(url)
    if not address.netloc:
        return []
    refusals = []
    is_private = address.scheme == "https" or (address.scheme, address.hostname) == ("http", "127.0.0.1")
    if not is_private:
        refusals.append(
            Refusal(
                "portal_address_not_https",
                "It must begin with https://, or the password would travel in the open.",
                field="url",
            )
        )
    # A stored password must not be sent to another address than it was given for.
    if url != stored_url and not password:
        refusals.append(
            Refusal("portal_password_needed", "Enter the password for this address.", field="password")
        )
    return refusals


def save_portal(portal: Portal, *, password: str, renews_push_password: bool, user: User) -> str:
    """`password` is for polling, and empty keeps the old one. Returns the push password if it is new.

    A portal that begins to push gets one unasked.
    """
    stored_url = Portal.objects.filter(pk=portal.pk).values_list("url", flat=True).first()
    if refusals := why_not_poll(portal.url, stored_url=stored_url or "", password=password):
        raise refusals[0]
    has_pushed_before = stored_url == ""
    made = ""
    if portal.url:
        portal.secret = password or portal.secret
    elif renews_push_password or not has_pushed_before:
        made = secrets.token_urlsafe(24)
        portal.secret = _digest(made)
    # What was known of the portal may no longer hold, so it is asked afresh.
    portal.version = ""
    portal.failure = None
    portal.contacted_at = None
    portal.save()
    audit.record(portal, Saved(), user=user)
    return made


def pushing_portal(login: Login) -> Portal | None:
    digest = _digest(login.password)
    named = Portal.objects.filter(url="", is_active=True, username=login.username)
    return next((portal for portal in named if constant_time_compare(portal.secret, digest)), None)


def _digest(push_password: str) -> str:
    """It is random enough that a fast hash protects it."""
    return sha256(push_password.encode()).hexdigest()


def note_contact(portal: Portal, trouble: Refusal | None) -> None:
    """Trouble is shown above the queue."""
    portal.contacted_at = timezone.now()
    portal.failure = stored_phrase(trouble) if trouble else None
    portal.save(update_fields=["contacted_at", "failure", "version"])


def answer_push(portal: Portal, push: Push) -> bytes:
    if push.action == protocol.PING:
        # A ping says nothing about the last trouble, which stays.
        portal.contacted_at = timezone.now()
        portal.save(update_fields=["contacted_at"])
        return messages.ping_answer(protocol.parse(push.message, "OTA_PingRQ"))
    # These refusals are in the standard's words, as the portal's program reads them.
    if push.version not in protocol.VERSIONS:
        unspoken = Refusal(
            "portal_version_unspoken", "It sends in a version of AlpineBits that Resort does not speak."
        )
        note_contact(portal, unspoken)
        raise Refusal(
            "alpinebits_version_unknown",
            "no valid client protocol version provided; use one of {versions}",
            versions=protocol.VERSIONS,
        )
    if push.action != protocol.PUSH:
        raise Refusal("alpinebits_action_unknown", "unknown or missing action")
    try:
        root = protocol.parse(push.message, "OTA_HotelResNotifRQ")
    except Refusal:
        keep_unread(portal, push.message)
        raise
    portal.version = push.version
    receipts, trouble = _store_all(portal, guest_requests_in(root))
    note_contact(portal, trouble)
    return messages.push_answer(receipts, push.version)


def poll_portal(portal: Portal) -> None:
    client = Client(portal.url, portal.username, portal.secret)
    try:
        portal.version = portal.version or client.agree_on_version()
        receipts, trouble = _store_all(portal, client.guest_requests(portal.version, portal.hotel_code))
        # What is not refused comes again, and is taken once the hotel code is put right.
        taken = [receipt for receipt in receipts if not receipt.refusal]
        if taken:
            client.acknowledge(portal.version, taken)
    except Refusal as refusal:
        if isinstance(refusal, UnreadableAnswer) and refusal.may_hold_a_request:
            keep_unread(portal, refusal.answer)
        trouble = refusal
        portal.version = ""
    note_contact(portal, trouble)


def _store_all(portal: Portal, requests: list[GuestRequest]) -> tuple[list[messages.Receipt], Refusal | None]:
    """The receipts, and what to tell staff if an item was not taken."""
    receipts = []
    trouble = None
    for item in requests:
        refusal = ""
        if item.hotel_code in ("", portal.hotel_code):
            store_request(portal, item)
        else:
            refusal = "This is for another hotel"
            trouble = Refusal(
                "portal_for_other_hotel",
                "It sends requests for the hotel code {theirs}, and yours is {ours}.",
                theirs=item.hotel_code,
                ours=portal.hotel_code,
            )
        if item.id:
            receipts.append(messages.Receipt(item.id, item.status is Status.CANCELLED, refusal))
    return receipts, trouble
