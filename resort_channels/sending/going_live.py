"""Going live, pausing, resending and ending. Each is harmless if it is sent twice, and calls no portal."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from resort_channels.adapters import adapter_for
from resort_channels.audit_events import sending as events
from resort_channels.models import Channel, TopicState
from resort_channels.sending.grid import Topic
from resort_channels.sending.pacing import cut_back_off_short
from resort_core import audit
from resort_core.audit_event_base import AuditEvent
from resort_core.models import User
from resort_core.refusals import Refusal
from resort_core.workers.wake_up import wake_worker

State = Channel.State


def why_not_go_live(channel: Channel) -> Refusal | None:
    if not channel.is_active or not channel.url:
        return Refusal("channel_without_address", "It must be in use, and have an address to send to.")
    if not channel.agreed:
        return Refusal(
            "channel_not_connected", "Resort has not reached the portal yet. Check the connection."
        )
    if not adapter_for(channel).topics():
        return Refusal("channel_takes_nothing", "This portal takes neither availability nor prices.")
    if not channel.room_mappings.exists():
        return Refusal("channel_without_mapping", "Map at least one room type first.")
    return None


def go_live(*, channel: Channel, user: User | None) -> None:
    with _locked(channel):
        if channel.state in (State.LIVE, State.PAUSED):
            return
        if refusal := why_not_go_live(channel):
            raise refusal
        for topic in Topic:
            TopicState.objects.get_or_create(channel=channel, topic=topic)
        _change(channel, State.LIVE, events.ChannelWentLive(), user)


def pause(*, channel: Channel, user: User | None) -> None:
    """The portal goes on selling what it last heard, and its bookings still come in."""
    with _locked(channel):
        if channel.state != State.PAUSED:
            _require(channel, State.LIVE)
            _change(channel, State.PAUSED, events.ChannelPaused(), user)


def resume(*, channel: Channel, user: User | None) -> None:
    with _locked(channel):
        if channel.state != State.LIVE:
            _require(channel, State.PAUSED)
            _change(channel, State.LIVE, events.ChannelResumed(), user)


def resend(*, channel: Channel, user: User | None) -> None:
    """Where the portal limits full sendings, one that comes too soon is a comparison."""
    with _locked(channel):
        _require(channel, State.LIVE, State.CLOSED)
        channel.topics.update(resends_asked=F("resends_asked") + 1)
        _change(channel, State(channel.state), events.ChannelResendAsked(), user)


def end_selling(*, channel: Channel, user: User | None) -> None:
    """Closes every room and plan on the portal. Changes and cancellations of its bookings still come in."""
    with _locked(channel):
        if channel.state != State.CLOSED:
            _require(channel, State.LIVE, State.PAUSED)
            _change(channel, State.CLOSED, events.ChannelSellingEnded(), user)


def compare_all_at_once() -> None:
    """For a restored backup: the portals have been told more than it knows."""
    TopicState.objects.exclude(compare_at=None).update(compare_at=timezone.now(), stamp="")


@contextmanager
def _locked(channel: Channel) -> Iterator[None]:
    with transaction.atomic():
        channel.refresh_from_db(from_queryset=Channel.objects.select_for_update())
        yield


def _require(channel: Channel, *states: State) -> None:
    if channel.state not in states:
        raise Refusal(
            "channel_in_other_state",
            "Nothing was done, because {channel} has the state “{state}”.",
            channel=channel,
            state=State(channel.state),
        )


def _change(channel: Channel, state: State, event: AuditEvent, user: User | None) -> None:
    channel.state = state
    channel.setup_stamp += 1
    channel.save(update_fields=["state", "setup_stamp"])
    cut_back_off_short(channel.topics.all())
    audit.record(channel, event, user=user)
    wake_worker("exchange_with_channels")
