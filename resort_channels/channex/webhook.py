"""The address that Channex calls when something has happened. A call only brings the next poll forward."""

import logging
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256
from ipaddress import ip_address
from urllib.parse import quote, urlsplit

import msgspec
from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from resort_channels.channex.client import Client, UnreadableAnswer
from resort_channels.models import Channel, ChannexFeed
from resort_core.card_numbers import typed_text
from resort_core.phrases import Phrase
from resort_core.refusals import Refusal
from resort_core.stored_facts import in_words
from resort_core.stored_phrases import stored_phrase
from resort_core.workers.wake_up import wake_worker

logger = logging.getLogger(__name__)

SECRET_HEADER = "X-Resort-Secret"
_EVENTS = "booking;sync_error;rate_error;disconnected_channel"
_RETRY_AFTER = timedelta(hours=1)
_NOTICE_SHOWN_FOR = timedelta(days=3)
_PRIVATE_ENDINGS = (".localhost", ".local", ".lan", ".internal", ".home.arpa")


class _Settings(msgspec.Struct):
    callback_url: str = ""


class _Webhook(msgspec.Struct):
    id: str
    attributes: _Settings = msgspec.field(default_factory=_Settings)


class _Saved(msgspec.Struct):
    data: _Webhook


class _Payload(msgspec.Struct):
    channel: str = "A portal"


class _Event(msgspec.Struct):
    event: str
    payload: _Payload = msgspec.field(default_factory=_Payload)


def secret_of(channel_id: int) -> str:
    """It follows from SECRET_KEY, so it is in neither the database nor a backup."""
    return salted_hmac("resort.channex_webhook", str(channel_id), algorithm="sha256").hexdigest()


def keep_registered(feed: ChannexFeed, client: Client) -> None:
    """Polling works without it, so a failure is only logged."""
    now = timezone.now()
    if not _is_public(settings.RESORT_URL):
        return
    address = settings.RESORT_URL + reverse("channex_webhook", args=[feed.channel_id])
    webhook = {
        "property_id": client.property_id,
        "callback_url": address,
        "event_mask": _EVENTS,
        "headers": {SECRET_HEADER: secret_of(feed.channel_id)},
        "is_active": True,
        "send_data": True,
    }
    body = msgspec.json.encode({"webhook": webhook})
    digest = sha256(feed.source.encode() + body).hexdigest()
    is_waiting = feed.webhook_failed_at and now < feed.webhook_failed_at + _RETRY_AFTER
    if digest == feed.webhook_digest or is_waiting:
        return
    try:
        feed.webhook_id = _register(client, feed.webhook_id, address, body)[:64]
        feed.webhook_digest = digest
    except Refusal as cause:
        logger.warning("The webhook of channel %s was not registered. %s", feed.channel_id, cause)
        feed.webhook_failed_at = now
    feed.save(update_fields=["webhook_id", "webhook_digest", "webhook_failed_at"])


def _register(client: Client, known_id: str, address: str, body: bytes) -> str:
    """It looks first, because an earlier answer may have been lost, and Channex limits their number."""
    try:
        listed = msgspec.convert(list(client.all_pages("/webhooks", {})), list[_Webhook])
    except msgspec.ValidationError:
        raise UnreadableAnswer from None
    for webhook in listed:
        if webhook.id == known_id or webhook.attributes.callback_url == address:
            return client.call("PUT", f"/webhooks/{quote(webhook.id, safe='')}", body, _Saved).data.id
    return client.call("POST", "/webhooks", body, _Saved).data.id


def _is_public(address: str) -> bool:
    url = urlsplit(address)
    host = url.hostname or ""
    if url.scheme != "https":
        return False
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(_PRIVATE_ENDINGS)


def note_call(channel_id: int, body: bytes) -> None:
    """Of the body, only the kind of a portal's trouble and the portal's name are kept, to be shown."""
    changes: dict[str, object] = {"is_woken": True}
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        if notice := _notice(msgspec.json.decode(body, type=_Event)):
            changes |= {"notice": stored_phrase(notice), "noticed_at": timezone.now()}
    if ChannexFeed.objects.filter(channel=channel_id).update(**changes):
        wake_worker("exchange_with_channels")


def _notice(event: _Event) -> Phrase | None:
    portal = typed_text(event.payload.channel)[:40]
    if event.event in ("sync_error", "rate_error"):
        return Phrase("{portal} has refused something that Channex passed on.", portal=portal)
    if event.event == "disconnected_channel":
        return Phrase("{portal} has been disconnected from Channex.", portal=portal)
    return None


def recent_notice(channel: Channel) -> Phrase | None:
    """For the channel's page."""
    since = timezone.now() - _NOTICE_SHOWN_FOR
    feed = ChannexFeed.objects.filter(channel=channel, noticed_at__gt=since, notice__isnull=False).first()
    if feed is None:
        return None
    return Phrase(
        "Channex reported on {at:%-d %b, %H:%M}: {notice} Its channel log says more.",
        at=timezone.localtime(feed.noticed_at),
        notice=in_words(feed.notice),
    )
