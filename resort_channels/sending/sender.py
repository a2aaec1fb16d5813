"""Which channels have something to be sent, and sending it under a lock for each topic."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from django.db.models import QuerySet

from resort_channels.models import Channel, TopicState
from resort_channels.sending.grid import Topic
from resort_channels.sending.stamps import Stamps
from resort_channels.sending.topic_run import TopicRun
from resort_core.models import Property
from resort_core.workers.job_locks import try_lock
from resort_core.workers.wake_up import wake_worker

# Lanes run side by side, so that a year of prices never holds up availability.
_LANES = ((Topic.ROOMS, Topic.AVAILABILITY), (Topic.RATES,))


def due_sendings(*, held_up: Iterable[Channel] = ()) -> list[Callable[[], None]]:
    """One for each lane of each channel that has work. It costs one query if no channel is live."""
    states = list(_states().exclude(channel__in=held_up).defer("confirmed"))
    if not states:
        return []
    stamps = Stamps(Property.current())
    due = {(state.channel, state.topic) for state in states if stamps.is_due(state)}
    channels = dict.fromkeys(state.channel for state in states)
    return [
        partial(send_due, channel, lane)
        for channel in channels
        for lane in _LANES
        if any((channel, topic) in due for topic in lane)
    ]


def send_due(channel: Channel, topics: Sequence[Topic] = tuple(Topic)) -> None:
    for topic in topics:
        with try_lock(f"channel-{channel.pk}-{topic}") as held:
            if held:
                _send_topic(channel, topic)


def _send_topic(channel: Channel, topic: Topic) -> None:
    hotel = Property.current()
    stamps = Stamps(hotel)
    states = {state.topic: state for state in _states().filter(channel=channel).defer("confirmed")}
    state = states.get(topic)
    if state is None or not stamps.is_due(state):
        return
    rooms = states[Topic.ROOMS]
    are_rooms_outdated = rooms.stamp != stamps.of(rooms)
    # Until the room types have had their turn, it is not known whether the prices must wait for them.
    if topic == Topic.RATES and are_rooms_outdated:
        return
    TopicRun(hotel, state, stamps).run()
    if topic == Topic.ROOMS and are_rooms_outdated:
        wake_worker("exchange_with_channels")


def _states() -> QuerySet[TopicState]:
    selling = TopicState.objects.exclude(channel__state=Channel.State.NOT_LIVE)
    return selling.select_related("channel").order_by("id")
