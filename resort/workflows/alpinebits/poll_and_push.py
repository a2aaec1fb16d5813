"""Fetching a portal's requests and bookings, and taking its pushes. Each is committed, then acknowledged."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db.models import Q
from django.utils import timezone

from inquiries.intake.portal_requests import keep_unread
from resort.workflows.alpinebits.request_or_booking import take_item
from resort_channels.adapters import connection_of, shake_hands
from resort_channels.alpinebits import messages, protocol
from resort_channels.alpinebits.client import Client, UnreadableAnswer
from resort_channels.alpinebits.guest_requests import GuestRequest, Status, guest_requests_in
from resort_channels.alpinebits.handshake import guest_requests_version
from resort_channels.alpinebits.push import Push
from resort_channels.models import Channel
from resort_core.refusals import Refusal
from resort_core.workers.job_locks import try_lock

_EVERY = timedelta(minutes=1)


def due_polls() -> list[Callable[[], None]]:
    """One for each portal that hands over requests when it is asked, or has not said yet whether it does."""
    is_due = Q(contacted_at=None) | Q(contacted_at__lte=timezone.now() - _EVERY)
    portals = Channel.objects.filter(is_due, protocol=Channel.Protocol.ALPINEBITS, is_active=True)
    return [
        partial(poll_portal, portal)
        for portal in portals.exclude(url="")
        if not portal.agreed or guest_requests_version(portal.agreed)
    ]


def poll_portal(portal: Channel) -> None:
    with try_lock(f"channel-{portal.pk}-requests") as held:
        if not held:
            return
        try:
            trouble = _fetch(portal)
        except Refusal as refusal:
            if isinstance(refusal, UnreadableAnswer) and refusal.may_hold_a_request:
                keep_unread(portal, refusal.answer)
            trouble = refusal
        portal.note_contact(trouble)


def _fetch(portal: Channel) -> Refusal | None:
    # The cause of a failure may be that the portal has moved to another version.
    if portal.failure or not portal.agreed:
        shake_hands(portal)
    version = guest_requests_version(portal.agreed)
    if not version:
        return None
    client = Client(portal.url, portal.username, connection_of(portal).secret)
    receipts, trouble = _store_all(portal, client.guest_requests(version, portal.hotel_code))
    # What is not refused comes again, and is taken once the hotel code is put right.
    taken = [receipt for receipt in receipts if not receipt.refusal]
    if taken:
        client.acknowledge(version, taken)
    return trouble


def answer_push(portal: Channel, push: Push) -> bytes:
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
        portal.note_push(unspoken)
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
    receipts, trouble = _store_all(portal, guest_requests_in(root))
    portal.note_push(trouble)
    return messages.push_answer(receipts, push.version)


def _store_all(
    portal: Channel, requests: list[GuestRequest]
) -> tuple[list[messages.Receipt], Refusal | None]:
    """The receipts, and what to tell staff if an item was not taken."""
    receipts = []
    trouble = None
    last_by_id = {item.id: item for item in requests}
    for item in requests:
        refusal = ""
        if item.hotel_code in ("", portal.hotel_code):
            take_item(portal, item, is_superseded=last_by_id[item.id] is not item)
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
