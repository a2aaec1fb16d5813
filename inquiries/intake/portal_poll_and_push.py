"""Requests from portals, whether they are fetched or pushed. Each is committed before it is acknowledged."""

from django.utils import timezone

from inquiries.intake.portal_requests_and_bookings import keep_unread, store_request
from inquiries.models import Portal
from resort_channels.alpinebits import messages, protocol
from resort_channels.alpinebits.client import Client, UnreadableAnswer
from resort_channels.alpinebits.guest_requests import GuestRequest, Status, guest_requests_in
from resort_channels.alpinebits.push import Push
from resort_core.refusals import Refusal
from resort_core.stored_phrases import stored_phrase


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
