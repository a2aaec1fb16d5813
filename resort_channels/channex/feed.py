"""When Channex is asked for bookings, and how far they have been read."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from hashlib import sha256

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from resort_channels.adapters import connection_of
from resort_channels.channex.client import Client
from resort_channels.channex.feed_reader import TRUSTS_FEED_FOR, FeedReader, Receive
from resort_channels.channex.webhook import keep_registered
from resort_channels.models import Channel, ChannexFeed
from resort_core.refusals import Refusal
from resort_core.workers.job_locks import try_lock
from resort_core.workers.wake_up import wake_worker

_POLL_EVERY = timedelta(minutes=1)
_WHEN_WOKEN = timedelta(seconds=5)


def due_polls(receive: Receive) -> list[Callable[[], None]]:
    """One for each channel whose turn it is, in one query."""
    return [partial(poll, channel, receive) for channel in _due_channels()]


def poll(channel: Channel, receive: Receive) -> None:
    """It does nothing unless it is the channel's turn."""
    with try_lock(f"channel-{channel.pk}-feed") as held:
        due = _due_channels().filter(pk=channel.pk).first() if held else None
        if due:
            _poll(due, receive)


def never_read() -> QuerySet[Channel]:
    """Those whose earlier bookings are not here yet, so that Resort's free rooms may be too many."""
    return Channel.objects.filter(protocol=Channel.Protocol.CHANNEX, channex_feed__read_through=None)


def catch_up_all_at_once() -> None:
    """For a restored backup: what was acknowledged since has left the feed, however short the time."""
    ChannexFeed.objects.update(read_through=F("read_through") - TRUSTS_FEED_FOR, polled_at=None)


def _due_channels() -> QuerySet[Channel]:
    now = timezone.now()
    is_turn = (
        Q(channex_feed__polled_at=None)
        | Q(channex_feed__polled_at__lte=now - _POLL_EVERY)
        # The clock has been set back.
        | Q(channex_feed__polled_at__gt=now + _POLL_EVERY)
        # The webhook does not cut short the pause after an error.
        | Q(channex_feed__is_woken=True, channex_feed__polled_at__lte=now - _WHEN_WOKEN, failing_since=None)
    )
    channels = Channel.objects.filter(is_turn, protocol=Channel.Protocol.CHANNEX, is_active=True)
    return channels.exclude(state=Channel.State.NOT_LIVE)


def _poll(channel: Channel, receive: Receive) -> None:
    began = timezone.now()
    feed = _begin(channel, began)
    try:
        client = Client(connection_of(channel))
        FeedReader(channel, client, receive).read(feed.read_through)
    except Refusal as trouble:
        feed.polled_at = timezone.now()
        feed.save(update_fields=["polled_at"])
        channel.note_contact(trouble)
        return
    was_never_read = feed.read_through is None
    feed.read_through = began
    feed.save(update_fields=["read_through"])
    if was_never_read:
        # The first sending has waited for this.
        wake_worker("exchange_with_channels")
    channel.note_contact(None)
    keep_registered(feed, client)


def _begin(channel: Channel, now: datetime) -> ChannexFeed:
    source = sha256(f"{channel.url} {channel.hotel_code}".encode()).hexdigest()
    changes: dict[str, object] = {"source": source, "polled_at": now, "is_woken": False}
    if not ChannexFeed.objects.filter(channel=channel, source=source).exists():
        changes |= {"read_through": None, "webhook_id": "", "webhook_failed_at": None, "notice": None}
    return ChannexFeed.objects.update_or_create(channel=channel, defaults=changes)[0]
